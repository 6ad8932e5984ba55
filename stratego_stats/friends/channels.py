"""The lock under which games pass from one log to another."""

from collections.abc import Iterator
from contextlib import contextmanager

from players.models import Log
from players.writing import writing
from stratego_stats.friends.models import Channel


@contextmanager
def receiving(source: Log, target: Log) -> Iterator[Channel | None]:
    """`writing(target)`, with the channel from the source, or None if the two have parted.

    An agreement is noted in both directions, so deliveries between these two logs take turns.
    """
    pair = [source.pk, target.pk]
    with writing(target):
        both = Channel.objects.filter(source__in=pair, target__in=pair).order_by("pk")
        locked = {channel.target_id: channel for channel in both.select_for_update()}
        yield locked.get(target.pk)
