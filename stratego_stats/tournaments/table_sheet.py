"""An event's table as the rows of a spreadsheet."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules import Result
from stratego_stats.tournaments.display import Attendance, Cell, EventDisplay, Row


def table_rows(display: EventDisplay) -> Iterator[list[object]]:
    titles: list[object] = [
        pgettext("in a ranking", "Place"),
        _("Player"),
        pgettext("in a tournament", "Score"),
        _("Median"),
        _("Buchholz"),
        _("Game between them"),
        _("Wins"),
        _("Draws"),
        _("Losses"),
    ]
    for number in range(1, display.round + 1):
        titles.append(_("Opponent in round %(number)d") % {"number": number})
        titles.append(_("Points in round %(number)d") % {"number": number})
    yield titles
    yield from map(_cells, display.rows)


def _cells(row: Row) -> list[object]:
    results = [cell.result for cell in row.cells]
    cells: list[object] = [
        row.rank,
        row.player.name,
        _number(row.score),
        _number(row.median),
        _number(row.buchholz),
        row.between if row.games_between else None,
        results.count(Result.WIN),
        results.count(Result.DRAW),
        results.count(Result.LOSS),
    ]
    for cell in row.cells:
        cells += [_opponent(cell), _number(cell.points)]
    return cells


def _opponent(cell: Cell) -> str:
    if cell.opponent:
        return cell.opponent.name
    return _("Bye") if cell.attendance is Attendance.BYE else _("Absent")


def _number(points: float | None) -> float | None:
    """A whole number is written without decimals."""
    return int(points) if points is not None and points % 1 == 0 else points
