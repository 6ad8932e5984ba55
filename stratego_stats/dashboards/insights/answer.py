"""A metric by a dimension, as a chart, a table and CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from players.counts import Count
from stratego_stats.dashboards import numbers
from stratego_stats.dashboards.charts import Chart, Figure, Series
from stratego_stats.dashboards.figures.chance import interval
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.insights.dimensions import Dimension
from stratego_stats.dashboards.insights.metrics import Kind, LeftOut, Metric
from stratego_stats.dashboards.selection import Selection

CHARTED_GROUPS = 15


class Cell(NamedTuple):
    value: float | None
    text: str
    likely: str
    part: str  # the name of its part of a mix
    bounds: Sequence[float] = ()  # of a rate's interval, in percent


class Group(NamedTuple):
    key: Any
    name: str
    plays: Sequence[Play]
    url: str
    cells: list[Cell]

    @property
    def games(self) -> int:
        return len(self.plays)


@dataclass(frozen=True)
class Answer:
    measured: Sequence[Play]
    heading: str
    columns: list[str]
    groups: list[Group]
    chart: Chart | None
    left_out: list[Figure]
    unit: str
    has_intervals: bool

    def table(self) -> Iterator[Sequence[object]]:
        """For a spreadsheet: plain numbers, and below them what was left out."""
        titles = [name + self.unit for name in [*self.columns, *self._interval_titles()]]
        yield [self.heading, _("Games counted"), *titles]
        for group in self.groups:
            values = [cell.value for cell in group.cells]
            bounds = [bound for cell in group.cells for bound in cell.bounds]
            yield [group.name, group.games, *values, *bounds]
        yield from ([str(note.text)] for note in self.left_out)

    def _interval_titles(self) -> Iterator[str]:
        if self.has_intervals:
            for column in self.columns:
                yield _("%(figure)s, likely from") % {"figure": column}
                yield _("%(figure)s, likely up to") % {"figure": column}


def answer(selection: Selection, metric: Metric, dimension: Dimension) -> Answer:
    measured, unmeasured = metric.split(selection.plays)
    grouped, ungrouped = dimension.split(measured)
    mix = metric.mix_of
    parts = list(mix.split(measured).groups) if mix else [None]
    columns = [mix.name(part, selection.names) if mix else str(metric.label) for part in parts]

    def link(**query: object) -> str:
        return selection.links.to("figure_games", metric=metric.key, **query)

    charted = [
        Group(
            group,
            dimension.name(group, selection.names),
            plays,
            link(by=dimension.key, group=str(group)),
            [_cell(metric, plays, part) for part in parts],
        )
        for group, plays in dimension.without_gaps(grouped).items()
    ]
    groups = [group for group in charted if group.games]
    left_out = left_out_notes(selection, metric, metric.left_out(unmeasured))
    if ungrouped:
        url = link(by=dimension.key, missing="group")
        left_out.append(Figure(dimension.gap % Count(len(ungrouped)), url))
    title = f"{metric.label} · {dimension.label}"
    chart = _chart(title, metric, dimension, columns, charted) if groups else None
    unit = " (%)" if metric.is_percentage else ""
    has_intervals = metric.kind is Kind.RATE
    return Answer(
        measured, str(dimension.label), columns, groups, chart, left_out, unit, has_intervals
    )


def left_out_notes(
    selection: Selection, metric: Metric, left_out: Sequence[LeftOut]
) -> list[Figure]:
    return [
        Figure(
            gap % Count(len(plays)),
            selection.links.to("figure_games", metric=metric.key, missing=key),
        )
        for key, gap, plays in left_out
        if plays
    ]


def _cell(metric: Metric, plays: Sequence[Play], part: Any) -> Cell:
    mix = metric.mix_of
    if mix and plays:
        value: float | None = [mix.group_of(play) for play in plays].count(part) / len(plays)
    else:
        value = metric.over(plays)
    if value is None:
        return Cell(None, metric.text(None), "", "")
    likely = ""
    bounds = []
    if metric.kind is Kind.RATE:
        likely = numbers.likely_range(value, len(plays))
        bounds = [round(100.0 * bound, 2) for bound in interval(value, len(plays))]
    return Cell(
        round(value * (100 if metric.is_percentage else 1), 2),
        metric.text(value),
        likely,
        mix.name(part, {}) if mix else "",
        bounds,
    )


def _chart(
    title: str, metric: Metric, dimension: Dimension, columns: list[str], groups: list[Group]
) -> Chart:
    shown = groups if dimension.is_time or dimension.is_numbered else groups[:CHARTED_GROUPS]
    note = _("The chart shows the %(count)d with the most games.") % {"count": len(shown)}
    series = [
        Series(column, f"series-{index + 1}", [group.cells[index].value for group in shown])
        for index, column in enumerate(columns)
    ]
    return Chart(
        key="insight",
        title=title,
        heading=str(dimension.label),
        labels=[f"{group.name} ({Count(group.games)})" for group in shown],
        series=series,
        kind="columns" if dimension.is_time else "bars",
        stacked=metric.mix_of is not None,
        unit="%" if metric.is_percentage else "",
        is_rating=metric.kind is Kind.RATING,
        notes=[Figure(note)] if len(shown) < len(groups) else [],
    )
