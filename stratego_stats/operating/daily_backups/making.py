"""Making one backup, and removing old ones. It needs no connection of Django's."""

import errno
import hashlib
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.core.files import locks
from django.utils import timezone

from games.management.migrating import database_file
from games.management.snapshots import backup_path, snapshot
from stratego_stats.operating.backups import contents
from stratego_stats.operating.daily_backups.record import (
    Backup,
    backups_of,
    folder,
    latest_of,
    read_record,
    write_record,
)
from stratego_stats.operating.daily_backups.retention import NEWEST, times_to_keep

JOB_KIND = "backup"
LEAST_ROOM_LEFT = 100_000_000  # bytes


def back_up(*, site: str, asked_at: datetime) -> Backup:
    """A backup that has all that the site held at `asked_at`. Another process may just make it."""
    with _drafts_folder() as drafts:
        latest = latest_of(site)
        if latest and latest.made_at >= asked_at:
            return latest
        _make_room(site)
        backup = _make(site, drafts / "draft")
        earlier = [other for other in backups_of(site) if other.made_at <= backup.made_at]
        kept = times_to_keep([other.made_at for other in earlier])
        for other in earlier:
            if other.made_at not in kept:
                _remove(other)
        return backup


def room_lacking() -> int:
    """How many more bytes the disk needs, to take a backup and leave the site room to grow."""
    parts = (database_file(), Path(f"{database_file()}-wal"))
    size = sum(part.stat().st_size for part in parts if part.exists())
    free = shutil.disk_usage(folder() if folder().is_dir() else folder().parent).free
    return max(0, size + max(size, LEAST_ROOM_LEFT) - free)


@contextmanager
def _drafts_folder() -> Iterator[Path]:
    """For one process at a time. What a killed one left in it goes first."""
    folder().mkdir(mode=0o700, exist_ok=True)
    drafts = folder() / ".unfinished"
    with (folder().parent / "backup.lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        shutil.rmtree(drafts, ignore_errors=True)
        drafts.mkdir(mode=0o700)
        try:
            yield drafts
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def _make_room(site: str) -> None:
    """The oldest backups give way to a new one, but only if that is enough."""
    spare = backups_of(site)[NEWEST:]
    if room_lacking() <= sum(backup.size for backup in spare):
        while spare and room_lacking():
            _remove(spare.pop())
    if room_lacking():
        raise OSError(errno.ENOSPC, "A backup would leave too little room on the disk")


def _make(site: str, draft: Path) -> Backup:
    made_at = timezone.now()
    snapshot(database_file(), draft)
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        # Or the site that is restored from it would seem to be in the middle of a backup.
        copy.execute("DELETE FROM jobs_job WHERE kind = ?", [JOB_KIND])
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
    counts = contents(draft)
    if not counts["accounts"]:
        raise sqlite3.DatabaseError("The copy has no accounts.")
    backup = Backup(
        name=backup_path("automatic").name,
        site=site,
        made_at=made_at,
        size=draft.stat().st_size,
        sha256=_sha256(draft),
        accounts=counts["accounts"],
        games=counts["games"],
    )
    # The record first: an entry without a file is ignored, but a file without one stays for ever.
    write_record([*read_record(), backup])
    draft.replace(backup.path)
    return backup


def _remove(backup: Backup) -> None:
    """A file that someone has put in its place is only struck from the record."""
    with suppress(PermissionError):  # Windows, during a download. The next backup tries again.
        if _sha256(backup.path) == backup.sha256:
            backup.path.unlink()
        write_record([other for other in read_record() if other != backup])


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
