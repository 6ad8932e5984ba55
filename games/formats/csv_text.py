"""CSV as people and their spreadsheets save it, and as it is safe to open in one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

import charset_normalizer

from games.formats.entries import MAX_FILE_BYTES, FileFault, UnreadableFileError, check_size

Row = tuple[int, list[str]]

SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 50

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# A spreadsheet runs a cell that starts with such a sign, so writing puts an apostrophe before
# it and reading takes one off. Text that had apostrophes there already gets one more.
_FORMULA = re.compile(r"'*[=+\-@]")


def readings(data: bytes) -> Iterator[Iterator[Row]]:
    """The rows under each separator in turn, numbered as a spreadsheet would."""
    check_size(data, MAX_FILE_BYTES)
    text = decode(data)
    return (_rows(text, separator) for separator in SEPARATORS)


def write_table(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """A line a row, in which no text can become a formula."""
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(f"'{cell}" if _is_formula(cell) else cell for cell in row)
        yield line.getvalue()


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


def _rows(text: str, separator: str) -> Iterator[Row]:
    number = 0
    lines = (line.group() for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield number, [_unescaped(cell.strip()) for cell in cells]
    except csv.Error as error:
        raise UnreadableFileError(FileFault.BROKEN_CSV, number + 1) from error


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_formula(cell) else cell
