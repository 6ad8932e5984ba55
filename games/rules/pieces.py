from collections.abc import Mapping
from enum import StrEnum

from games.rules.learnt import WORTH


class Rank(StrEnum):
    """Highest first. Known by name, because boxes number the ranks in two opposite ways."""

    MARSHAL = "marshal"
    GENERAL = "general"
    COLONEL = "colonel"
    MAJOR = "major"
    CAPTAIN = "captain"
    LIEUTENANT = "lieutenant"
    SERGEANT = "sergeant"
    MINER = "miner"
    SCOUT = "scout"
    SPY = "spy"
    BOMB = "bomb"
    FLAG = "flag"


RANKS = tuple(Rank)

Losses = Mapping[Rank, int]

# The modern numbering, marshal 10 down to spy 1. Bombs and flags have no number.
STRENGTH: Mapping[Rank, int] = dict(zip(RANKS[:10], range(10, 0, -1), strict=True))

# What a piece is worth, in scouts. No official table exists: this one is learnt from real games.
VALUES: Mapping[Rank, int] = {rank: WORTH[rank] for rank in RANKS}

MODERN_MARKS: Mapping[Rank, str] = dict(zip(RANKS, ["10", *"987654321BF"], strict=True))
OLD_US_MARKS: Mapping[Rank, str] = dict(zip(RANKS, "123456789SBF", strict=True))
