"""From a played-out board to a game record, and the check that a record's moves bear it out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.rules.army import Army
from games.rules.board import TWO_SQUARES_LIMIT, Board, IllegalError, Outcome
from games.rules.events import losses_after
from games.rules.problems import Fault, Problem
from games.rules.record import Colour, Ending, GameRecord, MoveRecord, Result, SideRecord
from games.rules.rulesets import Rules

_BY_THE_BOARD = (Ending.FLAG, Ending.IMMOBILIZATION, Ending.BOTH_IMMOBILE)


def replay(rules: Rules, record: MoveRecord, armies: Sequence[Army | None] | None = None) -> Board:
    """The board after the last move. IllegalError names the first move that cannot be played."""
    board = Board(rules, record.setup, armies=armies)
    for source, target in record.pairs():
        board.move(source, target)
    return board


def as_problem(error: IllegalError) -> Problem:
    return Problem(error.fault, "strikes", values=move_values(error.move, error.seat))


def move_values(move: int, seat: int | None = None) -> dict[str, object]:
    if seat is None:
        seat = (move - 1) % 2  # Red makes the odd moves
    return {"move": move, "colour": Colour.RED if seat == 0 else Colour.BLUE}


def settle(board: Board, claimed: Outcome) -> Outcome | None:
    """The board decides first, then the claim. None if the claim contradicts the board."""
    decided = board.outcome()
    reverses_the_board = decided is not None and claimed.winner is not None
    if decided == claimed or (not reverses_the_board and _is_boxed_in(board, claimed)):
        return claimed
    if decided is None:
        return None if claimed.ending in _BY_THE_BOARD else claimed
    # A side that cannot move may still be recorded as giving up, running out of time or crashing.
    gave_up = decided.ending is Ending.IMMOBILIZATION and claimed.ending is not Ending.FLAG
    return (
        decided
        if (gave_up or claimed.ending is Ending.UNKNOWN) and decided.winner == claimed.winner
        else None
    )


def _is_boxed_in(board: Board, claimed: Outcome) -> bool:
    """Some judges end a game without waiting for the turn of a side that has no move."""
    if not claimed.ending.needs_board or board.is_decided_by_strike:
        return False
    stuck = [seat for seat in (0, 1) if seat != claimed.winner]
    # By the strictest two-squares rule, which leaves the fewest moves.
    return not any(board.can_move(seat, TWO_SQUARES_LIMIT) for seat in stuck)


def result_record(ruleset: str, names: Sequence[str], outcome: Outcome, moves: int) -> GameRecord:
    """Red first, with no losses recorded."""
    red = {None: Result.DRAW, 0: Result.WIN, 1: Result.LOSS}[outcome.winner]
    sides = tuple(map(SideRecord, names, (red, red.opposite), Colour))
    return GameRecord(sides=sides, ruleset=ruleset, ending=outcome.ending, moves=moves)


def played_record(
    board: Board, moves: MoveRecord, names: Sequence[str], outcome: Outcome
) -> GameRecord:
    record = result_record(board.rules.ruleset.key, names, outcome, board.moves)
    lost = losses_after(board.strikes)
    sides = tuple(
        replace(side, lost=losses, army=None if army == board.rules.ruleset.army else army)
        for side, losses, army in zip(record.sides, lost, board.armies, strict=True)
    )
    return replace(
        record,
        sides=sides,
        house_rules=board.rules.house_rules,
        strikes=tuple(board.strikes),
        board=moves,
    )


def board_problems(record: GameRecord) -> Iterator[Problem]:
    record = record.red_first()
    if record.board is None:
        return
    try:
        board = replay(record.rules, record.board, record.armies)
    except IllegalError as error:
        yield as_problem(error)
        return
    claimed = Outcome(record.ending, record.sides.index(record.winner) if record.winner else None)
    played = played_record(board, record.board, [side.name for side in record.sides], claimed)

    def facts(game: GameRecord) -> object:
        return game.moves, game.strikes, [(side.colour, side.lost) for side in game.sides]

    if facts(played) != facts(record) or not settle(board, claimed):
        yield Problem(Fault.MOVES_DISAGREE, "strikes")


def repetition_warning(board: Board) -> list[Problem]:
    """Judges differ on the two-squares rule, so breaking it refuses no record."""
    if not board.first_repetition:
        return []
    return [Problem(Fault.REPEATED_MOVES, "strikes", values=move_values(board.first_repetition))]
