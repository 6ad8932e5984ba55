"""Random games played out on the board, for tests and demo data."""

import random
from collections.abc import Sequence

from games.rules.army import Army
from games.rules.board import HOME, PIECES, SIZE, TWO_SQUARES_LIMIT, Board, Outcome, Piece
from games.rules.pieces import Rank
from games.rules.record import Ending, GameRecord, MoveRecord
from games.rules.replay import played_record
from games.rules.rulesets import Rules


def play_out(
    rules: Rules,
    names: Sequence[str],
    rng: random.Random,
    most_moves: int = 900,
    armies: Sequence[Army | None] | None = None,
) -> GameRecord:
    """The first name is Red, and so is the first army. By default both have the ruleset's."""
    armies = armies or rules.usual_armies
    setup = _random_setup(armies, rng)
    board = Board(rules, setup, TWO_SQUARES_LIMIT, armies)
    moves = bytearray()
    while not (outcome := board.outcome()) and board.moves < most_moves:
        source, target = _random_move(board, rng)
        board.move(source, target)
        moves.extend((source, target))
    outcome = outcome or Outcome(Ending.MOVE_LIMIT, None)
    return played_record(board, MoveRecord(setup, bytes(moves)), names, outcome)


def _random_setup(armies: Sequence[Army | None], rng: random.Random) -> bytes:
    """With the flag and the bombs towards the back, as people place them."""
    setup = bytearray(SIZE * SIZE)
    for seat, army in enumerate(armies):
        pieces = army.pieces() if army else []
        forwards = 1 if seat == 0 else -1
        back_first = rng.sample(HOME[seat], len(pieces))
        back_first.sort(key=lambda square: (forwards * (square // SIZE), rng.random()))
        depth = {Rank.FLAG: 0.3, Rank.BOMB: 0.6}
        pieces.sort(key=lambda rank: rng.random() * depth.get(rank, 1))
        for square, rank in zip(back_first, pieces, strict=True):
            setup[square] = PIECES.index(Piece(seat, rank))
    return bytes(setup)


def _random_move(board: Board, rng: random.Random) -> tuple[int, int]:
    """Of a few pieces' moves, mostly a strike or else one towards the other side's pieces."""
    seat = board.to_move
    squares = board.squares
    own = [square for square, piece in enumerate(squares) if piece and piece.seat == seat]
    goal = rng.choice(
        [square for square, piece in enumerate(squares) if piece and piece.seat != seat]
    )
    moves: list[tuple[int, int]] = []
    for source in rng.sample(own, len(own)):
        moves += [(source, target) for target in board.targets(source)]
        if len(moves) > 8:
            break

    def distance(square: int) -> int:
        return abs(square // SIZE - goal // SIZE) + abs(square % SIZE - goal % SIZE)

    def appeal(move: tuple[int, int]) -> float:
        source, target = move
        if squares[target]:
            return 6 * rng.random()
        if distance(target) < distance(source):
            return 3 * rng.random()
        return rng.random()

    return max(moves, key=appeal)
