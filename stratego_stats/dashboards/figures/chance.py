"""How much of a rate could be luck."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, variance

SMALL_SAMPLE = 50  # games; below this a rate is shown with its interval
_Z = 1.96
_MOST_COUNTED_EXACTLY = 60  # events; the work grows with their square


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


def chance_of_at_least(count: int, rates: Sequence[float]) -> float:
    """That so many come true, of events that each have a rate of their own."""
    if len(rates) > _MOST_COUNTED_EXACTLY:
        return chance_of_excess(count - sum(rates), sum(rate * (1 - rate) for rate in rates))
    exactly = [1.0]  # the chance of each count, from none up
    for rate in rates:
        exactly = [
            same * (1 - rate) + one_fewer * rate
            for same, one_fewer in zip([*exactly, 0], [0, *exactly], strict=True)
        ]
    return sum(exactly[count:])


def chance_of_excess(excess: float, count_variance: float) -> float:
    """That a count is so far above its mean, by the normal curve."""
    return math.erfc((excess - 0.5) / math.sqrt(2 * count_variance)) / 2
