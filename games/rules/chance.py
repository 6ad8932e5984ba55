"""A side's chance of winning, from the pieces that have fallen. It does not see the board.

Each advantage has a weight, and the log of the odds is one side's weighed sum less the other's.
No weight is negative, so losing a piece never raises a side's chance.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul, sub

from games.rules.advantages import ADVANTAGES, MOVABLE_RANKS, advantages
from games.rules.army import Army
from games.rules.events import Event, changes
from games.rules.learnt import WEIGHTS
from games.rules.pieces import RANKS, Losses, Rank
from games.rules.rulesets import RULESETS, HouseRule, Rules

# These change how strikes end or bring pieces back, which no game that it learnt from did.
VOIDED_BY = (
    HouseRule.AGGRESSOR_ADVANTAGE,
    HouseRule.RESCUE,
    HouseRule.ONE_TIME_BOMBS,
    HouseRule.MOVABLE_BOMBS,
)

_FLAG = RANKS.index(Rank.FLAG)


@dataclass(frozen=True)
class ChanceModel:
    """For one pairing of armies. Each chance is the first side's, with a draw as half a win."""

    armies: tuple[Army, Army]
    learnt_from: str  # the key of a ruleset
    is_estimate: bool  # the armies or the rules are not those that it learnt from
    _began_with: tuple[list[int], ...] = field(repr=False, compare=False)
    _weights: list[float] = field(repr=False, compare=False)

    def chance(self, lost: Losses, other_lost: Losses) -> float:
        return self.chance_of_counts(_counts(lost), _counts(other_lost))

    def chance_of_counts(self, lost: Sequence[int], other_lost: Sequence[int]) -> float:
        """From a count a rank, marshal first, as packed losses have."""
        own = list(map(sub, self._began_with[0], lost))
        other = list(map(sub, self._began_with[1], other_lost))
        score = final_score(own, other)
        if score is not None:
            return score
        lead = self._strength(own, other) - self._strength(other, own)
        return 1 / (1 + math.exp(-lead))

    def along(self, events: Sequence[Event]) -> list[float]:
        """Before the first event, and then after each."""
        lost = ([0] * len(RANKS), [0] * len(RANKS))
        chances = [self.chance_of_counts(*lost)]
        for event in events:
            for seat, rank, change in changes(event):
                lost[seat][RANKS.index(rank)] += change
            chances.append(self.chance_of_counts(*lost))
        return chances

    def _strength(self, own: Sequence[int], other: Sequence[int]) -> float:
        strength: float = sum(map(mul, self._weights, advantages(own, other)))
        return strength


@functools.lru_cache(1000)
def chance_model(rules: Rules, armies: tuple[Army | None, ...] | None = None) -> ChanceModel | None:
    """None for a game without armies, or under a house rule that voids the chance."""
    first, second = (armies or rules.usual_armies)[:2]
    if first is None or second is None or any(map(rules.has, VOIDED_BY)):
        return None
    learnt_from = nearest_ruleset(first, second)
    is_estimate = bool(rules.house_rules) or not first == second == RULESETS[learnt_from].army
    began_with = (_counts(first), _counts(second))
    weights = [WEIGHTS[learnt_from][name] for name in ADVANTAGES]
    return ChanceModel((first, second), learnt_from, is_estimate, began_with, weights)


def final_score(own: Sequence[int], other: Sequence[int]) -> float | None:
    """1, a half or 0 where the pieces that are left have ended the game."""
    if not (own[_FLAG] and other[_FLAG]):
        return _score(own[_FLAG] > 0, other[_FLAG] > 0)
    can_move = any(own[:MOVABLE_RANKS])
    other_can_move = any(other[:MOVABLE_RANKS])
    return None if can_move and other_can_move else _score(can_move, other_can_move)


def _score(stands: bool, other_stands: bool) -> float:
    return 0.5 if stands == other_stands else float(stands)


def nearest_ruleset(first: Army, second: Army) -> str:
    """Of the learnt rulesets whose army has all these ranks, the nearest in size."""
    size = (first.size + second.size) / 2
    gaps = {
        key: abs(army.size - size)
        for key in WEIGHTS
        if (army := RULESETS[key].army) and {*first, *second} <= {*army}
    }
    return min(gaps, key=gaps.__getitem__)


def _counts(pieces: Losses) -> list[int]:
    return [pieces.get(rank, 0) for rank in RANKS]
