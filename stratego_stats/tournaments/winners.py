"""Which events a player has won, for their milestone."""

from functools import partial

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Game
from players.caching import remembered
from players.models import Player
from stratego_stats.dashboards.trophies import EventWon
from stratego_stats.tournaments.models import Entrant, Event
from stratego_stats.tournaments.state import read_events


def events_won(players: QuerySet[Player]) -> list[EventWon]:
    """In one query, until the club of one who has entered an event is written to."""
    entered = players.filter(Exists(Entrant.objects.filter(player=OuterRef("pk"))))
    return [
        won
        for player, version in entered.order_by("pk").values_list("pk", "log__version")
        for won in remembered("events won", version, player, make=partial(_won_by, player))
    ]


def _won_by(player: int) -> list[EventWon]:
    by_last_game = {}
    for state in read_events(list(Event.objects.filter(entrants__player=player))):
        own = [seating for seating in state.seatings if player in seating.pairing.player_keys]
        games = [seating.pairing.game_id for seating in own if seating.outcome]
        if games and player in state.winners:
            by_last_game[games[-1]] = state.event
    last_games = Game.objects.filter(pk__in=by_last_game).order_by("pk")
    return [
        EventWon(by_last_game[key].name, by_last_game[key].get_absolute_url(), date, common_key)
        for key, date, common_key in last_games.values_list("pk", "date", "common_key")
    ]
