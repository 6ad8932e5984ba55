"""Reading a log once, so that every figure on a page comes from the same rows."""

import threading
from collections import defaultdict
from sys import intern
from typing import Any, NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db.models import FilteredRelation, Q

from games.changes import Mark, changes_since, latest_mark
from games.models import Game, GameQuerySet, Side
from games.rules import RULESETS
from games.rules.packing import unpack_army
from players.models import Log
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.rows import GameRow, SideRow, order_of_play

MOST_ROWS_KEPT = 15_000  # of about 1 kB each
MOST_LOGS_KEPT = 100
MOST_GAMES_READ_SINGLY = 500  # after more changes than this, the whole log is read again

_GAME_COLUMNS = (
    "pk",
    "date",
    "ruleset",
    "house_rules",
    "ending",
    "moves",
    "minutes",
    "place",
    "strikes",
    "win_condition",
    "edition",
    "event",
    "round",
)
_SIDE_COLUMNS = ("player", "result", "colour", "lost", "army")


class _Kept(NamedTuple):
    mark: Mark | None  # the history has every change up to here
    version: UUID  # the log's, which stands in for the mark while the journal is empty
    history: History


def _room_taken(kept: _Kept) -> int:
    """A small log counts as a hundredth of the room, and one that is too large as all of it."""
    least = MOST_ROWS_KEPT // MOST_LOGS_KEPT
    return min(max(len(kept.history.rows), least), MOST_ROWS_KEPT)


# By log, in each worker. Not in Django's cache, where pickling would cost as much as reading.
_kept: LRUCache[int, _Kept] = LRUCache(MOST_ROWS_KEPT, getsizeof=_room_taken)
_lock = threading.Lock()


def read_history(log: Log) -> History:
    """The log as it is now. Of one that was read before, only the changed games are read."""
    kept = _brought_up_to_date(log)
    if kept is None:
        # The mark comes first, so that a game saved during the reading is read again next time.
        mark = latest_mark(log)
        rows = _rows(Game.objects.counted().filter(log=log))
        kept = _Kept(mark, log.version, History(sorted(rows, key=order_of_play)))
    with _lock:
        _kept[log.pk] = kept
    return kept.history


def forget_histories() -> None:
    with _lock:
        _kept.clear()


def _brought_up_to_date(log: Log) -> _Kept | None:
    with _lock:
        kept = _kept.get(log.pk)
    if kept is None:
        return None
    if kept.mark is None and kept.version == log.version:
        return kept
    changed, mark = changes_since(log, kept.mark)
    if changed is None or len(changed) > MOST_GAMES_READ_SINGLY:
        with _lock:
            _kept.pop(log.pk, None)  # so that its memory can serve for the new one
        return None
    if not changed:
        return _Kept(mark, log.version, kept.history)
    # Given the log as well, SQLite would go through all its games rather than look these up.
    fresh = _rows(Game.objects.counted().filter(pk__in=changed))
    return _Kept(mark, log.version, kept.history.with_changes(changed, fresh))


def _rows(games: GameQuerySet) -> list[GameRow]:
    """In no particular order."""
    seats = {
        "first": FilteredRelation("sides", condition=Q(sides__seat=0)),
        "second": FilteredRelation("sides", condition=Q(sides__seat=1)),
    }
    of_sides = [f"{seat}__{column}" for seat in seats for column in _SIDE_COLUMNS]
    found = games.annotate(**seats).values_list(*_GAME_COLUMNS, *of_sides, named=True)
    rows = [_row(game) for game in found.iterator()]
    parties = [row for row in rows if row.win_condition]
    if parties:
        further = defaultdict(list)
        sides = Side.objects.filter(game__in=games.exclude(win_condition=""), seat__gt=1)
        for side in sides.values_list("game", "game__ruleset", *_SIDE_COLUMNS, named=True):
            further[side.game].append(
                _side(
                    side.game__ruleset, side.player, side.result, side.colour, side.lost, side.army
                )
            )
        for row in parties:
            row.sides += tuple(further[row.game])
    return rows


def _row(game: Any) -> GameRow:
    """Texts that recur are interned, which saves memory and makes counting them much faster."""
    ruleset = intern(game.ruleset)
    first = _side(
        ruleset,
        game.first__player,
        game.first__result,
        game.first__colour,
        game.first__lost,
        game.first__army,
    )
    second = _side(
        ruleset,
        game.second__player,
        game.second__result,
        game.second__colour,
        game.second__lost,
        game.second__army,
    )
    return GameRow(
        game=game.pk,
        date=game.date,
        ruleset=ruleset,
        house_rules=intern(game.house_rules),
        ending=intern(game.ending),
        moves=game.moves,
        minutes=game.minutes,
        place=game.place,
        strikes=game.strikes,
        win_condition=game.win_condition,
        sides=(first, second),
        edition=game.edition,
        event=intern(game.event),
        round=game.round,
    )


def _side(
    ruleset: str, player: int, result: str, colour: str, lost: bytes | None, own_army: bytes | None
) -> SideRow:
    army = unpack_army(own_army) if own_army else RULESETS[ruleset].army
    return SideRow(player, intern(result), intern(colour), lost, army)
