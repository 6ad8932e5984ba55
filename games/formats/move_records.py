"""What the readers of move records share."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from games.formats.csv_text import decode
from games.formats.entries import (
    MAX_RECORD_BYTES,
    Entry,
    FileFault,
    Options,
    Place,
    Reading,
    check_size,
)
from games.rules import Colour, GameRecord, MoveRecord, Problem
from games.rules.board import Board, IllegalError, Outcome
from games.rules.replay import as_problem, played_record, repetition_warning, settle
from players.names import name_key

Replayed = tuple[GameRecord, Sequence[Problem]]  # with its warnings


class FaultyRecordError(Exception):
    """The record can be read, but not believed."""

    def __init__(self, fault: FileFault, move: int, **values: object) -> None:
        self.move = move
        self.problem = Problem(fault, "file", values={"move": move, **values})


def read_record(data: bytes, options: Options, replay: Callable[[bytes], Replayed]) -> Reading:
    check_size(data, MAX_RECORD_BYTES)
    try:
        record, warnings = replay(data)
    except IllegalError as error:
        return _left_out(error.move, as_problem(error))
    except FaultyRecordError as error:
        return _left_out(error.move, error.problem)
    identity = _identity(options.file_name, data)
    # The original of a record that Windows has saved again may be in the log already.
    as_published = decode(data).replace("\r\n", "\n").encode()
    others = [] if as_published == data else [_identity(options.file_name, as_published)]
    record = _with_me(record, options)
    return Reading([Entry(Place(), record, warnings, identity, other_identities=others)])


def _identity(file_name: str, data: bytes) -> str:
    """Programs repeat themselves, so the same bytes under another name are another game."""
    return f"{file_name} {hashlib.sha256(data).hexdigest()}"


def finish(board: Board, moves: MoveRecord, names: Sequence[str], claimed: Outcome) -> Replayed:
    if (outcome := settle(board, claimed)) is None:
        winner = "" if claimed.winner is None else f", won by {list(Colour)[claimed.winner]}"
        raise FaultyRecordError(
            FileFault.RESULT_DIFFERS, board.moves, text=f"{claimed.ending}{winner}"
        )
    return played_record(board, moves, names, outcome), repetition_warning(board)


def told_apart(names: Sequence[str]) -> list[str]:
    """A program can play itself, and an archive can give both players one placeholder."""
    first, second = names
    return [first, f"{second} 2" if name_key(first) == name_key(second) else second]


def _left_out(move: int, problem: Problem) -> Reading:
    place = Place("move", move) if move else Place()
    return Reading(
        [Entry(place, None, [problem], is_skipped=problem.code is FileFault.NO_FIXED_ARMY)]
    )


def _with_me(record: GameRecord, options: Options) -> GameRecord:
    """The user is known by name, or else by colour."""
    me = name_key(options.me)
    mine = [side for side in record.sides if name_key(side.name) == me]
    mine = mine or [side for side in record.sides if side.colour == me]
    if not mine:
        return record
    sides = tuple(
        replace(side, me=True)
        if side is mine[0]
        else replace(side, name=options.opponent or side.name)
        for side in record.sides
    )
    return replace(record, sides=sides)
