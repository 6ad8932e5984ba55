"""Every measure of how well games went, as Red beside as Blue."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules import Colour
from games.wording import Words
from stratego_stats.dashboards.charts import Figure
from stratego_stats.dashboards.figures.chance import chance_of_difference, chance_of_gap
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.insights.answer import Group, answer
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.insights.metrics import METRICS, Metric
from stratego_stats.dashboards.selection import Selection

FALSE_ALARMS = 0.05  # the chance that luck alone makes a colour the worse at anything
FEWEST_GAMES = 30  # with each colour, to compare two means
_COLOUR = DIMENSIONS["colour"]


class Line(NamedTuple):
    metric: Metric
    url: str
    groups: list[Group]  # Red, then Blue
    worse_as: Colour | None  # where luck does not explain the gap


class Contrast(NamedTuple):
    lines: list[Line]
    unmeasured: list[Words]
    left_out: list[Figure]

    @property
    def weaknesses(self) -> dict[Colour, list[Words]]:
        found = {
            c: [line.metric.label for line in self.lines if line.worse_as is c] for c in Colour
        }
        return {colour: labels for colour, labels in found.items() if labels}


def contrast_colours(selection: Selection) -> Contrast:
    answers = [(m, answer(selection, m, _COLOUR)) for m in METRICS.values() if m.better]
    known = [(metric, found.groups) for metric, found in answers if len(found.groups) == 2]
    lines = [
        Line(
            metric,
            selection.links.to("insights", metric=metric.key, by=_COLOUR.key),
            groups,
            _worse_as(metric, selection.plays, threshold=FALSE_ALARMS / len(known)),
        )
        for metric, groups in known
    ]
    unmeasured = [metric.label for metric, found in answers if len(found.groups) < 2]
    return Contrast(lines, unmeasured, answer(selection, METRICS["games"], _COLOUR).left_out)


def _worse_as(metric: Metric, plays: Sequence[Play], threshold: float) -> Colour | None:
    measured, _ = metric.split(plays)
    by_colour = _COLOUR.split(measured).groups
    red, blue = ([float(metric.value_of(play) or 0) for play in by_colour[c]] for c in Colour)
    if _chance(red, blue) > threshold:
        return None
    red_has_more = sum(red) / len(red) > sum(blue) / len(blue)
    return Colour.BLUE if red_has_more == (metric.better == "more") else Colour.RED


def _chance(red: Sequence[float], blue: Sequence[float]) -> float:
    if {*red, *blue} <= {0, 1}:  # yes or no, for which there is an exact test
        return chance_of_difference(int(sum(red)), len(red), int(sum(blue)), len(blue))
    return chance_of_gap(red, blue) if min(len(red), len(blue)) >= FEWEST_GAMES else 1
