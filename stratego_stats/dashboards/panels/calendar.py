"""The days on which games were played, over the twelve months up to a last day."""

import calendar
import datetime
from collections import Counter
from dataclasses import dataclass

from stratego_stats.dashboards.charts import Figure
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.panels.results import left_out
from stratego_stats.dashboards.selection import Selection

_SHADES = 3  # one game, two, and more
_SQUARES = [f"M{column * 5} {row * 5}h4v4h-4z" for row in range(6) for column in range(7)]


@dataclass(frozen=True)
class Month:
    first_day: datetime.date
    games: int
    url: str
    paths: list[str]  # an SVG path for each shade, starting with the days without a game


def activity(
    selection: Selection, last: datetime.date | None
) -> tuple[list[Month], list[Figure]] | None:
    if last is None:
        return None
    days = Counter([play.date for play in selection.plays])
    newest = 12 * last.year + last.month - 1
    months = [_month(selection, days, *divmod(n, 12)) for n in range(newest - 11, newest + 1)]
    undated = selection.plays[: days[None]]  # they come first in the order of play
    return months, left_out(selection, DIMENSIONS["month"], undated)


def _month(
    selection: Selection, days: Counter[datetime.date | None], year: int, months_in: int
) -> Month:
    first = datetime.date(year, months_in + 1, 1)
    weekday, length = calendar.monthrange(year, first.month)
    played = [days.get(datetime.date(year, first.month, day + 1), 0) for day in range(length)]
    games = sum(played)
    paths = [""] * (_SHADES + 1)
    for square, count in zip(_SQUARES[weekday:], played, strict=False):
        paths[min(count, _SHADES)] += square
    url = selection.links.to("figure_games", by="month", group=first) if games else ""
    return Month(first, games, url, paths)
