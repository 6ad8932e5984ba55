"""Many events in short transactions, with each event whole in one of them."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from jobs.batches import ROWS_A_STEP

Item = TypeVar("Item")

_TABLES_LIKE_AN_EVENT = 20  # the event's own queries take about as long as so many tables


def batches_of_events(
    events: Iterable[Item], tables: Callable[[Item], int]
) -> Iterator[list[Item]]:
    batch = []
    size = 0
    for event in events:
        batch.append(event)
        size += _TABLES_LIKE_AN_EVENT + tables(event)
        if size >= ROWS_A_STEP:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch
