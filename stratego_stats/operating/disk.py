import tempfile
from pathlib import Path

from django.db import connection

from games.management.migrating import database_file
from jobs.full_disk import is_full_disk

_ROOM_FOR_A_SAVE = 256 * 1024


def has_room() -> bool:
    """Whether SQLite's journal can grow. PostgreSQL's disk cannot be seen from here.

    It is tried, since the free space says nothing of quotas or of a limit on a file's size.
    """
    if connection.vendor != "sqlite":
        return True
    journal = Path(f"{database_file()}-wal")
    try:
        with tempfile.TemporaryFile(dir=journal.parent) as trial:
            trial.seek(journal.stat().st_size if journal.exists() else 0)
            trial.write(bytes(_ROOM_FOR_A_SAVE))
    except OSError as error:
        return not is_full_disk(error)
    return True
