"""Waiting for SQLite's one write lock, without leaving it idle.

SQLite has no queue. A writer that finds the lock taken sleeps, and ever longer, up to 100 ms at a
time. Under load the lock is then mostly free while everyone sleeps. So each wait is kept to
SQLite's first, short sleeps, and is repeated.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

_MILLISECONDS_A_WAIT = 8


def wait_in_short_sleeps(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.execute(f"PRAGMA busy_timeout = {_MILLISECONDS_A_WAIT}")
        if _retry_while_locked not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, _retry_while_locked)


def _retry_while_locked(execute: Callable[..., Any], *arguments: Any) -> Any:
    """A statement that did not get the lock has done nothing, so it can be given again."""
    deadline = time.monotonic() + settings.LOCK_SECONDS
    while True:
        try:
            return execute(*arguments)
        except OperationalError as error:
            code = getattr(error.__cause__, "sqlite_errorcode", 0)
            is_locked = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
            if not is_locked or time.monotonic() > deadline:
                raise
