"""A ZIP as the game files in it."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from games.formats.csv_text import SEPARATORS
from games.formats.entries import MAX_FILE_BYTES, FileFault, UnreadableFileError, check_size
from games.formats.readers import HEAD_BYTES, head_of, is_web_page, reader_for
from games.formats.zip_files import SAFE_METHODS, Kind, is_zip, kind_of, open_zip

MAX_UNPACKED_BYTES = MAX_FILE_BYTES

# Files that are meant to hold games, and so are refused aloud if they cannot be read.
_GAME_SUFFIXES = {
    ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers", ".json", ".bgsplay",
    ".xml",
}  # fmt: skip
_OTHER_SUFFIXES = {".md", ".rtf", ".pdf", ".svg", ".ini", ".css", ".js", ".py", ".dtd", ".xsd"}
_ABOUT_THE_ARCHIVE = re.compile(r"read.?me|lees.?mij|lies.?mich|licen[cs]e|copying", re.I)
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19]")
_IS_ENCRYPTED = 0x1


def is_archive(data: bytes) -> bool:
    """Whether it is a ZIP of files, and not a workbook or a document that is stored as one."""
    return is_zip(data) and kind_of(data) is Kind.ARCHIVE


def members(data: bytes, passed_over: list[str] | None = None) -> Iterator[tuple[str, bytes]]:
    """Each game file with its path in the ZIP, game-2 before game-10.

    The other files' paths are added to `passed_over`. UnreadableFileError refuses the whole ZIP,
    and may come after some members.
    """
    check_size(data, MAX_FILE_BYTES)
    has_game_files = False
    unpacked_bytes = 0
    with _opened(data) as archive:
        for member in _listed(archive):
            content = _unpacked(archive, member)
            unpacked_bytes += _size_when_read(content)
            _check_unpacked_size(unpacked_bytes)
            if is_archive(content):
                raise UnreadableFileError(FileFault.ZIP_IN_A_ZIP, text=member.filename)
            if _is_game_file(_path(member), content):
                has_game_files = True
                yield str(_path(member)), content
            elif passed_over is not None:
                passed_over.append(str(_path(member)))
    if not has_game_files:
        raise UnreadableFileError(FileFault.NO_GAME_FILES)


def _opened(data: bytes) -> zipfile.ZipFile:
    try:
        return open_zip(data)
    except UnreadableFileError:
        raise
    except Exception as error:  # a damaged archive fails in a dozen ways
        raise UnreadableFileError(FileFault.BROKEN_ZIP) from error


def _listed(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The members to unpack, once all that the ZIP's directory can show is found in order."""
    listed = [member for member in archive.infolist() if not _is_clutter(member)]
    _check_unpacked_size(sum(member.file_size for member in listed))
    for member in listed:
        if member.flag_bits & _IS_ENCRYPTED:
            raise UnreadableFileError(FileFault.ENCRYPTED_MEMBER, text=member.filename)
        if _path(member).suffix.lower() == ".zip":
            raise UnreadableFileError(FileFault.ZIP_IN_A_ZIP, text=member.filename)
        if member.compress_type not in SAFE_METHODS:
            raise UnreadableFileError(FileFault.BROKEN_MEMBER, text=member.filename)
    return sorted(listed, key=_natural_order)


def _check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        megabytes = MAX_UNPACKED_BYTES // 1_000_000
        raise UnreadableFileError(FileFault.ZIP_TOO_LARGE, megabytes=megabytes)


def _size_when_read(content: bytes) -> int:
    """A workbook is packed in its turn."""
    with suppress(Exception):  # whatever is wrong with it, its reader will say
        if is_zip(content) and kind_of(content) is Kind.WORKBOOK:
            with open_zip(content) as workbook:
                return sum(part.file_size for part in workbook.infolist())
    return len(content)


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))  # as some Windows programs write it


def _is_clutter(member: zipfile.ZipInfo) -> bool:
    """Folders, and what an operating system or Excel keeps beside people's files."""
    path = _path(member)
    is_folder = member.filename.endswith(("/", "\\")) or not path.name
    return is_folder or "__MACOSX" in path.parts or path.name.startswith((".", "~$"))


def _natural_order(member: zipfile.ZipInfo) -> tuple[str, str]:
    name = str(_path(member))
    padded = re.sub(r"\d+", lambda number: number.group().zfill(12), name[:300].casefold())
    return padded, name


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            # No more is unpacked than the directory says. If that was a lie, the checksum fails.
            return file.read(member.file_size + 1)
    except Exception as error:
        raise UnreadableFileError(FileFault.BROKEN_MEMBER, text=member.filename) from error


def _is_game_file(path: PurePosixPath, content: bytes) -> bool:
    suffix = path.suffix.lower()
    if not content or suffix in _OTHER_SUFFIXES or _ABOUT_THE_ARCHIVE.fullmatch(path.stem):
        return False
    if suffix in _GAME_SUFFIXES:
        return True
    if is_zip(content):
        return kind_of(content) is not Kind.DOCUMENT
    head = head_of(content)
    if is_web_page(head) or _CONTROL_CHARACTER.search(head):
        return False
    return reader_for(head) is not None or _is_table(head, is_whole=len(content) <= HEAD_BYTES)


def _is_table(head: str, *, is_whole: bool) -> bool:
    """Whether most lines have one separator equally often, as prose does not."""
    lines = [line for line in head.splitlines() if line.strip()]
    whole_lines = lines if is_whole else lines[:-1]
    for separator in SEPARATORS:
        counts = [line.count(separator) for line in whole_lines if separator in line]
        alike = max(map(counts.count, counts), default=0)
        if alike > 1 and alike >= len(whole_lines) / 2:
            return True
    return False
