"""Every write to a user's saved set-ups."""

from uuid import UUID

from games.models import SavedSetup
from games.rules import Setup
from players.models import User
from players.writing import writing

MOST_SAVED_SETUPS = 200


class TooManySetupsError(Exception):
    """The user has as many as they can have."""


def save_setup(
    user: User,
    name: str,
    setup: Setup,
    notes: str = "",
    *,
    earlier_squares: list[str] | None = None,
    uuid: UUID | None = None,
) -> SavedSetup:
    """Saving the very same again adds nothing. The last two are for one that comes back."""
    _require_complete(setup)
    log = user.own_log
    with writing(log):
        if same := log.saved_setups.filter(name=name, squares=setup.squares, notes=notes).first():
            return same
        if log.saved_setups.count() >= MOST_SAVED_SETUPS:
            raise TooManySetupsError
        saved = SavedSetup(log=log, name=name, notes=notes, squares=setup.squares)
        saved.earlier_squares = earlier_squares or []
        saved.uuid = uuid or saved.uuid
        saved.save()
    return saved


def change_setup(saved: SavedSetup, name: str, setup: Setup, notes: str = "") -> SavedSetup:
    """The games that were played with its former squares stay in its record."""
    _require_complete(setup)
    with writing(saved.log):
        saved.refresh_from_db(fields=["squares", "earlier_squares"])
        versions = [*saved.earlier_squares, saved.squares]
        saved.earlier_squares = [squares for squares in versions if squares != setup.squares]
        saved.name = name
        saved.notes = notes
        saved.squares = setup.squares
        saved.save()
    return saved


def delete_setup(saved: SavedSetup) -> None:
    """Its games keep their own copy."""
    with writing(saved.log):
        saved.delete()


def _require_complete(setup: Setup) -> None:
    if not setup.is_complete:
        raise ValueError("only a set-up without unknown squares can be saved")
