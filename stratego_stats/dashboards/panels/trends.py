"""Lines through the games: a player's rating, and who leads between two."""

from collections.abc import Sequence
from itertools import accumulate

from django.utils.translation import gettext as _

from players.counts import Count
from stratego_stats.dashboards.charts import Chart, Figure, Series
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.numbers import day_text
from stratego_stats.dashboards.selection import Selection

_MOST_POINTS = 40
_LEAD_GAINED = {"win": 1, "draw": 0, "loss": -1}


def rating(selection: Selection) -> Chart | None:
    rated = [play for play in selection.plays if play.rating is not None]
    if len(rated) < 2:
        return None
    shown = _spread(rated)
    values = [(rated[i].rating or 0) + (rated[i].rating_change or 0) for i in shown]
    series = [Series(_("Rating"), "series-1", values)]
    labels = _labels(rated, shown)
    return Chart(
        "rating", _("Rating over time"), _("After"), labels, series, "line", is_rating=True
    )


def lead(selection: Selection) -> Chart | None:
    plays = selection.plays
    if len(plays) < 2:
        return None
    leads = list(accumulate(_LEAD_GAINED[play.result] for play in plays))
    shown = _spread(plays)
    series = [Series(_("Lead"), "series-1", [leads[index] for index in shown])]
    note = Figure(_("Wins minus losses. Above zero, %(name)s is ahead.") % {"name": selection.name})
    labels = _labels(plays, shown)
    return Chart("lead", _("How it went"), _("After"), labels, series, "line", notes=[note])


def _spread(plays: Sequence[Play]) -> list[int]:
    """Evenly spaced positions, from the first game to the last."""
    points = min(len(plays), _MOST_POINTS)
    return [point * (len(plays) - 1) // (points - 1) for point in range(points)]


def _labels(plays: Sequence[Play], positions: Sequence[int]) -> list[str]:
    undated = _("Game %(number)s")
    return [
        day_text(date, "SHORT_DATE_FORMAT")
        if (date := plays[position].date)
        else undated % {"number": Count(position + 1)}
        for position in positions
    ]
