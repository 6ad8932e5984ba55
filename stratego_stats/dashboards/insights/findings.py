"""Differences in win rate that are too large to be luck, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from stratego_stats.dashboards.figures.chance import chance_of_difference
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS, Dimension
from stratego_stats.dashboards.numbers import percent
from stratego_stats.dashboards.selection import Selection

FEWEST_GAMES = 8  # on each side of a comparison
SMALLEST_GAP = 0.1
FALSE_ALARMS = 0.05  # the chance that luck alone yields any finding
MOST_FINDINGS = 3


@dataclass(frozen=True)
class Comparison:
    dimension: Dimension
    group: Any
    wins: int
    games: int
    other_wins: int
    other_games: int

    @property
    def gap(self) -> float:
        return abs(self.wins / self.games - self.other_wins / self.other_games)

    @property
    def chance(self) -> float:
        return chance_of_difference(self.wins, self.games, self.other_wins, self.other_games)


@dataclass(frozen=True)
class Finding:
    sentence: str
    comparison: Comparison
    url: str


def findings(selection: Selection) -> list[Finding]:
    tried = [c for d in DIMENSIONS.values() if d.phrase for c in _comparisons(selection, d)]
    # Bonferroni's correction: the more comparisons are tried, the rarer one must be.
    rare = [c for c in tried if c.gap >= SMALLEST_GAP and c.chance * len(tried) <= FALSE_ALARMS]
    strongest: dict[str, Comparison] = {}
    for comparison in sorted(rare, key=lambda c: c.chance):
        strongest.setdefault(comparison.dimension.key, comparison)
    return [_worded(selection, c) for c in list(strongest.values())[:MOST_FINDINGS]]


def _comparisons(selection: Selection, dimension: Dimension) -> Iterator[Comparison]:
    groups, unknown = dimension.split(selection.plays)
    games = len(selection.plays) - len(unknown)
    wins = tally(selection.plays).wins - tally(unknown).wins
    # Of two groups that share all games between them, the second only mirrors the first.
    is_pair = len(groups) == 2 and sum(map(len, groups.values())) == games
    compared = list(groups)[:1] if is_pair else list(groups)
    if dimension.key == "opponent":
        compared = [group for group in compared if group not in selection.archived]
    for group in compared:
        plays = groups[group]
        if min(len(plays), games - len(plays)) >= FEWEST_GAMES:
            won = tally(plays).wins
            yield Comparison(dimension, group, won, len(plays), wins - won, games - len(plays))


def _worded(selection: Selection, comparison: Comparison) -> Finding:
    dimension = comparison.dimension
    group = comparison.group
    if isinstance(dimension.phrase, Mapping):
        games = str(dimension.phrase[group])
    else:
        games = dimension.phrase % {"group": dimension.name(group, selection.names)}
    if selection.player == selection.reader:
        sentence = _("You won %(rate)s of games %(which)s, and %(other)s otherwise.")
    else:
        sentence = _("%(name)s won %(rate)s of games %(which)s, and %(other)s otherwise.")
    values = {
        "name": selection.name,
        "which": games,
        "rate": percent(comparison.wins / comparison.games),
        "other": percent(comparison.other_wins / comparison.other_games),
    }
    url = selection.links.to("insights", metric="win_rate", by=dimension.key)
    return Finding(sentence % values, comparison, url)
