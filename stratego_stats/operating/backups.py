"""Opening a backup, to look at it before anything is replaced."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from games.management.snapshots import snapshot


def require_sqlite() -> None:
    if connection.vendor != "sqlite":
        raise CommandError(
            _("DATABASE_URL names a PostgreSQL database. Use pg_dump and pg_restore for that.")
        )


@contextmanager
def checked_copy(backup: Path) -> Iterator[Path]:
    """A copy to use up, of a sound database that this version of the site can open."""
    if not backup.is_file():
        raise CommandError(_("There is no file %(file)s.") % {"file": backup})
    backup.open("rb").close()  # SQLite would report a lack of permission as damage
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / "copy.sqlite3"
        snapshot(backup, copy)
        check_version(copy, str(backup))
        yield copy


def check_version(file: Path, name: str) -> None:
    applied = set(_rows(file, "SELECT app, name FROM django_migrations"))
    if ("games", "0001_initial") not in applied:
        raise CommandError(_("%(file)s is no backup of Stratego Stats.") % {"file": name})
    known = MigrationLoader(None).disk_migrations
    if any(migration not in known for migration in applied):
        message = _("%(file)s is from a newer version of Stratego Stats. Upgrade first.")
        raise CommandError(message % {"file": name})


def contents(file: Path) -> dict[str, int]:
    queries = {
        "accounts": "SELECT count(*) FROM players_user",
        "games": "SELECT count(*) FROM games_game WHERE deleted_at IS NULL AND NOT is_staged",
    }
    return {name: sum(int(n) for (n,) in _rows(file, query)) for name, query in queries.items()}


def described(file: Path) -> str:
    return _("accounts: %(accounts)d, games: %(games)d") % contents(file)


def _rows(file: Path, query: str) -> list[tuple[str, ...]]:
    with closing(sqlite3.connect(file)) as database:
        try:
            return database.execute(query).fetchall()
        except sqlite3.OperationalError as error:
            if "no such table" in str(error):
                return []
            raise
