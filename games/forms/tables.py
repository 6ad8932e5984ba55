"""A new game in a club may be the result that a tournament's table is waiting for."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from games.models import Game
from games.rules import GameRecord
from players.models import Player


class Saved(NamedTuple):
    game: Game
    message: str = ""
    warning: str = ""  # in its place, if the game did not go where the user expects it


class AtTable(NamedTuple):
    """Either how to save the game at its table, or what to ask before saving it apart from that."""

    save: Callable[[], Saved] | None = None
    question: str = ""


def find_table(me: Player, record: GameRecord, source_key: str) -> AtTable | None:
    if not me.log.is_club or record.is_party:
        return None
    # Named in the settings, since tournaments build on games and not the other way round.
    found: AtTable | None = import_string(settings.FIND_TABLE)(me, record, source_key)
    return found
