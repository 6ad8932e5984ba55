"""Bare results, as `date,player_a,player_b,score_a` rows: what ratings are tried on."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.formats.cells import Cells
from games.formats.dates import find_date_order
from games.formats.entries import DateOrder, FileFault
from games.formats.titled_rows import refuse_if_unread, titled_rows
from players.names import name_key

COLUMNS = ("date", "player_a", "player_b", "score_a")
_SCORES = {"1": 1.0, "0.5": 0.5, "0": 0.0}


class BareResult(NamedTuple):
    date: datetime.date | None
    first: str
    second: str
    score: float


def read_results(data: bytes, date_order: DateOrder | None = None) -> list[BareResult]:
    rows = titled_rows(data, COLUMNS)
    order = date_order or find_date_order((row, cells.text("date")) for row, cells in rows)
    return list(_results(rows, order))


def _results(rows: Sequence[tuple[int, Cells]], order: DateOrder) -> Iterator[BareResult]:
    for row, cells in rows:
        date = cells.date("date", order)
        first = name_key(cells.required("player_a"))
        second = name_key(cells.required("player_b"))
        score = read_score(cells)
        refuse_if_unread(row, cells)
        yield BareResult(date, first, second, score)


def read_score(cells: Cells) -> float:
    try:
        score = float(cells.text("score_a").replace(",", ".").replace("½", ".5"))
    except ValueError:
        score = -1
    if score not in _SCORES.values():
        cells.note(FileFault.BAD_CHOICE, "score_a", choices=list(_SCORES))
    return score
