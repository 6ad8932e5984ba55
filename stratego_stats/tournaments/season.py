"""A season's tournaments, as its standings list them."""

import datetime
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from players.models import Player
from stratego_stats.clubs.seasons import Season
from stratego_stats.tournaments.state import read_events


class SeasonEvent(NamedTuple):
    name: str
    url: str
    day: datetime.date | None
    players: int
    has_begun: bool
    winners: list[str]  # nobody until it is finished


def events_in(
    season: Season, name_of: Callable[[Player], str] = attrgetter("name")
) -> list[SeasonEvent]:
    """Those that began in it, the latest first."""
    events = season.club.log.events.filter(first_day__range=(season.first_day, season.last_day))
    return [
        SeasonEvent(
            name=state.event.name,
            url=state.event.get_absolute_url(),
            day=state.event.first_day,
            players=len(state.standings),
            has_begun=bool(state.rounds),
            winners=[name_of(state.players[key]) for key in state.winners],
        )
        for state in read_events(list(events.order_by("-first_day", "-pk")))
    ]
