"""Logs of the UCC 2012 programming competition: two set-ups, a line a move, and how it ended."""

import re
from collections.abc import Sequence

from games.formats.csv_text import decode
from games.formats.entries import FileFault, Options, Reading, UnreadableFileError
from games.formats.move_records import FaultyRecordError, Replayed, finish, read_record, told_apart
from games.rules import RANKS, RULESETS, Ending, MoveRecord, Rank, Rules, Strike, StrikeResult
from games.rules.board import PIECES, SIZE, Board, IllegalError, Outcome, Piece
from games.rules.pieces import STRENGTH
from games.rules.replay import result_record

LETTERS = dict(zip(RANKS, "123456789sBF", strict=True))
FATES = dict(zip(StrikeResult, ("KILLS", "DIES", "BOTHDIE"), strict=True))
STEPS = {"DOWN": (0, 1), "UP": (0, -1), "RIGHT": (1, 0), "LEFT": (-1, 0)}

_RANKS = {letter: rank for rank, letter in LETTERS.items()}
_COLOURS = ("RED", "BLUE")
_MOVERS = ("RED:", "BLU:")
_SETUPS = re.compile(
    r"\s*(?P<red>\S+) RED SETUP\s+(?P<red_setup>.*?)"
    r"\s+(?P<blue>\S+) BLUE SETUP\s+(?P<blue_setup>INVALID!|(?:\S{10}\s+){4})",
    re.S,
)
_RESULT = re.compile(
    r"\S+ (?P<colour>RED|BLUE) (?P<code>[A-Z_]+) (?P<turn>\d{1,6})"
    r" (?P<red_worth>\d{1,3}) (?P<blue_worth>\d{1,3})"
)
# A side that is boxed in is still asked to move, and fails or gives up.
_CODES = {
    "VICTORY": (Ending.FLAG, Ending.IMMOBILIZATION),
    "ILLEGAL": (Ending.FORFEIT, Ending.IMMOBILIZATION),
    "SURRENDER": (Ending.RESIGNATION, Ending.IMMOBILIZATION),
    "DRAW_DEFAULT": (Ending.MOVE_LIMIT,),
    "DRAW": (Ending.BOTH_IMMOBILE,),
}
_END = "Game ends on "
_OFF_THE_BOARD = 255
# A move's words up to its outcome, for every square, direction and distance.
_MOVES = {
    (str(x), str(y), direction, *distance): (
        SIZE * y + x,
        SIZE * to_y + to_x if 0 <= to_x < SIZE and 0 <= to_y < SIZE else _OFF_THE_BOARD,
    )
    for x in range(SIZE)
    for y in range(SIZE)
    for direction, (dx, dy) in STEPS.items()
    for length, distance in [(1, ()), *((n, (str(n),)) for n in range(1, SIZE))]
    for to_x, to_y in [(x + dx * length, y + dy * length)]
}


def recognises(head: str) -> bool:
    return bool(re.match(r"\S+ RED SETUP\s", head))


def read(data: bytes, options: Options) -> Reading:
    return read_record(data, options, _replay)


def outcome_words(strike: Strike | None) -> list[str]:
    if strike is None or strike.defender is None:
        return ["OK"]
    if strike.defender is Rank.FLAG:
        return ["VICTORY_FLAG"]
    return [FATES[strike.result], LETTERS[strike.attacker], LETTERS[strike.defender]]


def survivors_worth(board: Board) -> list[int]:
    pieces = [piece for piece in board.squares if piece]
    return [sum(STRENGTH.get(p.rank, 0) for p in pieces if p.seat == seat) for seat in (0, 1)]


