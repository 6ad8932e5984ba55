"""Lines through the games: a player's rating, and who leads between two."""

from collections.abc import Sequence
from itertools import accumulate, cycle, pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.forms.filters import WITHOUT
from games.wording.labels import RULESET_NAMES
from players.counts import Count
from stratego_stats.dashboards.charts import Chart, Figure, Series
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.numbers import day_text
from stratego_stats.dashboards.selection import Selection

_MOST_POINTS = 40
_RULESET_TONES = ("series-2", "series-4", "series-3", "series-5", "series-7")
_LEAD_GAINED = {"win": 1, "draw": 0, "loss": -1}


def rating(selection: Selection) -> Chart | None:
    rated = [play for play in selection.plays if play.rating is not None]
    if len(rated) < 2:
        return None
    shown = _spread(rated)
    values = [(rated[i].rating or 0) + (rated[i].rating_change or 0) for i in shown]
    by_ruleset = [
        Series(
            str(RULESET_NAMES[ruleset]),
            tone,
            [
                selection.by_ruleset.after(play) if play else None
                for play in _latest_in(ruleset, rated, shown)
            ],
        )
        for (ruleset, _now), tone in zip(selection.ruleset_ratings, cycle(_RULESET_TONES))
    ]
    overall = Series(_("Overall") if by_ruleset else _("Rating"), "series-1", values)
    marks = _handicap_marks(rated, shown)
    return Chart(
        "rating",
        _("Rating over time"),
        _("After"),
        _labels(rated, shown),
        [overall, *by_ruleset],
        "line",
        is_rating=True,
        notes=_handicap_notes(selection, len(shown) == len(rated)) if any(marks) else (),
        marks=marks,
    )


def _latest_in(ruleset: str, plays: Sequence[Play], positions: Sequence[int]) -> list[Play | None]:
    """For each position, the last game of that ruleset up to there."""
    found = []
    latest = None
    for step in _steps(plays, positions):
        latest = next((play for play in reversed(step) if play.ruleset == ruleset), latest)
        found.append(latest)
    return found


def _handicap_marks(plays: Sequence[Play], positions: Sequence[int]) -> list[str]:
    marks = []
    for step in _steps(plays, positions):
        count = sum(play.is_at_a_handicap for play in step)
        if not count:
            marks.append("")
        elif len(step) == 1:
            marks.append(_("at a handicap"))
        else:
            words = ngettext("%s game at a handicap", "%s games at a handicap", count)
            marks.append(words % Count(count))
    return marks


def _handicap_notes(selection: Selection, has_every_game: bool) -> list[Figure]:
    if has_every_game:
        notes = [Figure(_("◆ marks a game at a handicap."))]
    else:
        notes = [Figure(_("◆ marks a stretch with a game at a handicap."))]
    if url := selection.links.to("progress", handicap=WITHOUT):
        notes.append(Figure(_("Leave out games at a handicap"), url))
    return notes


def _steps(plays: Sequence[Play], positions: Sequence[int]) -> list[Sequence[Play]]:
    """For each position, the games since the one before it."""
    return [plays[before + 1 : position + 1] for before, position in pairwise([-1, *positions])]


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
