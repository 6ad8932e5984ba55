from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from players.writing import DeletedMeanwhileError, writing
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.state import EventState, read_event


class RefusedError(Exception):
    """Its text tells the organiser what stands in the way. Nothing has been written."""


class OutOfDateError(RefusedError):
    """The page named a round, a table or a player that is no longer there."""

    def __init__(self) -> None:
        super().__init__(_("This page was out of date. Nothing has changed."))


@contextmanager
def changing(event: Event) -> Iterator[EventState]:
    """The event as it stands while its club's log is locked."""
    with writing(log := event.log):
        try:
            event.refresh_from_db()
        except Event.DoesNotExist:
            raise DeletedMeanwhileError from None
        event.log = log
        yield read_event(event)
