"""Where a player puts their pieces. Spots run from front left to back right, as they see it."""

from games.rules import Rank
from games.rules.board import HOME, PIECES, SIZE, Piece

SPOTS = range(len(HOME[0]))


def spots_of(setup: bytes, colour: str, rank: Rank) -> list[int]:
    seat = 1 if colour == "blue" else 0
    code = PIECES.index(Piece(seat, rank))
    # Blue sits opposite, and sees the board turned half round.
    own = (setup if seat == 0 else setup[::-1])[: len(SPOTS)]
    last_row = len(SPOTS) // SIZE - 1
    return [
        (last_row - at // SIZE) * SIZE + at % SIZE for at, found in enumerate(own) if found == code
    ]
