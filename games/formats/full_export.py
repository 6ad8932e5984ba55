"""The full export: a ZIP of the JSON export, the photos and the faces.

It can be far larger than any other file, so it is written and read one member at a time.
"""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import IO, Any, Self

from games.formats.entries import MAX_FILE_BYTES, FileFault, UnreadableFileError
from games.formats.zip_files import DIRECTORY_ENTRY, SAFE_METHODS, is_zip

VERSION = 1
GAMES = "games.json"
PICTURES = "pictures.json"
MAX_MEMBERS = 100_000

_MAX_LIST_BYTES = 20_000_000
_BYTES_A_PART = 32 * 1024  # of what is sent, so that little waits in memory for a slow reader
_BYTES_A_READ = 1024 * 1024


@dataclass(frozen=True)
class PhotoEntry:
    game: str  # its id in the JSON export
    file: str


@dataclass(frozen=True)
class FaceEntry:
    name: str
    me: bool
    colour: str
    emblem: str = ""
    file: str = ""


Entry = PhotoEntry | FaceEntry


def write_full_export(
    games: Iterable[bytes],
    pictures: Iterable[tuple[Entry, bytes | None]],
    now: datetime,
) -> Iterator[bytes]:
    """`games` is the JSON export, in parts."""
    pipe = _Pipe()
    listed: dict[str, list[dict[str, Any]]] = {"photos": [], "faces": []}
    with zipfile.ZipFile(pipe, "w") as archive:  # type: ignore[call-overload]
        with archive.open(_member(GAMES, now), "w") as file:
            for part in games:
                file.write(part)
                yield from pipe.drain()
        for entry, jpeg in pictures:
            listed["photos" if isinstance(entry, PhotoEntry) else "faces"].append(asdict(entry))
            if jpeg is not None:
                archive.writestr(_member(entry.file, now), jpeg, compresslevel=0)
                yield from pipe.drain()
        text = json.dumps({"version": VERSION, **listed}, ensure_ascii=False, indent=1)
        archive.writestr(_member(PICTURES, now), text)
    yield from pipe.drain()


class FullExport:
    """Its methods raise UnreadableFileError."""

    def __init__(self, archive: zipfile.ZipFile, folder: PurePosixPath) -> None:
        self._archive = archive
        self._folder = folder

    @classmethod
    def open(cls, file: IO[bytes]) -> Self | None:
        """None for any other file. It may have been unpacked, and packed again with its folder."""
        archive = _as_zip(file)
        file.seek(0)
        if archive is None:
            return None
        names = set(archive.namelist())
        for name in sorted(names):
            path = PurePosixPath(name)
            if path.name == PICTURES and str(path.with_name(GAMES)) in names:
                return cls(archive, path.parent)
        return None

    def games(self) -> bytes:
        return self.read(GAMES, MAX_FILE_BYTES)

    def entries(self) -> list[Entry]:
        try:
            listed = json.loads(self.read(PICTURES, _MAX_LIST_BYTES))
            if listed["version"] != VERSION:
                raise UnreadableFileError(FileFault.OTHER_VERSION, text=str(listed["version"])[:20])
            entries: list[Entry] = [_photo_entry(item) for item in listed["photos"]]
            entries += [_face_entry(item) for item in listed["faces"]]
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise UnreadableFileError(FileFault.BROKEN_MEMBER, text=PICTURES) from error
        if len(entries) > MAX_MEMBERS:
            raise UnreadableFileError(FileFault.TOO_MANY_MEMBERS, limit=MAX_MEMBERS)
        return entries

    def has(self, name: str) -> bool:
        """Someone may have taken a photo out on purpose."""
        return str(self._folder / name) in self._archive.NameToInfo

    def read(self, name: str, most_bytes: int) -> bytes:
        """One byte past the limit is enough for a reader to refuse it."""
        try:
            member = self._archive.getinfo(str(self._folder / name))
            if member.compress_type not in SAFE_METHODS:
                raise NotImplementedError
            with self._archive.open(member) as file:
                return file.read(most_bytes + 1)
        except Exception as error:  # a damaged archive fails in a dozen ways
            raise UnreadableFileError(FileFault.BROKEN_MEMBER, text=name[:200]) from error


class _Pipe:
    """A file that cannot seek, which makes zipfile write each byte once and in order."""

    def __init__(self) -> None:
        self._written = io.BytesIO()

    def write(self, data: bytes) -> int:
        return self._written.write(data)

    def flush(self) -> None:
        pass

    def drain(self) -> Iterator[bytes]:
        written = self._written
        self._written = io.BytesIO()
        written.seek(0)
        while part := written.read(_BYTES_A_PART):
            yield part


def _member(name: str, now: datetime) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name, now.timetuple()[:6])
    # Photos too, since some programs cannot read a stored member whose size comes after it.
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16
    return member


def _as_zip(file: IO[bytes]) -> zipfile.ZipFile | None:
    if not is_zip(file.read(4)):
        return None
    # Counted first, since opening a ZIP lists all its members in memory.
    members = 0
    while part := file.read(_BYTES_A_READ):
        members += part.count(DIRECTORY_ENTRY)
    if members > MAX_MEMBERS:
        return None
    try:
        return zipfile.ZipFile(file)
    except Exception:  # the reader of ordinary ZIPs says what is wrong with it
        return None


def _photo_entry(item: Any) -> PhotoEntry:
    return PhotoEntry(game=_text(item["game"]).casefold(), file=_text(item["file"]))


def _face_entry(item: Any) -> FaceEntry:
    return FaceEntry(
        name=_text(item["name"]),
        me=item["me"] is True,
        colour=_text(item["colour"]),
        emblem=_text(item["emblem"]),
        file=_text(item["file"]),
    )


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value) > 300 or "\0" in value:
        raise TypeError(value)
    return value.encode().decode()  # raises on half of an emoji, which no database stores
