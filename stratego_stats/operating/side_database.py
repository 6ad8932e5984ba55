from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper

SIDE = "side"


@contextmanager
def upgraded(file: Path) -> Iterator[None]:
    """Migrates the SQLite file, and opens it as the database `SIDE` for this thread alone."""
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    connections[SIDE] = DatabaseWrapper(connection.settings_dict | sqlite, SIDE)
    try:
        call_command("migrate", database=SIDE, interactive=False, verbosity=0)
        yield
    finally:
        connections[SIDE].close()
        del connections[SIDE]
