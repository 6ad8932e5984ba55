"""Events for tests, made and played through the services."""

import datetime
import uuid

from games.rules import Result
from players.access import player_in
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.services.events import create_event
from stratego_stats.tournaments.services.results import set_result
from stratego_stats.tournaments.services.rounds import pair_round
from stratego_stats.tournaments.state import read_event

SEVEN = ["Ada", "Ben", "Cas", "Dirk", "Eva", "Fem", "Gus"]
DAY = datetime.date(2024, 3, 9)


def make_event(organiser, club, names=SEVEN, **settings):
    usual = {"name": "Spring Open", "first_day": DAY, "last_day": DAY, "planned_rounds": 3}
    me = player_in(organiser, club.log)
    # The lot is drawn from this, and has to fall the same way in every run.
    key = uuid.uuid5(uuid.NAMESPACE_OID, f"event {Event.objects.count()}")
    return create_event(me=me, names=names, uuid=key, **usual | settings)


def pair(event):
    """The seatings of the round that this pairs."""
    number = event.rounds.count() + 1
    pair_round(event=event, number=number)
    return read_event(event).seatings_in(number)


def enter(event, seating, result):
    me = player_in(event.organiser, event.log)
    return set_result(me=me, pairing=seating.pairing, result=result)


def play_round(event):
    """Whoever comes first in the alphabet wins."""
    for seating in pair(event):
        if seating.blue:
            is_first = seating.red.name < seating.blue.name
            enter(event, seating, Result.WIN if is_first else Result.LOSS)


def play_out(event):
    while read_event(event).has_rounds_left:
        play_round(event)
    return read_event(event)


def key_of(event, name):
    return event.log.players.get(name=name).pk
