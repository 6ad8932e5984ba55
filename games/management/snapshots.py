"""Copying a SQLite database while it is in use."""

import itertools
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone
from django.utils.translation import gettext as _


def backup_path(occasion: str, folder: Path | None = None) -> Path:
    """A name that no backup has yet, by default in the data folder."""
    folder = folder or Path(settings.DATA_DIR, "backups")
    folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())


def snapshot(source: Path, target: Path) -> None:
    """The database as of one moment, in one checked file that appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)
            _copy(source, draft)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except sqlite3.Error as error:
        message = _("%(file)s cannot be copied as a SQLite database: %(reason)s.")
        raise CommandError(message % {"file": source, "reason": error}) from error
    except OSError as error:
        message = _("%(file)s cannot be written: %(reason)s.")
        raise CommandError(message % {"file": target, "reason": error.strerror}) from error


def read_only_uri(file: PurePath) -> str:
    """Not `as_uri`, which makes a host of a Windows network drive. SQLite refuses those."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    root = "" if path.startswith("/") else "/"
    return f"file://{root}{path}?mode=ro"


def _copy(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(read_only_uri(source.resolve()), uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
