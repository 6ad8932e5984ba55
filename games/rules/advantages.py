"""What speaks for one side in a position, as numbers that `games.rules.chance` weighs.

No measure rises when the side loses a piece. static/games/tracker/chance.js has the same ones.
"""

import math
from collections.abc import Sequence
from itertools import accumulate

from games.rules.pieces import RANKS, STRENGTH, Rank

MOVABLE_RANKS = len(STRENGTH)
PIECES_COMPARED = 8

ADVANTAGES = (
    *(f"each {rank}" for rank in RANKS if rank is not Rank.FLAG),
    *(f"higher piece in place {place}" for place in range(1, PIECES_COMPARED + 1)),
    "little to fear",
    "pieces that can move",
    "a spy while their marshal stands",
    "bombs against their miners",
    "a scout",
)

_MARSHAL, _MINER, _SCOUT, _SPY, _BOMB, _FLAG = map(
    RANKS.index, (Rank.MARSHAL, Rank.MINER, Rank.SCOUT, Rank.SPY, Rank.BOMB, Rank.FLAG)
)


def advantages(own: Sequence[int], other: Sequence[int]) -> list[float]:
    """In the order of ADVANTAGES, from the pieces that each side has left, a count a rank.

    The side must have a piece that can move.
    """
    movable = own[:MOVABLE_RANKS]
    # For each rank, how many of their pieces are higher, and how many are at least as high.
    higher = [0, *accumulate(other[:MOVABLE_RANKS])]
    as_high = higher[1:]

    # Both sides line up, highest piece first, and the pieces in each place are compared.
    line_up = [rank for rank, count in enumerate(movable) for _ in range(count)]
    is_higher = [as_high[rank] <= place for place, rank in enumerate(line_up[:PIECES_COMPARED])]
    empty_places = [False] * (PIECES_COMPARED - len(is_higher))

    return [
        *own[:_FLAG],
        *is_higher,
        *empty_places,
        # A piece counts for more as fewer pieces can beat it.
        sum(count / (1 + higher[rank]) for rank, count in enumerate(movable) if count),
        math.log(len(line_up)),
        own[_SPY] > 0 and other[_MARSHAL] > 0,
        own[_BOMB] / (1 + other[_MINER]),
        own[_SCOUT] > 0,
    ]
