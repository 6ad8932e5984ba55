"""Which events a player has won, for their milestone."""

from collections import Counter, defaultdict
from functools import partial

from django.db.models import Count, Exists, OuterRef, QuerySet

from games.models import Game, Side
from games.rules import Result
from games.tournaments import EventWon
from players.caching import remembered
from players.models import Player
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
    for state in read_events(_events_within_reach(player)):
        own = [seating for seating in state.seatings if player in seating.pairing.player_keys]
        games = [seating.pairing.game_id for seating in own if seating.outcome]
        if games and player in state.winners:
            by_last_game[games[-1]] = state.event
    last_games = Game.objects.filter(pk__in=by_last_game).order_by("pk")
    return [
        EventWon(by_last_game[key].name, by_last_game[key].get_absolute_url(), date, common_key)
        for key, date, common_key in last_games.values_list("pk", "date", "common_key")
    ]


def _events_within_reach(player: int) -> list[Event]:
    """Without those in which someone has more points from games than the player can have in all.

    That spares working out most of the tables of someone who has played for years.
    """
    entered = Event.objects.filter(entrants__player=player)
    events = {event.pk: event for event in entered.annotate(paired=Count("rounds"))}
    of_event = "game__pairing__round__event"
    sides = Side.objects.filter(game__pairing__round__event__in=entered).order_by()
    counts = sides.values_list(of_event, "player", "result").annotate(count=Count("pk"))
    points: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    own_games: Counter[int] = Counter()
    for key, who, result, count in counts:
        if key in events:  # it may have been entered between the two queries
            points[key][who] += count * events[key].points.of(Result(result))
            own_games[key] += count if who == player else 0
    within_reach: list[Event] = []
    for key, event in events.items():
        at_most = points[key][player] + (event.paired - own_games[key]) * event.points.win
        if at_most >= max(points[key].values()):
            within_reach.append(event)
    return within_reach
