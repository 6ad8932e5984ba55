"""Which reader a file needs, told by its content."""

import re
from collections.abc import Callable

from games.formats import bgg, gravon, json_files, ucc
from games.formats.entries import (
    MAX_FILE_BYTES,
    FileFault,
    Options,
    Reading,
    UnreadableFileError,
    check_size,
)
from games.formats.sheet import read_sheet
from games.formats.zip_files import Kind, is_zip, kind_of

Reader = Callable[[bytes, Options], Reading]

HEAD_BYTES = 2000

# To add a format: a test of a file's first characters, and its reader.
READERS: list[tuple[Callable[[str], bool], Reader]] = [
    (ucc.recognises, ucc.read),
    (json_files.recognises, json_files.read),
    (bgg.recognises, bgg.read),
    (gravon.recognises, gravon.read),
]

_HTML = re.compile(r"<(!doctype\s+html|html|head|body|meta|table|script|title)[\s>/]", re.I)
_XML_RECORD = re.compile(r"<(plays|stratego)[\s>]")
_WEB_ARCHIVE = re.compile(r"From: <Saved by |MIME-Version:|bplist00.*WebMainResource", re.S)
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"  # XLS and DOC, and any workbook with a password
_NOT_READ = {
    Kind.ARCHIVE: FileFault.IS_A_ZIP,
    Kind.OTHER_SPREADSHEET: FileFault.OTHER_SPREADSHEET,
    Kind.DOCUMENT: FileFault.DOCUMENT,
}


def read_file(data: bytes, options: Options) -> Reading:
    """One file's games. A ZIP of several is first taken apart by `archives.members`."""
    check_size(data, MAX_FILE_BYTES)
    head = head_of(data)
    if fault := _why_not_read(data, head):
        raise UnreadableFileError(fault)
    reader = reader_for(head) or read_sheet
    return reader(data, options)


def head_of(data: bytes) -> str:
    """Whatever the encoding, what a format is known by is ASCII."""
    return data[:HEAD_BYTES].replace(b"\0", b"").decode("ascii", "ignore").lstrip()


def reader_for(head: str) -> Reader | None:
    """None for a sheet, which may begin with anything."""
    return next((read for recognises, read in READERS if recognises(head)), None)


def is_web_page(head: str) -> bool:
    if _WEB_ARCHIVE.match(head):
        return True
    return head.startswith("<") and bool(_HTML.search(head)) and not _XML_RECORD.search(head)


def _why_not_read(data: bytes, head: str) -> FileFault | None:
    if is_zip(data):
        return _NOT_READ.get(kind_of(data))
    if data.startswith(_OLD_OFFICE_FILE):
        return FileFault.OTHER_SPREADSHEET
    if data.startswith((b"%PDF-", b"{\\rtf")):
        return FileFault.DOCUMENT
    return FileFault.WEB_PAGE if is_web_page(head) else None
