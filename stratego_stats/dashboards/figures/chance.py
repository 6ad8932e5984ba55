"""How much of a rate could be luck."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, variance

SMALL_SAMPLE = 50  # games; below this a rate is shown with its interval
_Z = 1.96


def interval(rate: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible at 0% and 100%."""
    spread = _Z * math.sqrt(rate * (1 - rate) / games + (_Z / games / 2) ** 2)
    centre = rate + _Z**2 / games / 2
    scale = 1 + _Z**2 / games
    return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)


def chance_of_difference(wins: int, games: int, other_wins: int, other_games: int) -> float:
    """Fisher's exact test, as twice the tail: how often luck alone gives such a gap."""
    if wins * other_games < other_wins * games:
        return chance_of_difference(other_wins, other_games, wins, games)
    all_wins = wins + other_wins
    term = math.exp(
        _log_choose(games, wins)
        + _log_choose(other_games, other_wins)
        - _log_choose(games + other_games, all_wins)
    )
    tail = term
    for k in range(wins, min(games, all_wins)):
        term *= (games - k) * (all_wins - k) / ((k + 1) * (other_games - all_wins + k + 1))
        tail += term
    return min(2 * tail, 1)


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def chance_of_gap(values: Sequence[float], others: Sequence[float]) -> float:
    """Welch's test on two means, by the normal curve, which needs a few dozen values in each."""
    gap = abs(fmean(values) - fmean(others))
    error = math.sqrt(variance(values) / len(values) + variance(others) / len(others))
    if not error:
        return 0 if gap else 1
    return 2 * NormalDist().cdf(-gap / error)
