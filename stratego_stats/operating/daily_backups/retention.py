"""Which backups are worth keeping."""

from collections.abc import Callable, Collection, Hashable
from datetime import datetime

NEWEST = 3
DAYS = 7
WEEKS = 4
MONTHS = 6


def times_to_keep(times: Collection[datetime]) -> set[datetime]:
    """The newest few, and the first of each of the latest days, weeks and months.

    The first, so that backing up just after a mistake does not push out the one from before it.
    Only periods with a backup count, so a laptop that was off for a year loses none for that.
    """
    in_order = sorted(times)
    return {
        *in_order[-NEWEST:],
        *_first_of_each(in_order, lambda time: time.date())[-DAYS:],
        *_first_of_each(in_order, lambda time: time.isocalendar()[:2])[-WEEKS:],
        *_first_of_each(in_order, lambda time: (time.year, time.month))[-MONTHS:],
    }


def _first_of_each(
    in_order: list[datetime], period_of: Callable[[datetime], Hashable]
) -> list[datetime]:
    firsts: dict[Hashable, datetime] = {}
    for time in in_order:
        firsts.setdefault(period_of(time), time)
    return list(firsts.values())
