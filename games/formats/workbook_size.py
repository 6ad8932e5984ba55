"""How much memory and time a workbook would take, found out before it is read."""

import functools
import zipfile
from xml.parsers import expat

from games.formats.entries import (
    MAX_CELLS,
    MAX_FILE_BYTES,
    MAX_FILLED_CELLS,
    FileFault,
    UnreadableFileError,
)
from games.formats.xml_text import PART_LENGTH, feed
from games.formats.zip_files import SAFE_METHODS, open_zip

MAX_UNPACKED_BYTES = 150_000_000
MAX_LETTERS = MAX_FILE_BYTES  # as many as a CSV file can have
MAX_IDLE_TAGS = 2_000_000  # those beyond the few that each filled cell needs
_TAGS_A_CELL = 4
_DIGITS = "0123456789"


def check_size(data: bytes) -> None:
    with open_zip(data) as archive:
        archive.getinfo("xl/workbook.xml")  # raises for a workbook that is not XLSX
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UnreadableFileError(FileFault.WORKBOOK_TOO_LARGE)
        if any(part.compress_type not in SAFE_METHODS for part in parts):
            raise UnreadableFileError(FileFault.BROKEN_WORKBOOK)
        gauge = _Gauge()
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            if part.filename.lower().endswith((".xml", ".rels")):
                gauge.measure(archive, part)


class _Gauge:
    """A tab is read as a full rectangle, with a copy of a shared text in each cell that has it.

    A cell that has only a format is not read, and so is no corner of that rectangle.
    """

    def __init__(self) -> None:
        self._shared_lengths: list[int] = []
        self._letters = 0
        self._filled_cells = 0
        self._tags_left = MAX_IDLE_TAGS
        self._cells_left = MAX_CELLS
        self._begin_part()

    def measure(self, archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
        self._begin_part()
        parser = expat.ParserCreate(intern=None)
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = _refuse
        with archive.open(part) as file:
            feed(parser, iter(functools.partial(file.read, PART_LENGTH), b""))
        self._cells_left -= self._rows * self._columns

    def _begin_part(self) -> None:
        self._row = 0
        self._rows = 0
        self._columns = 0
        self._reference = ""  # the last that a cell in this row gave
        self._cells_since = 0  # without a reference of their own
        self._is_cell_empty = False
        self._inside = ""

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tags_left -= 1
        if self._tags_left < 0:
            raise UnreadableFileError(FileFault.TOO_MANY_PARTS)
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag == "c":
            if "r" in attributes:
                self._reference = attributes["r"]
                self._cells_since = 0
            else:
                self._cells_since += 1
            self._is_cell_empty = True
            self._inside = "reference" if attributes.get("t") == "s" else ""
        elif tag in ("v", "is") and self._is_cell_empty:
            self._fill_cell()
        elif tag == "row":
            self._row = int(attributes.get("r", self._row + 1))
            self._reference = ""
            self._cells_since = 0
        elif tag == "si":
            self._shared_lengths.append(0)
            self._inside = "shared text"
        elif tag == "sst" and int(attributes.get("uniqueCount") or 0) > MAX_CELLS:
            _refuse()  # calamine would set that much memory aside

    def _fill_cell(self) -> None:
        self._is_cell_empty = False
        self._filled_cells += 1
        self._tags_left += _TAGS_A_CELL
        letters = self._reference.rstrip(_DIGITS)
        row = int(self._reference[len(letters) :] or 0)
        if self._cells_since or not row:
            row = max(row, self._row)
        column = _column_number(letters) + self._cells_since
        if row > self._rows:
            self._rows = row
        if column > self._columns:
            self._columns = column
        if self._rows * self._columns > self._cells_left:
            _refuse()
        if self._filled_cells > MAX_FILLED_CELLS:
            raise UnreadableFileError(FileFault.TOO_MANY_CELLS, limit=MAX_FILLED_CELLS)

    def _text(self, text: str) -> None:
        length = len(text)
        if self._inside == "shared text":
            self._shared_lengths[-1] += length
        elif self._inside == "reference" and text.strip().isdecimal():
            length = self._shared_lengths[int(text)]
            self._inside = ""
        self._letters += length
        if self._letters > MAX_LETTERS:
            raise UnreadableFileError(FileFault.TOO_MANY_PARTS)


@functools.lru_cache(1024)
def _column_number(letters: str) -> int:
    """1 for A, and 27 for AA."""
    number = 0
    for letter in letters.replace("$", "")[:10].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _refuse(*declaration: object) -> None:
    raise UnreadableFileError(FileFault.WORKBOOK_TOO_LARGE)
