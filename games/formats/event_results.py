"""An event's results, as `round,player_a,player_b,score_a` rows."""

from typing import NamedTuple

from games.formats.cells import Cells
from games.formats.entries import FileFault
from games.formats.results import read_score
from games.formats.sheets.events import round_in
from games.formats.sheets.names import usual_spellings
from games.formats.titled_rows import refuse_if_unread, titled_rows
from games.rules import Result
from players.names import one_line

COLUMNS = ("round", "player_a", "player_b", "score_a")
_RESULTS = {1.0: Result.WIN, 0.5: Result.DRAW, 0.0: Result.LOSS}
_NOBODY = {"", "-", "–", "—", "bye"}


class EventResult(NamedTuple):
    row: int
    round: int
    first: str
    second: str | None  # None is a bye
    result: Result | None  # of `first`; None with a bye


def read_event_results(data: bytes) -> list[EventResult]:
    results = [_result(row, cells) for row, cells in titled_rows(data, COLUMNS)]
    # "Eva." beside "Eva" would be another player, and change the whole table.
    meant = usual_spellings(((result.first, result.second or "") for result in results), me="")
    return [
        result._replace(
            first=meant.get(result.first, result.first),
            second=result.second and meant.get(result.second, result.second),
        )
        for result in results
    ]


def _result(row: int, cells: Cells) -> EventResult:
    number = round_in(cells.required("round"))
    if number is None:
        cells.note(FileFault.BAD_NUMBER, "round")
    first = one_line(cells.required("player_a"))
    second = one_line(cells.text("player_b"))
    if second.casefold() in _NOBODY:
        # Another score would be a missed round, or a game whose opponent was left out.
        if cells.text("score_a") not in _NOBODY and read_score(cells) != 1:
            cells.note(FileFault.MISSING_CELL, "player_b")
        refuse_if_unread(row, cells)
        return EventResult(row, number or 0, first, None, None)
    cells.required("score_a")
    score = read_score(cells)
    refuse_if_unread(row, cells)
    return EventResult(row, number or 0, first, second, _RESULTS[score])
