import hashlib
from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache import caches
from django.utils import timezone, translation

from players.models import Log

Value = TypeVar("Value")


def derived(log: Log, *key: object, make: Callable[[], Value]) -> Value:
    """What `make` gives, kept until the log is written to, for this language and day."""
    return remembered(log.version, translation.get_language(), timezone.localdate(), key, make=make)


def remembered(*key: object, make: Callable[[], Value]) -> Value:
    """What `make` gives. The key holds all that it depends on, so no write expires it."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()
    value = caches["derived"].get(digest)
    if value is None:
        value = make()
        caches["derived"].set(digest, value)
    return cast(Value, value)
