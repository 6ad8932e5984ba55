"""Choosing a round after which the later rounds can still be played."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from stratego_stats.tournaments.engine.matching import Pair, Pairs

# Eight players can be paired in 105 ways, so up to eight the search misses none.
MOST_CANDIDATES = 120
# These keep the search within a few seconds in a large field with nearly as many rounds.
MOST_STEPS = 200_000
MOST_PLAYERS_SQUARED = 40_000

Opponents = dict[int, set[int]]  # whom each player may still meet


class _OutOfStepsError(Exception):
    pass


def far_sighted(
    candidates: Iterator[Pairs], players: Iterable[int], open_pairs: Iterable[Pair], wanted: int
) -> Pairs | None:
    """The first candidate that leaves the `wanted` rounds, or else the most. None without any.

    `players` and `open_pairs` are those of the later rounds.
    """
    chosen = next(candidates, None)
    if chosen is None:
        return None
    opponents: Opponents = {player: set() for player in players}
    for one, other in open_pairs:
        opponents[one].add(other)
        opponents[other].add(one)
    # Whoever sits at a table now has one opponent fewer afterwards.
    seated = set(chain.from_iterable(chosen))
    is_same_field = seated == opponents.keys()
    fewest = min(map(len, opponents.values()), default=0)
    wanted = min(wanted, fewest - is_same_field)

    search = _Search()
    most = 0
    tries = min(MOST_CANDIDATES, MOST_PLAYERS_SQUARED // len(seated) ** 2 + 1)
    with suppress(_OutOfStepsError):
        for _try, candidate in zip(range(tries), chain([chosen], candidates), strict=False):
            left = _without(opponents, candidate)
            while most < wanted and search.can_play(left, most + 1):
                chosen = candidate
                most += 1
            if most >= wanted:
                break
    return chosen


class _Search:
    def __init__(self) -> None:
        self._steps = 0

    def can_play(self, opponents: Opponents, rounds: int) -> bool:
        fewest = min(map(len, opponents.values()))
        if fewest < rounds:
            return False
        # By Dirac's theorem there is a round while everyone may still meet half of the field.
        if rounds == 0 or 2 * (fewest - rounds + 1) >= len(opponents):
            return True
        return any(
            self.can_play(_without(opponents, pairs), rounds - 1)
            for pairs in self._rounds(opponents, set(opponents))
        )

    def _rounds(self, opponents: Opponents, unseated: set[int]) -> Iterator[list[Pair]]:
        if not unseated:
            yield []
            return
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise _OutOfStepsError
        hardest = min(unseated, key=lambda player: (len(opponents[player] & unseated), player))
        for other in sorted(opponents[hardest] & unseated):
            for rest in self._rounds(opponents, unseated - {hardest, other}):
                yield [(hardest, other), *rest]


def _without(opponents: Opponents, pairs: Iterable[Pair]) -> Opponents:
    left = {player: set(others) for player, others in opponents.items()}
    for one, other in pairs:
        if one in left and other in left:
            left[one].discard(other)
            left[other].discard(one)
    return left
