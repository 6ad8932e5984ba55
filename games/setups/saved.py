"""Every write to a user's saved set-ups."""

import datetime
from collections.abc import Sequence
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import SavedSetup
from games.rules import Setup
from players.models import Log, User
from players.writing import writing

MOST_SAVED_SETUPS = 200
UNDO_TIME = datetime.timedelta(hours=1)


class TooManySetupsError(Exception):
    """The user has as many as they can have. Its text is for them."""


def save_setup(
    user: User, name: str, setup: Setup, notes: str = "", *, earlier: Sequence[Setup] = ()
) -> SavedSetup:
    """Saving the very same again adds nothing. An imported one brings its `earlier` versions."""
    _require_complete(setup)
    log = user.own_log
    with writing(log):
        if same := log.saved_setups.filter(name=name, squares=setup.squares, notes=notes).first():
            return same
        _require_room(log)
        return log.saved_setups.create(
            name=name,
            notes=notes,
            squares=setup.squares,
            earlier_squares=[version.squares for version in earlier],
        )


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
        saved.deleted_at = timezone.now()
        saved.save(update_fields=["deleted_at"])


def restore_setup(user: User, uuid: UUID) -> SavedSetup | None:
    """None if it is too late for that. Restoring twice is harmless."""
    log = user.own_log
    with writing(log):
        still_there = SavedSetup.with_deleted.exclude(deleted_at__lte=timezone.now() - UNDO_TIME)
        saved = still_there.filter(log=log, uuid=uuid).first()
        if saved and saved.deleted_at:
            _require_room(log)
            saved.deleted_at = None
            saved.save(update_fields=["deleted_at"])
        return saved


def forget_deleted_setups() -> None:
    SavedSetup.with_deleted.filter(deleted_at__lte=timezone.now() - UNDO_TIME).delete()


def _require_room(log: Log) -> None:
    if log.saved_setups.count() >= MOST_SAVED_SETUPS:
        message = _("You can have %(count)d saved set-ups. Delete one first.")
        raise TooManySetupsError(message % {"count": MOST_SAVED_SETUPS})


def _require_complete(setup: Setup) -> None:
    if not setup.is_complete:
        raise ValueError("only a set-up without unknown squares can be saved")
