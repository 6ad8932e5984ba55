"""Much work in short transactions."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet

ROWS_A_STEP = 500

Item = TypeVar("Item")


def in_batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def batches_of(rows: QuerySet[Any], size: int = ROWS_A_STEP) -> Iterator[QuerySet[Any]]:
    """The rows that there are now, some at a time.

    Their keys are read once. Searching again for each batch would take quadratic time.
    """
    keys = sorted(rows.values_list("pk", flat=True))
    for batch in in_batches(keys, size):
        yield rows.model._default_manager.filter(pk__in=batch)
