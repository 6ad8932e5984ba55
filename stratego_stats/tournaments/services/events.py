"""Making and changing an event, and who takes part in it."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from games.models import Game
from games.services import name_event
from players.models import Log, Player
from players.names import name_key, one_line
from players.services import add_player
from players.spellings import resolve_names
from players.writing import writing
from stratego_stats.tournaments.engine.history import System
from stratego_stats.tournaments.models import Entrant, Event
from stratego_stats.tournaments.services.locking import RefusedError, changing
from stratego_stats.tournaments.state import EventState


def create_event(*, me: Player, names: Sequence[str], uuid: UUID, **settings: Any) -> Event:
    """`uuid` comes with the form, so that a second tap finds the event of the first."""
    with writing(me.log):
        if earlier := me.log.events.filter(uuid=uuid).first():
            return earlier
        event = me.log.events.create(uuid=uuid, organiser_id=me.user_id, **settings)
        add_entrants(event=event, names=names)
    return event


def change_event(*, event: Event, **settings: Any) -> None:
    with changing(event) as state:
        former_name = event.name
        former_system = event.system
        for field, value in settings.items():
            setattr(event, field, value)
        if event.planned_rounds is not None and event.planned_rounds < len(state.rounds):
            message = _("Round %(number)d is paired already, so there cannot be fewer rounds.")
            raise RefusedError(message % {"number": len(state.rounds)})
        if event.system != former_system:
            _check_room(event, len(state.entrants))
            _check_rounds_fit(state, System(event.system))
        event.save(update_fields=list(settings))
        if event.name != former_name:
            games = Game.objects.filter(pairing__round__event=event).values_list("pk", flat=True)
            name_event(log=event.log, games=sorted(games), event=event.name)


def end_event(*, event: Event) -> None:
    """The round that was paired last is the last."""
    with changing(event) as state:
        if state.rounds:
            change_event(event=event, planned_rounds=len(state.rounds))


def delete_event(*, event: Event) -> None:
    """Its games stay in the club's log."""
    with writing(event.log):
        Event.objects.filter(pk=event.pk).delete()


def add_entrants(*, event: Event, names: Sequence[str]) -> None:
    """A name that is new to the club becomes a guest. Someone who had withdrawn is back."""
    with changing(event) as state:
        _check_room(event, len({name_key(name) for name in names}))  # before any guest is made
        players = _players_named(event.log, names)
        new = [player for player in players if player.pk not in state.players]
        _check_room(event, len(state.entrants) + len(new))
        Entrant.objects.bulk_create(Entrant(event=event, player=player) for player in new)
        withdrawn = event.entrants.filter(player__in=players, presence=Entrant.Presence.WITHDRAWN)
        withdrawn.update(presence=Entrant.Presence.PLAYING)


def set_presence(*, event: Event, player: int, presence: str) -> None:
    """For the rounds that are still to be paired. Who withdraws unpaired was never in it."""
    with changing(event) as state:
        entrant = event.entrants.filter(player=player)
        if presence == Entrant.Presence.WITHDRAWN and not state.history.turns_of(player):
            entrant.delete()
        else:
            entrant.update(presence=presence)


def _players_named(log: Log, names: Sequence[str]) -> list[Player]:
    known = resolve_names(log, names)
    guests: dict[str, Player] = {}
    players = []
    for name in names:
        key = name_key(name)
        if name not in known and key not in guests:
            guests[key] = add_player(log=log, name=one_line(name))
        players.append(known.get(name) or guests[key])
    return list(dict.fromkeys(players))


def _check_rounds_fit(state: EventState, system: System) -> None:
    for seating in state.seatings:
        names = {"one": seating.red, "other": seating.blue}
        if state.history.times_met(seating.red.pk, seating.pairing.blue_id) <= system.meetings:
            continue
        if seating.blue:
            raise RefusedError(_("%(one)s and %(other)s meet too often for that system.") % names)
        if system is System.SWISS:
            raise RefusedError(_("%(one)s has too many byes for that system.") % names)


def _check_room(event: Event, players: int) -> None:
    most = System(event.system).most_players
    if players > most:
        message = _("This system has room for %(most)d players, and that makes %(count)d.")
        raise RefusedError(message % {"most": most, "count": players})
