"""A round's clock, as a plain value. Only the server's time counts."""

import datetime
import math
from dataclasses import dataclass

from django.utils import timezone

from stratego_stats.tournaments.models import Event, Round


@dataclass(frozen=True)
class Clock:
    round: int
    ends_at: datetime.datetime | None  # while it runs
    stopped_at: datetime.timedelta  # what is left while it does not
    has_started: bool

    @property
    def is_running(self) -> bool:
        return self.ends_at is not None

    @property
    def left(self) -> datetime.timedelta:
        if self.ends_at is None:
            return self.stopped_at
        return max(self.ends_at - timezone.now(), datetime.timedelta())

    @property
    def milliseconds_left(self) -> int:
        return self.left // datetime.timedelta(milliseconds=1)

    @property
    def text(self) -> str:
        """Such as "44:59", or "90:00"."""
        minutes, seconds = divmod(math.ceil(self.left.total_seconds()), 60)
        return f"{minutes}:{seconds:02}"


def clock_of(event: Event, paired: Round) -> Clock | None:
    if not event.round_minutes:
        return None
    whole = datetime.timedelta(minutes=event.round_minutes)
    return Clock(
        round=paired.number,
        ends_at=paired.ends_at,
        stopped_at=whole if paired.time_left is None else paired.time_left,
        has_started=paired.ends_at is not None or paired.time_left is not None,
    )
