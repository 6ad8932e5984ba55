"""Some made-up set-ups."""

from dataclasses import replace

from games.rules import RULESETS, Ending, MoveRecord, Rules, Setup
from games.rules.board import PIECES, Outcome, Piece
from games.rules.replay import played_record, replay
from games.rules.setups import SPOTS

CLASSIC = Setup.parse("6225M26292/5872S63853/4B736752B3/B4B2443BFB")
REVERSED = Setup(CLASSIC.squares[::-1])  # far from CLASSIC, with the flag in front
BARRAGE = Setup.parse("2...M9...2/....S...../.3......B./........F.")
FLAG_IN_THE_CORNER = Setup.parse("??????????/??????????/??????????/F?????????")


def with_typed(game, first=None, second=None):
    sides = zip(game.sides, (first, second), strict=True)
    return replace(game, sides=tuple(replace(side, setup=setup) for side, setup in sides))


def swapped(setup, *pairs):
    """With the pieces on each pair of spots exchanged."""
    squares = list(setup.squares)
    for one, other in pairs:
        squares[one], squares[other] = squares[other], squares[one]
    return Setup("".join(squares))


def resigned_at_once(red, blue, player="Ada", opponent="Ben", winner=0):
    """A classic game with a move record that has no moves. `player` is Red."""

    def from_own_back_row(setup, seat):
        ranks = [setup.mirrored().rank_at(spot) for spot in reversed(SPOTS)]
        return bytes(PIECES.index(Piece(seat, rank)) for rank in ranks)

    moves = MoveRecord(
        from_own_back_row(red, 0) + bytes(20) + from_own_back_row(blue, 1)[::-1], b""
    )
    board = replay(Rules(RULESETS["classic"]), moves)
    return played_record(board, moves, [player, opponent], Outcome(Ending.RESIGNATION, winner))
