"""Bringing the database up to date, one process at a time."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from games.management.snapshots import backup_path, snapshot
from jobs.full_disk import is_full_disk

_LOCK_KEY = int.from_bytes(b"stratego")
LONGEST_WAIT = 15 * 60  # seconds


def migrate_if_needed() -> None:
    with one_at_a_time():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            backup = backup_path("before-upgrade")
            snapshot(database_file(), backup)
            sys.stderr.write(_("The database is backed up in %(file)s.") % {"file": backup} + "\n")
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except Exception as error:
            # Above all a PostgreSQL user who does not own the database, and so cannot make tables.
            cause = error if isinstance(error, DatabaseError) else error.__context__
            if not isinstance(cause, DatabaseError):
                raise
            raise _unusable(cause) from error


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Waits for any other process that is here with this data folder or this database."""
    with (settings.DATA_DIR / "starting.lock").open("a") as file:
        _wait_for(lambda: locks.lock(file, locks.LOCK_EX | locks.LOCK_NB))
        _check_database()
        if connection.vendor == "sqlite":
            yield
            return
        # Outside the pool, so that the lock ends with the connection whatever happens.
        with connection.Database.connect(**connection.get_connection_params()) as holder:  # type: ignore[attr-defined]
            holder.autocommit = True
            lock = "SELECT pg_try_advisory_lock(%s)"
            _wait_for(lambda: holder.execute(lock, [_LOCK_KEY]).fetchone()[0])
            yield


def _wait_for(try_to_lock: Callable[[], bool]) -> None:
    deadline = time.monotonic() + LONGEST_WAIT
    while not try_to_lock():
        if time.monotonic() > deadline:
            raise CommandError(_("Another process is still upgrading or tidying this site."))
        time.sleep(0.05)


def _check_database() -> None:
    try:
        if connection.vendor == "sqlite":
            if not database_file().exists():
                # It holds sessions and password hashes, and SQLite would let every user read it.
                database_file().touch(mode=0o600)
            connection.introspection.table_names()
        else:  # the pool would say only that it had waited in vain
            with connection.wrap_database_errors:
                connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    except (DatabaseError, OSError) as error:
        raise _unusable(error) from error


def _unusable(error: Exception) -> CommandError:
    is_in_folder = connection.settings_dict["NAME"] == settings.SQLITE_FILE
    first_line = str(error).strip().partition("\n")[0]
    values = {
        "setting": "STRATEGO_DATA_DIR" if is_in_folder else "DATABASE_URL",
        "reason": _("The server’s disk is full.") if is_full_disk(error) else first_line,
    }
    return CommandError(_("The database in %(setting)s cannot be used: %(reason)s") % values)
