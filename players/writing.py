"""The one way to change a log."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.http import Http404

from players.models import Log

# The new version of each log that the present transaction has locked.
_locked: ContextVar[Mapping[int, uuid.UUID] | None] = ContextVar("locked", default=None)


class DeletedMeanwhileError(Log.DoesNotExist, Http404):
    """It went while this write waited for the lock. The answer is what a later one would get."""


@contextmanager
def writing(*logs: Log) -> Iterator[None]:
    """One transaction, a lock on the log, and one step of its version, which expires its caches.

    What joins or parts two logs names both. They are locked in the order of their keys, and no
    other log may be locked inside, so two writers never wait for each other in a circle.
    """
    if locked := _locked.get():
        for log in logs:
            if log.pk not in locked:
                raise RuntimeError("Finish writing one log before you begin with another.")
            log.version = locked[log.pk]
        yield
        return

    with transaction.atomic():
        versions = {log.pk: uuid.uuid4() for log in logs}
        for key in sorted(versions):
            # The database keeps an updated row locked until the transaction ends.
            if not Log.objects.filter(pk=key).update(version=versions[key]):
                raise DeletedMeanwhileError
        for log in logs:
            log.version = versions[log.pk]
        token = _locked.set(versions)
        try:
            yield
        finally:
            _locked.reset(token)


@contextmanager
def in_any_order() -> Iterator[None]:
    """For the code of other programs, which 0.2.0 let write a second log inside the first."""
    token = _locked.set(None)
    try:
        yield
    finally:
        _locked.reset(token)
