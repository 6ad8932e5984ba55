"""Bare results, as `date,player_a,player_b,score_a` rows: what ratings are tried on."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from games.formats.cells import Cells, as_key
from games.formats.csv_text import ROWS_ABOVE_HEADER, Row, readings
from games.formats.dates import find_date_order
from games.formats.entries import DateOrder, FileFault, UnreadableFileError
from players.names import name_key

COLUMNS = ("date", "player_a", "player_b", "score_a")
_SCORES = {"1": 1.0, "0.5": 0.5, "0": 0.0}


class BareResult(NamedTuple):
    date: datetime.date | None
    first: str
    second: str
    score: float


def read_results(data: bytes, date_order: DateOrder | None = None) -> list[BareResult]:
    """One bad row refuses the file: its readers count on an answer for every row."""
    titles, table = _under_header(data)
    columns = [as_key(title) for title in titles]
    rows = [
        (row, Cells(dict(zip(columns, texts, strict=False)))) for row, texts in table if any(texts)
    ]
    order = date_order or find_date_order((row, cells.text("date")) for row, cells in rows)
    return list(_results(rows, order))


def _under_header(data: bytes) -> tuple[list[str], Iterator[Row]]:
    for rows in readings(data):
        with suppress(UnreadableFileError):  # the file has another separator
            for _, titles in islice(rows, ROWS_ABOVE_HEADER):
                if set(COLUMNS) <= set(map(as_key, titles)):
                    return titles, rows
    raise UnreadableFileError(FileFault.NO_HEADER, columns=list(COLUMNS))


def _results(rows: Sequence[tuple[int, Cells]], order: DateOrder) -> Iterator[BareResult]:
    for row, cells in rows:
        date = cells.date("date", order)
        first = name_key(cells.required("player_a"))
        second = name_key(cells.required("player_b"))
        try:
            score = float(cells.text("score_a").replace(",", ".").replace("½", ".5"))
        except ValueError:
            score = -1
        if score not in _SCORES.values():
            cells.note(FileFault.BAD_CHOICE, "score_a", choices=list(_SCORES))
        if cells.problems:
            problem = cells.problems[0]
            raise UnreadableFileError(FileFault(problem.code), row, **problem.values)
        yield BareResult(date, first, second, score)
