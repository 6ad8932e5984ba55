"""A set-up as people type or paste it: in our notation, or with modern or old US numbers.

The editor has to read without a signal, so static/games/setups/editor/text.js takes the same
steps with the tables of `describe_text`. A test gives both the same texts.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple

from games.rules import Army, Rank, Setup
from games.rules.pieces import MODERN_MARKS, OLD_US_MARKS
from games.rules.setups import COLUMNS, EMPTY, LETTERS, ROWS, UNKNOWN

MAX_TEXT_LENGTH = 2_000

_MARKS = {"modern": MODERN_MARKS, "us": OLD_US_MARKS}
_IN_EITHER_NUMBERING = {
    **dict.fromkeys((EMPTY, "-", "_"), EMPTY),
    UNKNOWN: UNKNOWN,
    "S": LETTERS[Rank.SPY],
    "V": LETTERS[Rank.FLAG],  # as on Dutch pieces
}
# For each numbering, the letter in our notation that a mark stands for.
_MEANINGS = {
    numbering: _IN_EITHER_NUMBERING | {mark: LETTERS[rank] for rank, mark in marks.items()}
    for numbering, marks in _MARKS.items()
}
_MEANINGS["modern"]["M"] = LETTERS[Rank.MARSHAL]

# These are written so that Python and JavaScript take them alike.
_PATTERNS = {
    "ignored": "[\ufeff\u200b\"'`\u2018\u2019\u201c\u201d]",
    "label": r"^\s*(MODERN|US)\b *:?",
    "notation": rf"^([{''.join(LETTERS.values())}.?]{{{COLUMNS}}}(/|$)){{{ROWS}}}$",
    "rowEnd": r"\r\n|[\r\n/]",
    "cellEnd": r"[\t,;|]",
    "mark": r"10|[^\s,;|]",
}


class TextFault(StrEnum):
    TOO_LONG = auto()
    NOT_FOUR_ROWS = auto()
    NOT_TEN_SQUARES = auto()
    UNKNOWN_MARK = auto()
    EITHER_NUMBERING = auto()


class UnreadableSetupError(ValueError):
    def __init__(self, fault: TextFault, **values: object) -> None:
        super().__init__(fault, values)
        self.fault = fault
        self.values = values


class Reading(NamedTuple):
    setup: Setup
    numbering: str
    army: Army  # the one that it is nearest to, which it need not fit


def read_setup(text: str, army: Army, other_armies: Sequence[Army] = ()) -> Reading:
    """The counts of the pieces decide the numbering, unless the text begins with its name.

    A text without unknown squares may also be of one of the other armies.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise UnreadableSetupError(TextFault.TOO_LONG, limit=MAX_TEXT_LENGTH)
    text = re.sub(_PATTERNS["ignored"], "", unicodedata.normalize("NFKC", text)).upper()
    marks = _marks_in(re.sub(_PATTERNS["label"], "", text))
    armies = [army] if UNKNOWN in marks else [army, *other_armies]
    readings = [
        Reading(Setup("".join(_MEANINGS[numbering][mark] for mark in marks)), numbering, candidate)
        for numbering in _numberings_with(marks, _possible_numberings(text))
        for candidate in armies
    ]
    least = min(map(_misfit, readings))
    best = [reading for reading in readings if _misfit(reading) == least]
    if any(reading.setup != best[0].setup for reading in best):
        raise UnreadableSetupError(TextFault.EITHER_NUMBERING)
    return best[0]


def describe_text() -> dict[str, Any]:
    """For the editor's script."""
    return {
        "rows": ROWS,
        "columns": COLUMNS,
        "empty": EMPTY,
        "unknown": UNKNOWN,
        "letters": LETTERS,
        "marks": {numbering: _by_letter(marks) for numbering, marks in _MARKS.items()},
        "meanings": _MEANINGS,
        "patterns": _PATTERNS,
        "longest": MAX_TEXT_LENGTH,
    }


def _by_letter(marks: Mapping[Rank, str]) -> dict[str, str]:
    return {LETTERS[rank]: mark for rank, mark in marks.items()}


def _possible_numberings(text: str) -> list[str]:
    if label := re.search(_PATTERNS["label"], text):
        return [label[1].lower()]
    return ["modern"] if re.search(_PATTERNS["notation"], text.strip()) else list(_MEANINGS)


def _marks_in(text: str) -> list[str]:
    """One for each square."""
    rows = [marks for line in re.split(_PATTERNS["rowEnd"], text) if (marks := _row_marks(line))]
    if len(rows) == 1 and len(rows[0]) == ROWS * COLUMNS:
        return rows[0]
    if len(rows) != ROWS:
        raise UnreadableSetupError(TextFault.NOT_FOUR_ROWS, count=len(rows))
    for number, row in enumerate(rows, start=1):
        if len(row) != COLUMNS:
            raise UnreadableSetupError(TextFault.NOT_TEN_SQUARES, row=number, count=len(row))
    return [mark for row in rows for mark in row]


def _row_marks(line: str) -> list[str]:
    """In a row of ten cells, as from a spreadsheet, a blank cell is an empty square."""
    cells = re.split(_PATTERNS["cellEnd"], line)
    if len(cells) == COLUMNS:
        return [cell.strip() or EMPTY for cell in cells]
    return re.findall(_PATTERNS["mark"], line)


def _numberings_with(marks: Sequence[str], numberings: list[str]) -> list[str]:
    """Those that have all these marks."""
    for spot, mark in enumerate(marks):
        numberings = [numbering for numbering in numberings if mark in _MEANINGS[numbering]]
        if not numberings:
            row, column = divmod(spot, COLUMNS)
            place = {"row": row + 1, "column": column + 1}
            raise UnreadableSetupError(TextFault.UNKNOWN_MARK, mark=mark[:20], **place)
    return numberings


def _misfit(reading: Reading) -> int:
    """How many pieces are too many, or have no square left."""
    placed = reading.setup.pieces()
    surplus = sum(max(0, count - reading.army.get(rank, 0)) for rank, count in placed.items())
    missing = reading.army.size - (placed.size - surplus)
    return surplus + max(0, missing - reading.setup.squares.count(UNKNOWN))
