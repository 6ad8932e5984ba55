"""What became of a player's clear leads, and of the games in which they were far behind."""

from typing import NamedTuple

from stratego_stats.dashboards.charts import Figure
from stratego_stats.dashboards.insights.answer import left_out_notes
from stratego_stats.dashboards.insights.metrics import METRICS
from stratego_stats.dashboards.numbers import percent
from stratego_stats.dashboards.selection import Selection


class Outcome(NamedTuple):
    label: str
    games: Figure  # those that ended so
    out_of: Figure
    rate: str
    usual: str


class Leads(NamedTuple):
    outcomes: list[Outcome]
    notes: list[Figure]


def leads(selection: Selection) -> Leads | None:
    tracked = [play for play in selection.plays if play.strikes]
    outcomes = []
    for key in ("leads_kept", "leads_thrown_away", "comebacks"):
        metric = METRICS[key]
        counted = [value for value in map(metric.value_of, tracked) if value is not None]
        if not counted:
            continue
        games = sum(map(bool, counted))
        outcome = Outcome(
            label=str(metric.label),
            games=Figure(games, selection.links.to("figure_games", metric=key, happened="on")),
            out_of=Figure(len(counted), selection.links.to("figure_games", metric=key)),
            rate=percent(games / len(counted)),
            usual=percent(metric.usual or 0),
        )
        outcomes.append(outcome)
    if not outcomes:
        return None
    metric = METRICS["comebacks"]
    lacking, _usable = metric.lacking(selection.plays)
    return Leads(outcomes, left_out_notes(selection, metric, lacking))
