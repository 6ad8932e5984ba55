"""A side's chance of winning, from the pieces that have fallen."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.army import Army
from games.rules.events import Event, changes
from games.rules.pieces import RANKS, Losses
from games.rules.rulesets import RULESETS, HouseRule, Rules

# These change how strikes end or bring pieces back, which no game that it learnt from did.
VOIDED_BY = (
    HouseRule.AGGRESSOR_ADVANTAGE,
    HouseRule.RESCUE,
    HouseRule.ONE_TIME_BOMBS,
    HouseRule.MOVABLE_BOMBS,
)
_WORTH = (27, 20, 16, 10, 5, 3, 3, 4, 1, 4, 3, 0)


@dataclass(frozen=True)
class ChanceModel:
    """For one pairing of armies. Each chance is the first side's, with a draw as half a win."""

    armies: tuple[Army, Army]
    learnt_from: str  # the key of a ruleset
    is_estimate: bool  # the armies or the rules are not those that it learnt from

    def chance(self, lost: Losses, other_lost: Losses) -> float:
        return self.chance_of_counts(
            [lost.get(rank, 0) for rank in RANKS], [other_lost.get(rank, 0) for rank in RANKS]
        )

    def chance_of_counts(self, lost: Sequence[int], other_lost: Sequence[int]) -> float:
        """From a count a rank, marshal first, as packed losses have."""
        if lost[-1] or other_lost[-1]:
            return 0 if lost[-1] else 1
        own, other = (
            sum(w * (army.get(r, 0) - n) for w, r, n in zip(_WORTH, RANKS, gone, strict=True))
            for army, gone in zip(self.armies, (lost, other_lost), strict=True)
        )
        return 1 / (1 + math.exp((other - own) / 22))

    def along(self, events: Sequence[Event]) -> list[float]:
        """Before the first event, and then after each."""
        lost = ([0] * len(RANKS), [0] * len(RANKS))
        chances = [self.chance_of_counts(*lost)]
        for event in events:
            for seat, rank, change in changes(event):
                lost[seat][RANKS.index(rank)] += change
            chances.append(self.chance_of_counts(*lost))
        return chances


@functools.lru_cache(1000)
def chance_model(rules: Rules, armies: tuple[Army | None, ...] | None = None) -> ChanceModel | None:
    """None for a game without armies, or under a house rule that voids the chance."""
    first, second = (armies or rules.usual_armies)[:2]
    if first is None or second is None or any(map(rules.has, VOIDED_BY)):
        return None
    learnt_from = "classic" if first.size + second.size > 30 else "barrage"
    usual = RULESETS[learnt_from].army
    is_estimate = bool(rules.house_rules) or first != usual or second != usual
    return ChanceModel((first, second), learnt_from, is_estimate)