def _replay(data: bytes) -> Replayed:
    body, found, ending = decode(data).replace("\N{NO-BREAK SPACE}", " ").partition(_END)
    result = _RESULT.fullmatch(ending.strip().splitlines()[-1].strip()) if ending.strip() else None
    if not found or not (result or "SIGPIPE" in ending):
        raise UnreadableFileError(FileFault.CUT_OFF)
    if not (setups := _SETUPS.match(body)):
        raise UnreadableFileError(FileFault.NOT_A_RECORD, text=body[:80])
    names = _names(setups["red"], setups["blue"])
    lines = [words for line in body[setups.end() :].splitlines() if (words := line.split())]
    setup = _setup(setups["red_setup"], 0) + bytes(2 * SIZE) + _setup(setups["blue_setup"], 1)
    try:
        board = Board(Rules(RULESETS["classic"]), setup)
    except IllegalError:
        if lines or not result or result["code"] != "BAD_SETUP":
            raise
        outcome = Outcome(Ending.FORFEIT, 1 - _COLOURS.index(result["colour"]))
        return result_record("classic", names, outcome, 0), []

    moves = _play(board, lines)
    reason, *_ = ending.splitlines()
    told = _told(board, reason=reason, unplayed=lines[board.moves :])
    if told is None or (result and not _bears_out(result, told, board)):
        said = " ".join(result.group().split()[1:]) if result else reason
        raise FaultyRecordError(FileFault.RESULT_DIFFERS, board.moves, text=said)
    return finish(board, MoveRecord(setup, moves), names, told)


def _names(*paths: str) -> list[str]:
    """A program goes by its file's name up to the first dot, unless that leaves two alike."""
    files = [path.rpartition("/")[2] or path for path in paths]
    short = [name.partition(".")[0] or name for name in files]
    return told_apart(short if len(set(short)) == len(set(files)) else files)


def _setup(text: str, seat: int) -> bytes:
    letters = "".join(text.split())
    return bytes(PIECES.index(Piece(seat, _RANKS[c])) if c in _RANKS else 0 for c in letters)


def _play(board: Board, lines: Sequence[list[str]]) -> bytes:
    moves = bytearray()
    for index, words in enumerate(lines):
        is_numbered = words[:2] == [str(index // 2 + 1), _MOVERS[index % 2]]
        is_given_up = len(words) == 2 or words[-1] in ("ILLEGAL", "NO_MOVE") or "SURRENDER" in words
        if is_numbered and is_given_up and index == len(lines) - 1:
            break
        length = 6 if len(words) > 5 and words[5].isdigit() else 5
        if not is_numbered or not (move := _MOVES.get(tuple(words[2:length]))):
            raise FaultyRecordError(FileFault.UNREADABLE_MOVE, index + 1, text=" ".join(words))
        if (found := outcome_words(board.move(*move))) != words[length:]:
            said = {"text": " ".join(words[length:]), "found": " ".join(found)}
            raise FaultyRecordError(FileFault.BATTLE_DIFFERS, index + 1, **said)
        moves.extend(move)
    return bytes(moves)


def _told(board: Board, reason: str, unplayed: Sequence[list[str]]) -> Outcome | None:
    """How the game ended by the board or else by the first reason, which is the one that counts."""
    if decided := board.outcome():
        return decided
    if "surrendered" in reason or (unplayed and "SURRENDER" in unplayed[0]):
        return Outcome(Ending.RESIGNATION, 1 - board.to_move)
    if limit := re.search(r"a draw after (?P<turns>\d{1,6}) turns", reason):
        # The turn in which the limit is reached is not played.
        is_reached = not unplayed and board.moves // 2 + 1 == int(limit["turns"])
        return Outcome(Ending.MOVE_LIMIT, None) if is_reached else None
    if "Captured the flag" in reason or "Destroyed all" in reason:
        return None
    return Outcome(Ending.FORFEIT, 1 - board.to_move)


def _bears_out(result: re.Match[str], outcome: Outcome, board: Board) -> bool:
    code = result["code"]
    named = _COLOURS.index(result["colour"])
    turn, *worth = map(int, result.group("turn", "red_worth", "blue_worth"))
    if turn - (board.moves + 1) // 2 not in (0, 1) or worth != survivors_worth(board):
        return False
    if outcome.ending not in _CODES.get(code, ()):
        return False
    return outcome.winner in (None, named if code == "VICTORY" else 1 - named)
