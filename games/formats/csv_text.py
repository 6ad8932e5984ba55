"""CSV as people and their spreadsheets save it, and as it is safe to open in one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import charset_normalizer

from games.formats.entries import (
    MAX_CELLS,
    MAX_FILE_BYTES,
    MAX_FILLED_CELLS,
    MAX_GAMES,
    FileFault,
    UnreadableFileError,
    check_size,
)

Row = tuple[int, list[str]]
Cell = TypeVar("Cell")

SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 50
MAX_COLUMNS = 256
MAX_ROWS = 5 * MAX_GAMES  # that are not empty
MAX_ROW_LENGTH = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# A spreadsheet runs a cell that starts with such a sign, so writing puts an apostrophe before
# it and reading takes one off. Text that had apostrophes there already gets one more.
_FORMULA = re.compile(r"'*[=+\-@]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
_NOTHING = re.compile(rf'(?:[\s{SEPARATORS}]++|""(?!"))*+')


def readings(data: bytes) -> Iterator[Iterator[Row]]:
    """The rows under each separator in turn, numbered as a spreadsheet would.

    Empty rows are left out, and long ones are cut short as `narrowed` says.
    """
    check_size(data, MAX_FILE_BYTES)
    text = decode(data)
    return (_rows(text, separator) for separator in SEPARATORS)


def narrowed(cells: list[Cell]) -> list[Cell]:
    """The first MAX_COLUMNS cells, and one more if any of the rest is filled, to show that."""
    if len(cells) <= MAX_COLUMNS:
        return cells
    return [*cells[:MAX_COLUMNS], *islice(filter(None, cells[MAX_COLUMNS:]), 1)]


def write_table(
    rows: Iterable[Sequence[object]], separator: str = ",", decimal_mark: str = "."
) -> Iterator[str]:
    """A line a row, in which no text can become a formula."""
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=separator).writerow(_written(cell, decimal_mark) for cell in row)
        yield line.getvalue()


def _written(cell: object, decimal_mark: str) -> object:
    if isinstance(cell, float):
        return str(cell).replace(".", decimal_mark)
    return f"'{cell}" if _is_formula(cell) else cell


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and bool(_FORMULA.match(cell))


def decode(data: bytes) -> str:
    # The sample is empty so that the first encoding which fits every byte wins. A sample is
    # judged by how much it looks like prose, which a sheet full of signs or emoji does not.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0
    ).best()
    if match is None or "\0" in str(match):
        raise UnreadableFileError(FileFault.NOT_TEXT)
    return str(match).rstrip("\x1a")  # the end-of-file mark of old programs


class _Lines:
    """A text's lines for the CSV reader, which would take long over millions of empty ones."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._row_start = 0

    def __iter__(self) -> Iterator[str]:
        while self._at < len(self._text):
            start = self._at
            self._at = self._end_of(_LINE)
            if self._at - self._row_start > MAX_ROW_LENGTH:
                raise csv.Error("The row is too long.")
            yield self._text[start : self._at]

    def skip_empty_rows(self) -> int:
        """Say how many. Only for between two rows: inside a cell, empty lines are its text."""
        text = self._text
        start = self._at
        end = self._end_of(_NOTHING)
        if end < len(text):  # a filled row, which may begin with empty cells
            end = max(start, text.rfind("\n", start, end) + 1, text.rfind("\r", start, end) + 1)
        self._at = end
        self._row_start = end
        if end == start:
            return 0
        line_ends = text.count("\n", start, end) + text.count("\r", start, end)
        return line_ends - text.count("\r\n", start, end)

    def _end_of(self, pattern: re.Pattern[str]) -> int:
        match = pattern.match(self._text, self._at)
        return match.end() if match else self._at


@dataclass
class _Size:
    rows: int = 0
    cells: int = 0
    filled_cells: int = 0

    def add_row(self, cells: Sequence[str]) -> None:
        self.rows += 1
        self.cells += len(cells)
        self.filled_cells += len(cells) - cells.count("")
        if self.rows > MAX_ROWS:
            raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
        if self.cells > MAX_CELLS:
            raise UnreadableFileError(FileFault.TOO_MANY_CELLS, limit=MAX_CELLS)
        if self.filled_cells > MAX_FILLED_CELLS:
            raise UnreadableFileError(FileFault.TOO_MANY_CELLS, limit=MAX_FILLED_CELLS)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = lines.skip_empty_rows() + 1
    size = _Size()
    try:
        for all_cells in reader:
            cells = narrowed(all_cells)
            size.add_row(cells)
            texts = [_unescaped(cell.strip()) if cell else "" for cell in cells]
            if any(texts):
                yield number, texts
            number += lines.skip_empty_rows() + 1
    except csv.Error as error:
        raise UnreadableFileError(FileFault.BROKEN_CSV, number) from error


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_formula(cell) else cell
