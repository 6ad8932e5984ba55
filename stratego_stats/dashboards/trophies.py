"""The tournaments that a player has won, which their games alone do not show."""

import datetime
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from players.models import Player
from stratego_stats.dashboards.figures.milestones.rules import Trophy


class EventWon(NamedTuple):
    name: str
    url: str
    date: datetime.date | None  # of the winner's last game in it
    last_game: UUID  # the key that its copies have in common


def trophies_of(player: Player, reader: Player) -> list[Trophy]:
    """Those won in this club. In the reader's own log, their own from all their clubs."""
    if reader.log.is_club:
        won = _events_won(Player.objects.filter(pk=player.pk))
    else:
        won = won_in_clubs(reader) if player == reader else []
    if not won:
        return []
    games = reader.log.games.counted().filter(common_key__in=[event.last_game for event in won])
    keys = dict(games.values_list("common_key", "pk"))
    return [Trophy(one.name, one.url, one.date, keys.get(one.last_game, 0)) for one in won]


def won_in_clubs(reader: Player) -> list[EventWon]:
    """What a page of their own log shows of other logs, so it belongs in that page's cache key."""
    if reader.log.is_club:
        return []
    in_clubs = Player.objects.filter(user=reader.user_id, log__memberships__user=reader.user_id)
    return _events_won(in_clubs)


def _events_won(players: QuerySet[Player]) -> list[EventWon]:
    # Named in the settings, since tournaments build on the dashboards and not the other way round.
    won: list[EventWon] = import_string(settings.EVENTS_WON)(players)
    return won
