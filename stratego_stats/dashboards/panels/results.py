"""Wins, draws and losses, split one way or another."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from games.rules import Result
from players.counts import Count
from stratego_stats.dashboards.charts import Chart, Figure, Series
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS, Dimension
from stratego_stats.dashboards.insights.metrics import METRICS
from stratego_stats.dashboards.numbers import games_text
from stratego_stats.dashboards.panels.record import Record, record_of
from stratego_stats.dashboards.selection import Selection

_MOST_MONTHS = 30
_STRETCHES = 12
_MOVES = ngettext_lazy(
    "%(average)s move on average, over %(games)s.",
    "%(average)s moves on average, over %(games)s.",
    "average",
)
_MINUTES = ngettext_lazy(
    "%(average)s minute on average, over %(games)s.",
    "%(average)s minutes on average, over %(games)s.",
    "average",
)


def left_out(selection: Selection, dimension: Dimension, plays: Sequence[Play]) -> list[Figure]:
    if not plays:
        return []
    url = selection.links.to("figure_games", by=dimension.key, missing="group")
    return [Figure(dimension.gap % Count(len(plays)), url)]


def over_time(selection: Selection) -> Chart:
    title = _("Results over time")
    plays = selection.plays
    last = plays[-1].date
    # Undated games come first, so if the middle one has no date, most have none.
    if last is None or plays[len(plays) // 2].date is None:
        return _by_stretch(selection, title)
    first = next(play.date for play in plays if play.date)
    months = 12 * (last.year - first.year) + last.month - first.month
    return _by(
        selection, DIMENSIONS["month" if months < _MOST_MONTHS else "year"], "results", title
    )


def endings(selection: Selection) -> Chart | None:
    chart = _by(selection, DIMENSIONS["ending"], "endings", _("How games were won and lost"))
    return chart if chart.labels else None


def length(selection: Selection) -> Chart | None:
    chart = _by(selection, DIMENSIONS["length"], "length", _("Game length"))
    averages = []
    for key, sentence in (
        ("moves", _MOVES),
        ("minutes", _MINUTES),
    ):
        if values := [v for v in map(METRICS[key].value_of, selection.plays) if v is not None]:
            average = Count(round(sum(values) / len(values)))
            text = sentence % {"average": average, "games": games_text(len(values))}
            averages.append(Figure(text, selection.links.to("figure_games", metric=key)))
    notes = [*averages, *(chart.notes if chart.labels else [])]
    return replace(chart, notes=notes) if averages else None


def colours(selection: Selection) -> tuple[dict[str, Record], list[Figure]] | None:
    dimension = DIMENSIONS["colour"]
    groups, unknown = dimension.split(selection.plays)
    records = {
        colour: record_of(selection.links, tally(plays), dimension.name(colour, {}), colour=colour)
        for colour, plays in groups.items()
    }
    return (records, left_out(selection, dimension, unknown)) if records else None


def _by(selection: Selection, dimension: Dimension, key: str, title: str) -> Chart:
    groups, unknown = dimension.split(selection.plays)
    groups = dimension.without_gaps(groups)
    queries = [{"by": dimension.key, "group": str(group)} for group in groups]
    return Chart(
        key=key,
        title=title,
        heading=str(dimension.label),
        labels=[dimension.name(group, selection.names) for group in groups],
        series=_series(selection, list(groups.values()), queries),
        kind="columns" if dimension.is_time else "bars",
        stacked=True,
        notes=left_out(selection, dimension, unknown),
    )


def _by_stretch(selection: Selection, title: str) -> Chart:
    """Where most games have no date, their order stands in for time."""
    plays = selection.plays
    size = math.ceil(len(plays) / _STRETCHES)
    spans = [(start + 1, min(start + size, len(plays))) for start in range(0, len(plays), size)]
    series = _series(
        selection,
        [plays[first - 1 : last] for first, last in spans],
        [{"first": first, "last": last} for first, last in spans],
    )
    labels = [
        f"{Count(first)}–{Count(last)}" if first < last else str(Count(first))
        for first, last in spans
    ]
    note = Figure(_("In order of play, since most of these games have no date."))
    return Chart("results", title, _("Games"), labels, series, stacked=True, notes=[note])


def _series(
    selection: Selection, groups: Sequence[Sequence[Play]], queries: Sequence[Mapping[str, Any]]
) -> list[Series]:
    tallies = [tally(plays) for plays in groups]
    urls = [selection.links.to("figure_games", **query) for query in queries]
    return [
        Series(
            label,
            result,
            [counts.of(result) for counts in tallies],
            [url and f"{url}&result={result}" for url in urls],
        )
        for result, label in zip(Result, (_("Wins"), _("Draws"), _("Losses")), strict=True)
    ]
