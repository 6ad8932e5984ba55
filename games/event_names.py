"""The names of the events that a log's games have."""

from django.db.models import Max

from games.models import Game
from players.models import Log
from players.names import name_key


def event_names(log: Log) -> list[str]:
    """The one that was logged last comes first."""
    games = Game.objects.counted().filter(log=log).exclude(event="")
    by_name = games.values("event").annotate(last=Max("pk")).order_by("-last")
    return list(by_name.values_list("event", flat=True))


def spellings_of_event(log: Log, name: str) -> list[str]:
    """Those that differ from that name only in case or spaces."""
    return [other for other in event_names(log) if name_key(other) == name_key(name)]
