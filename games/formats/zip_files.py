"""What a ZIP file is: workbooks, other office documents and plain archives all begin alike."""

import io
import re
import zipfile
from enum import Enum, auto

from games.formats.entries import FileFault, UnreadableFileError

MAX_MEMBERS = 5_000
DIRECTORY_ENTRY = b"PK\x01\x02"
# zipfile unpacks the other methods without a bound on the memory that one read takes.
SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second begins a ZIP without members
_FIRST_NAME_OF_A_WORKBOOK = re.compile(rb"\[Content_Types\]\.xml|_rels/|docProps/|xl/")
_FIRST_NAME_AT = 30


class Kind(Enum):
    ARCHIVE = auto()
    WORKBOOK = auto()
    OTHER_SPREADSHEET = auto()
    DOCUMENT = auto()


def is_zip(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def open_zip(data: bytes) -> zipfile.ZipFile:
    # Counted in the bytes: the ZIP's own count may lie, and opening it lists every member.
    if data.count(DIRECTORY_ENTRY) > MAX_MEMBERS:
        raise UnreadableFileError(FileFault.TOO_MANY_MEMBERS, limit=MAX_MEMBERS)
    return zipfile.ZipFile(io.BytesIO(data))


def kind_of(data: bytes) -> Kind:
    try:
        with open_zip(data) as archive:
            names = set(archive.namelist())
    except Exception:  # a damaged ZIP fails in a dozen ways; its reader will say so
        is_workbook = _FIRST_NAME_OF_A_WORKBOOK.match(data, _FIRST_NAME_AT)
        return Kind.WORKBOOK if is_workbook else Kind.ARCHIVE
    if "xl/workbook.xml" in names:
        return Kind.WORKBOOK
    if names & {"xl/workbook.bin", "Index/Document.iwa"}:  # XLSB, and Apple's Numbers
        return Kind.OTHER_SPREADSHEET
    if names >= {"mimetype", "content.xml"}:  # OpenDocument, which begins by naming its type
        return Kind.OTHER_SPREADSHEET if b".spreadsheet" in data[:200] else Kind.DOCUMENT
    return Kind.DOCUMENT if "[Content_Types].xml" in names else Kind.ARCHIVE
