"""Games of the Gravon site: XML with a field, moves without their battles, and a result."""

from collections.abc import Mapping
from typing import TypeVar
from xml.etree.ElementTree import Element

from games.formats.csv_text import decode
from games.formats.entries import FileFault, Options, Reading, UnreadableFileError
from games.formats.move_records import FaultyRecordError, Replayed, finish, read_record, told_apart
from games.formats.xml_text import parse_xml
from games.rules import RULESETS, Ending, MoveRecord, Rules
from games.rules.board import SIZE, Board, Outcome
from games.rules.replay import result_record

Value = TypeVar("Value")

TYPES = {
    "classic": "classic",
    "barrage": "barrage",
    "duell": "duel",
    "ultimate lightning": "ultimate_lightning",
}
LETTERS = "ALKJIHGFEDCBMXWVUTSRQPONY"  # in the order of the board's PIECES
FILES = "ABCDEFGHIK"
ROWS = "123456789:"
ENDINGS = {
    "0": Ending.IMMOBILIZATION,
    "1": Ending.FLAG,
    "2": Ending.BOTH_IMMOBILE,
    "3": Ending.RESIGNATION,
    "4": Ending.AGREED_DRAW,
    "10": Ending.UNKNOWN,  # both players were absent
    "11": Ending.TIME,
    "12": Ending.TIME,
    "13": Ending.TIME,
    "14": Ending.FORFEIT,
}
_SQUARES = {file + row: SIZE * y + x for y, row in enumerate(ROWS) for x, file in enumerate(FILES)}
_SQUARES |= {f"J{row}": _SQUARES[f"K{row}"] for row in ROWS}


def recognises(head: str) -> bool:
    """Any XML that no other reader knows, so that it is refused as XML and not as a sheet."""
    return head.startswith("<")


def read(data: bytes, options: Options) -> Reading:
    return read_record(data, options, _replay)


def _replay(data: bytes) -> Replayed:
    root = parse_xml(decode(data))
    if root.tag != "stratego" or len(root.findall("game")) != 1:
        raise UnreadableFileError(FileFault.NOT_A_RECORD, text=f"<{root.tag}>")
    (game,) = root.findall("game")
    if game.get("type") == "classicfree":
        raise FaultyRecordError(FileFault.NO_FIXED_ARMY, 0)
    ruleset = _known(game, "type", TYPES)
    claimed = _claim(game)
    moves = game.findall("move")
    names = [game.findtext(f"player[@id='{n}']", "").strip() or f"Player {n}" for n in (1, 2)]
    names = told_apart(names)
    field = game.find("field")
    # Ultimate Lightning has moves of its own, so only its result is kept.
    if ruleset == "ultimate_lightning" or (field is None and not moves):
        return result_record(ruleset, names, claimed, len(moves)), []

    content = "" if field is None else field.get("content", "").replace("_", "A")
    setup = bytes(LETTERS.find(letter) % 256 for letter in content)
    board = Board(Rules(RULESETS[ruleset]), setup)
    played = bytearray()
    for number, move in enumerate(moves, 1):
        source, target = (_SQUARES.get(move.get(end, "")) for end in ("source", "target"))
        if source is None or target is None or move.get("id") != str(number):
            raise FaultyRecordError(
                FileFault.UNREADABLE_MOVE, number, text=" ".join(move.attrib.values())
            )
        board.move(source, target)
        played.extend((source, target))
    return finish(board, MoveRecord(setup, bytes(played)), names, claimed)


def _claim(game: Element) -> Outcome:
    if (result := game.find("result")) is None:
        raise UnreadableFileError(FileFault.CUT_OFF)
    ending = _known(result, "type", ENDINGS)
    winner = _known(result, "winner", {"1": 0, "2": 1, "3": None})
    if result.get("type") == "12" and winner is None:
        return Outcome(Ending.MOVE_LIMIT, None)
    # The site sometimes names a winner of an agreed draw.
    return Outcome(ending, None if ending is Ending.AGREED_DRAW else winner)


def _known(element: Element, attribute: str, values: Mapping[str, Value]) -> Value:
    text = element.get(attribute, "")
    if text not in values:
        raise UnreadableFileError(
            FileFault.NOT_A_RECORD, text=f'{element.tag} {attribute}="{text}"'
        )
    return values[text]
