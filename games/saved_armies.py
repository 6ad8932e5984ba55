"""Every write to a log's saved armies."""

from collections.abc import Sequence
from contextlib import suppress

from games.formats.army_json import MOST_SAVED_ARMIES, NamedArmy
from games.models import SavedArmy
from games.rules.packing import pack_army
from players.models import Log
from players.names import name_key
from players.writing import writing


class NameTakenError(Exception):
    """Another army of the log has that name."""


class TooManyArmiesError(Exception):
    """The log has as many as it can have."""


def save_army(*, log: Log, named: NamedArmy, replacing: SavedArmy | None = None) -> SavedArmy:
    """Saving the very same army again adds nothing."""
    with writing(log):
        others = [saved for saved in log.saved_armies.all() if saved != replacing]
        for other in others:
            if other.named == named and not replacing:
                return other
            if name_key(other.name) == name_key(named.name):
                raise NameTakenError
        if len(others) >= MOST_SAVED_ARMIES:
            raise TooManyArmiesError
        saved = replacing or SavedArmy(log=log)
        saved.name = named.name
        saved.ruleset = named.ruleset
        saved.pieces = pack_army(named.army) or b""
        saved.save()
    return saved


def add_missing_armies(*, log: Log, armies: Sequence[NamedArmy]) -> None:
    """Those whose name is free, as far as there is room."""
    for named in armies:
        with suppress(NameTakenError, TooManyArmiesError):
            save_army(log=log, named=named)


def delete_army(saved: SavedArmy) -> None:
    with writing(saved.log):
        saved.delete()
