"""Django's database cache, which would hide a full disk."""

import errno
from collections.abc import Callable
from typing import Any

from django.core.cache.backends import db
from django.db import DatabaseError, connection, transaction

from jobs.full_disk import is_full_disk


class DatabaseCache(db.DatabaseCache):
    def _base_set(self, *args: Any, **kwargs: Any) -> Any:
        """Django passes over a failed write, and allauth then says "too many attempts".

        SQLite fails at the commit, which this moves out of Django's reach. PostgreSQL fails at
        the statement.
        """
        with transaction.atomic(), connection.execute_wrapper(_raise_if_full):
            return super()._base_set(*args, **kwargs)  # type: ignore[misc]


def _raise_if_full(execute: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return execute(*arguments)
    except DatabaseError as error:
        if is_full_disk(error):
            raise OSError(errno.ENOSPC, "The database's disk is full") from error
        raise
