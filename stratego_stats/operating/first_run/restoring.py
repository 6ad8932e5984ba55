"""Restoring an uploaded backup into a new SQLite site, while that is being served."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, connections
from django.db.migrations.exceptions import InconsistentMigrationHistory
from django.utils.translation import gettext as _

from games.management.migrating import database_file
from jobs.full_disk import is_full_disk
from players.models import User
from stratego_stats.operating.backups import check_version
from stratego_stats.operating.first_run.following import take_over_the_site
from stratego_stats.operating.first_run.link import AlreadySetUpError, is_open
from stratego_stats.operating.models import SetupLink, SiteKey
from stratego_stats.operating.side_database import SIDE, upgraded

SQLITE_HEADER = b"SQLite format 3\0"
COPIES_WHILE_RECEIVING = 2  # in the temporary folder: the request, and the file out of it
COPIES_WHILE_RESTORING = 3  # in the data folder: the one that is checked, the journal, the site
SPARE_BYTES = 20_000_000
PAGES_A_STEP = 16  # fewer than any backup has, so that the first step is never the last


class RefusedBackupError(Exception):
    """Says why, to whoever brought the file. The site is as it was."""


def most_backup_bytes() -> int:
    """The largest backup for which the disks have room."""
    data = settings.DATA_DIR
    temporary = Path(tempfile.gettempdir())
    if data.stat().st_dev == temporary.stat().st_dev:
        return _room_in(data) // (COPIES_WHILE_RECEIVING + COPIES_WHILE_RESTORING)
    return min(
        _room_in(temporary) // COPIES_WHILE_RECEIVING, _room_in(data) // COPIES_WHILE_RESTORING
    )


def no_room() -> str:
    return _("The server’s disk has too little room for that backup. Make room, and try again.")


def restore_upload(*, token: str, name: str, size: int, chunks: Iterable[bytes]) -> None:
    if size * COPIES_WHILE_RESTORING > _room_in(settings.DATA_DIR):
        raise RefusedBackupError(no_room())
    try:
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            copy = Path(folder) / "upload.sqlite3"
            with copy.open("wb") as file:
                file.writelines(chunks)
            _prepare(copy, name)
            _replace_the_site(copy, token)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        if is_full_disk(error):
            raise RefusedBackupError(no_room()) from error
        raise
    take_over_the_site()


def _room_in(folder: Path) -> int:
    return max(shutil.disk_usage(folder).free - SPARE_BYTES, 0)


def _prepare(copy: Path, name: str) -> None:
    """Checks the copy, and makes it what this version of the site would have stored."""
    with copy.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            message = _(
                "%(file)s is no backup of Stratego Stats. A backup’s name ends in .sqlite3."
            )
            raise RefusedBackupError(message % {"file": name})
    page_size = _page_size_of_the_site()
    key = SiteKey.current()
    try:
        _check_and_fit(copy, page_size)
        check_version(copy, name)
        with upgraded(copy):
            for model in apps.get_models():  # fails if a table or a column is missing
                list(model._base_manager.using(SIDE).values_list()[:1])
            if not User.objects.using(SIDE).exists():
                message = _("%(file)s has no accounts, so there is nothing to restore.")
                raise RefusedBackupError(message % {"file": name})
            connections[SIDE].check_constraints()
            with connections[SIDE].cursor() as cursor:
                cursor.execute("DELETE FROM cache")  # its entries are pickles, which can run code
            SetupLink.objects.using(SIDE).all().delete()
            if (
                not SiteKey.objects.using(SIDE)
                .get_or_create(pk=1, defaults={"value": key})[0]
                .value
            ):
                raise DatabaseError("The secret key is empty.")
    except CommandError as error:
        raise RefusedBackupError(str(error)) from error
    except (sqlite3.Error, DatabaseError, InconsistentMigrationHistory) as error:
        if is_full_disk(error):
            raise
        message = _("%(file)s is damaged or incomplete. Download it again, or take an older one.")
        raise RefusedBackupError(message % {"file": name}) from error


def _page_size_of_the_site() -> int:
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA page_size").fetchone()[0])


def _check_and_fit(copy: Path, page_size: int) -> None:
    with closing(sqlite3.connect(copy)) as database:
        database.execute("PRAGMA journal_mode=DELETE")
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        _drop_triggers_and_views(database)
        # A database that is in use takes only pages of its own size.
        if database.execute("PRAGMA page_size").fetchone() != (page_size,):
            database.executescript(f"PRAGMA page_size={page_size}; VACUUM")


def _drop_triggers_and_views(database: sqlite3.Connection) -> None:
    """The site makes none, and one from elsewhere could change accounts behind its back."""
    query = "SELECT type, name FROM sqlite_master WHERE lower(type) IN ('trigger', 'view')"
    for kind, name in database.execute(f"{query} ORDER BY lower(type)").fetchall():
        escaped = name.replace('"', '""')
        database.execute(f'DROP {kind} "{escaped}"')


def _replace_the_site(copy: Path, token: str) -> None:
    """In one transaction, which SQLite begins at the first step and rolls back on an error.

    The site is checked for accounts after that step. Nobody can sign up from then on, and other
    connections still read the site as it was, so no account can be overwritten.
    """
    deadline = time.monotonic() + settings.LOCK_SECONDS
    is_checked = False

    def after_a_step(status: int, remaining: int, total: int) -> None:
        nonlocal is_checked
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            if time.monotonic() > deadline:
                raise RefusedBackupError(_("The site is busy. Try again in a minute."))
        elif not is_checked:
            if not is_open(token):
                raise AlreadySetUpError
            is_checked = True

    with (
        closing(sqlite3.connect(copy)) as backup,
        closing(sqlite3.connect(database_file())) as site,
    ):
        backup.backup(site, pages=PAGES_A_STEP, progress=after_a_step)
        with suppress(sqlite3.Error):  # it only gives the journal's room back
            site.execute("PRAGMA wal_checkpoint(TRUNCATE)")
