"""Reading a log once, so that every figure on a page comes from the same rows."""

import threading
from uuid import UUID

from django.db.models import FilteredRelation, Q

from games.models import Game, Side
from players.models import Log
from stratego_stats.dashboards.figures.history import GAME_COLUMNS, SIDE_COLUMNS, History, Row

# The histories last read, oldest first. Not in Django's cache: pickling costs as much as reading.
_kept: dict[int, tuple[UUID, History]] = {}
_lock = threading.Lock()
MOST_ROWS_KEPT = 10_000  # of 1 kB each; the log last read is kept whatever its size
MOST_LOGS_KEPT = 100


def read_history(log: Log) -> History:
    """Mostly a log has only gained games, and then only those are read."""
    kept = _still_valid(log)
    history = kept.with_added(_rows(log, after=kept.last_key)) if kept else History(_rows(log))
    with _lock:
        _kept.pop(log.pk, None)
        _kept[log.pk] = (log.edition, history)
        rows = sum(len(other.rows) for _, other in _kept.values())
        for oldest in list(_kept)[:-1]:
            if rows > MOST_ROWS_KEPT or len(_kept) > MOST_LOGS_KEPT:
                rows -= len(_kept.pop(oldest)[1].rows)
    return history


def _still_valid(log: Log) -> History | None:
    """An outdated one is let go here, so that its memory can serve for the new one."""
    with _lock:
        edition, history = _kept.get(log.pk, (log.edition, None))
        if edition == log.edition:
            return history
        del _kept[log.pk]
        return None


def _rows(log: Log, after: int | None = None) -> list[Row]:
    games = Game.objects.counted().filter(log=log).in_order_of_play()
    seats = {
        name: FilteredRelation("sides", condition=Q(sides__seat=seat))
        for seat, name in enumerate(("first", "second"))
    }
    of_sides = (f"{name}__{column}" for name in seats for column in SIDE_COLUMNS)
    wanted = games.filter(pk__gt=after) if after else games
    rows: list[Row] = list(wanted.annotate(**seats).values_list("pk", *GAME_COLUMNS, *of_sides))
    further_sides = Side.objects.filter(game__in=wanted.exclude(win_condition=""), seat__gt=1)
    further: dict[int, Row] = {}
    if any(row[len(GAME_COLUMNS)] for row in rows):
        for game, *side in further_sides.values_list("game", *SIDE_COLUMNS):
            further[game] = (*further.get(game, ()), *side)
    return [row + further.get(row[0], ()) for row in rows] if further else rows
