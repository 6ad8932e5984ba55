"""Where a player's results differ from what the strength of their opponents explains."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from stratego_stats.dashboards.figures import material
from stratego_stats.dashboards.figures.chance import chance_of_at_least, chance_of_excess
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.ratings import POINTS
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS, Dimension

FEWEST_GAMES = 8  # on each side of a comparison
# The keys of the dimensions that are tried, besides the opponent.
CIRCUMSTANCES = ("colour", "ruleset", "house_rule", "year", "weekday", "place", "length")


@dataclass(frozen=True)
class Comparison:
    dimension: Dimension
    group: Any
    wins: int
    games: int
    expected: float  # wins
    gap: float  # in win rate, either way
    chance: float


def comparisons(plays: Sequence[Play], archived: frozenset[int]) -> list[Comparison]:
    pairings = _Pairings(plays)
    found = list(_against_the_ratings(plays, archived))
    for key in CIRCUMSTANCES:
        found += _against_the_same_opponents(plays, DIMENSIONS[key], pairings)
    return found


class _Pairings:
    """Games are alike if they have the same opponent, at the same handicap."""

    def __init__(self, plays: Sequence[Play]) -> None:
        numbers: dict[Hashable, int] = {}
        self._of_game = {
            play.game: numbers.setdefault(
                (play.opponent or frozenset(play.others), material.handicap(play)), len(numbers)
            )
            for play in plays
        }
        self.games, self.wins = self.count(plays)

    def count(self, plays: Sequence[Play]) -> tuple[Counter[int], Counter[int]]:
        """The games and the wins in each pairing."""
        of_game = self._of_game
        games = Counter([of_game[play.game] for play in plays])
        wins = Counter([of_game[play.game] for play in plays if play.result == "win"])
        return games, wins


def _against_the_same_opponents(
    plays: Sequence[Play], dimension: Dimension, pairings: _Pairings
) -> Iterator[Comparison]:
    """Mantel and Haenszel's test: an opponent who is met in one group alone says nothing of it."""
    groups, unknown = dimension.split(plays)
    known = len(plays) - len(unknown)
    unknown_games, unknown_wins = pairings.count(unknown)
    compared = list(groups)
    if len(groups) == 2 and sum(map(len, groups.values())) == known:
        compared = [min(reversed(compared), key=lambda group: len(groups[group]))]  # no mirror
    for group in compared:
        size = len(groups[group])
        if min(size, known - size) < FEWEST_GAMES:
            continue
        games, wins = pairings.count(groups[group])
        expected = variance = weight = 0.0
        for pairing, inside in games.items():
            total = pairings.games[pairing] - unknown_games[pairing]
            rate = (pairings.wins[pairing] - unknown_wins[pairing]) / total
            expected += inside * rate
            if inside < total:
                weight += inside * (total - inside) / total
                variance += inside * (total - inside) / (total - 1) * rate * (1 - rate)
        if variance:
            excess = abs(wins.total() - expected)
            chance = 2 * chance_of_excess(excess, variance)
            yield Comparison(
                dimension, group, wins.total(), size, expected, excess / weight, chance
            )


def _against_the_ratings(plays: Sequence[Play], archived: frozenset[int]) -> Iterator[Comparison]:
    """An opponent who suits the player better or worse than the two ratings say."""
    dimension = DIMENSIONS["opponent"]
    for opponent, games in dimension.split(plays).groups.items():
        if opponent in archived or min(len(games), len(plays) - len(games)) < FEWEST_GAMES:
            continue
        foretold = [play for play in games if play.lead is not None and play.result != "draw"]
        if not foretold:
            continue
        rates = [1 / (1 + math.exp(-(play.lead or 0) / POINTS)) for play in foretold]
        won = sum(play.result == "win" for play in foretold)
        # Ratings take time to learn an opponent, so what the latest ones explain is no surprise.
        if won >= sum(rates):
            rates = [max(rate, rates[-1]) for rate in rates]
            gap = won - sum(rates)
            tail = chance_of_at_least(won, rates)
        else:
            rates = [min(rate, rates[-1]) for rate in rates]
            gap = sum(rates) - won
            tail = 1 - chance_of_at_least(won + 1, rates)
        wins = sum(play.result == "win" for play in games)
        expected = sum(rates) + wins - won  # a game that is not rated counts as it went
        yield Comparison(
            dimension, opponent, wins, len(games), expected, gap / len(games), 2 * tail
        )
