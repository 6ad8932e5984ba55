"""How much memory a workbook would take, found out before it is read."""

import io
import re
import zipfile
from xml.parsers import expat

from games.formats.entries import FileFault, UnreadableFileError

MAX_UNPACKED_BYTES = 150_000_000
MAX_CELLS = 5_000_000
_REFERENCE = re.compile(r"([A-Z]*)(\d*)")


def check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")  # raises for a workbook that is not XLSX
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UnreadableFileError(FileFault.WORKBOOK_TOO_LARGE)
        shared: list[int] = []
        for name in sorted(archive.namelist(), key=lambda n: "sharedstrings" not in n.lower()):
            if name.lower().endswith(".xml"):
                with archive.open(name) as part:
                    _Gauge(shared).parser.ParseFile(part)


class _Gauge:
    """A tab is read as a full rectangle, with a copy of a shared text in each cell that has it."""

    def __init__(self, shared_lengths: list[int]) -> None:
        self._shared = shared_lengths
        self._row = self._column = self._rows = self._columns = self._letters = 0
        self._inside = ""
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.CharacterDataHandler = self._text
        self.parser.StartDoctypeDeclHandler = self._refuse

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "si":
            self._shared.append(0)
            self._inside = "shared text"
        elif tag == "row":
            self._row = int(attributes.get("r", self._row + 1))
            self._column = 0
        elif tag == "c":
            self._cell(attributes.get("r", ""))
            self._inside = "reference" if attributes.get("t") == "s" else ""

    def _cell(self, reference: str) -> None:
        letters, digits = _REFERENCE.findall(reference[:20].upper())[0]
        named = sum(26**n * (ord(letter) - 64) for n, letter in enumerate(reversed(letters)))
        self._column = named or self._column + 1
        self._columns = max(self._columns, self._column)
        self._rows = max(self._rows, int(digits or self._row))
        if self._rows * self._columns > MAX_CELLS:
            self._refuse()

    def _text(self, text: str) -> None:
        if self._inside == "shared text":
            self._shared[-1] += len(text)
        elif self._inside == "reference" and text.strip().isdecimal():
            self._letters += self._shared[int(text)]
            self._inside = ""
            if self._letters > MAX_UNPACKED_BYTES:
                self._refuse()

    def _refuse(self, *declaration: object) -> None:
        raise UnreadableFileError(FileFault.WORKBOOK_TOO_LARGE)
