"""Starting, pausing and resetting a round's clock. Doing one of them twice changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from stratego_stats.tournaments.clock import Clock, clock_of
from stratego_stats.tournaments.models import Event, Round
from stratego_stats.tournaments.services.locking import OutOfDateError, changing


def start_clock(*, event: Event, number: int) -> None:
    """It goes on from where it was paused."""
    with _setting(event, number) as (paired, clock):
        if not clock.is_running:
            paired.ends_at = timezone.now() + clock.left
            paired.time_left = None


def pause_clock(*, event: Event, number: int) -> None:
    with _setting(event, number) as (paired, clock):
        if clock.is_running:
            paired.ends_at = None
            paired.time_left = clock.left


def reset_clock(*, event: Event, number: int) -> None:
    with _setting(event, number) as (paired, _clock):
        paired.ends_at = None
        paired.time_left = None


@contextmanager
def _setting(event: Event, number: int) -> Iterator[tuple[Round, Clock]]:
    with changing(event) as state:
        paired = next((paired for paired in state.rounds if paired.number == number), None)
        clock = clock_of(event, paired) if paired else None
        if paired is None or clock is None:
            raise OutOfDateError
        yield paired, clock
        paired.save(update_fields=["ends_at", "time_left"])
