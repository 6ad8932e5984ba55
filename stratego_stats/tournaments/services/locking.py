from collections.abc import Iterator
from contextlib import contextmanager

from players.writing import writing
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.state import EventState, read_event


class RefusedError(Exception):
    """Its text tells the organiser what stands in the way. Nothing has been written."""


@contextmanager
def changing(event: Event) -> Iterator[EventState]:
    """The event as it stands while its club's log is locked."""
    with writing(log := event.log):
        event.refresh_from_db()
        event.log = log
        yield read_event(event)
