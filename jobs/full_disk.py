"""Telling a full disk from other faults."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg.errors

# A quota or a limit on a file's size is a full disk too. SQLite reports those as failed writes.
_OF_THE_SYSTEM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OF_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_NO_ROOM_IN_TMP = "No usable temporary directory"  # tempfile tried to write in each


def is_full_disk(error: BaseException | None) -> bool:
    """Also if a library has wrapped the fault in an error of its own."""
    if error is None:
        return False
    return (
        isinstance(error, psycopg.errors.DiskFull)
        or getattr(error, "sqlite_errorcode", None) in _OF_SQLITE
        or getattr(error, "errno", None) in _OF_THE_SYSTEM
        or (isinstance(error, FileNotFoundError) and _NO_ROOM_IN_TMP in str(error))
        or is_full_disk(error.__cause__ or error.__context__)
    )


@contextmanager
def unless_the_disk_is_full() -> Iterator[None]:
    """For bookkeeping that must not keep anyone from reading. Not inside a transaction."""
    try:
        yield
    except Exception as error:
        if not is_full_disk(error):
            raise
