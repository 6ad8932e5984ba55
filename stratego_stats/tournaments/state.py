"""An event as it stands, read in a few queries. Every page and service starts here."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from games.models import Game, Side
from games.rules import Colour, Ending, Result
from players.models import Player
from stratego_stats.tournaments.engine.history import History, Meeting, System
from stratego_stats.tournaments.engine.round_robin import rounds_needed
from stratego_stats.tournaments.engine.standings import Standing, standings
from stratego_stats.tournaments.models import Entrant, Event, Pairing, Round


class Outcome(NamedTuple):
    game: UUID
    result: Result  # of the pairing's Red, whichever colour they took in the end
    ending: Ending
    colour: Colour | None  # that they took


@dataclass(frozen=True)
class Seating:
    """A pairing, with its players and how its game ended."""

    pairing: Pairing
    round: int
    red: Player
    blue: Player | None
    outcome: Outcome | None

    @property
    def is_open(self) -> bool:
        return self.blue is not None and self.outcome is None

    def as_meeting(self) -> Meeting:
        result = self.outcome.result if self.outcome else None
        return Meeting(self.round, self.red.pk, self.pairing.blue_id, result)


@dataclass(frozen=True)
class EventState:
    event: Event
    entrants: list[Entrant]  # the top seed first
    rounds: list[Round]
    seatings: list[Seating]  # by round and table, with a round's byes last

    @cached_property
    def players(self) -> dict[int, Player]:
        return {entrant.player_id: entrant.player for entrant in self.entrants}

    @cached_property
    def history(self) -> History:
        meetings = tuple(seating.as_meeting() for seating in self.seatings)
        return History(System(self.event.system), self.event.points, len(self.rounds), meetings)

    @cached_property
    def standings(self) -> list[Standing]:
        """Without those who withdrew before they played."""
        turns_of = self.history.turns_of
        listed = [key for key in self.players if key in self.remaining or turns_of(key)]
        return standings(self.history, listed)

    @cached_property
    def present(self) -> list[int]:
        """Who is to play the next round."""
        return [e.player_id for e in self.entrants if e.presence == Entrant.Presence.PLAYING]

    @cached_property
    def remaining(self) -> list[int]:
        """Who has not withdrawn."""
        return [e.player_id for e in self.entrants if e.presence != Entrant.Presence.WITHDRAWN]

    @cached_property
    def expected_rounds(self) -> int:
        """A round robin's follows who comes and goes."""
        if self.event.planned_rounds is not None:
            return self.event.planned_rounds
        return len(self.rounds) + rounds_needed(self.history, self.remaining)

    @property
    def open_seatings(self) -> list[Seating]:
        return [seating for seating in self.seatings if seating.is_open]

    @property
    def has_rounds_left(self) -> bool:
        return not self.rounds or len(self.rounds) < self.expected_rounds

    @property
    def is_finished(self) -> bool:
        return not self.has_rounds_left and not self.open_seatings

    @property
    def winners(self) -> list[int]:
        """Nobody until it is finished, and more than one if nothing separates them."""
        return [row.player for row in self.standings if row.rank == 1] if self.is_finished else []

    def seatings_in(self, number: int) -> list[Seating]:
        return [seating for seating in self.seatings if seating.round == number]

    def table(self, uuid: UUID) -> Seating | None:
        """By its pairing's key. A bye has no table."""
        return next((s for s in self.seatings if s.pairing.uuid == uuid and s.blue), None)

    def seating_of(self, player: int, number: int) -> Seating | None:
        return next((s for s in self.seatings_in(number) if player in s.pairing.player_keys), None)


def read_event(event: Event) -> EventState:
    return read_events([event])[0]


def read_events(events: list[Event]) -> list[EventState]:
    """In as many queries as one."""
    entrants = defaultdict(list)
    players: dict[int, dict[int, Player]] = defaultdict(dict)
    for entrant in Entrant.objects.filter(event__in=events).select_related("player"):
        entrants[entrant.event_id].append(entrant)
        players[entrant.event_id][entrant.player_id] = entrant.player
    rounds = defaultdict(list)
    for paired in Round.objects.filter(event__in=events):
        rounds[paired.event_id].append(paired)

    played = _games_played(events)
    seatings = defaultdict(list)
    for pairing in Pairing.objects.filter(round__event__in=events).select_related("round"):
        entered = players[pairing.round.event_id]
        is_of_a_known_round = pairing.round.number <= len(rounds[pairing.round.event_id])
        if not is_of_a_known_round or not entered.keys() >= set(pairing.player_keys):
            continue  # it was made between these queries, since a page reads without a lock
        red = entered[pairing.red_id]
        blue = entered[pairing.blue_id] if pairing.blue_id else None
        outcomes = played.get(pairing.game_id or 0, {})
        # A game that was edited to be of other players is no longer this table's.
        outcome = outcomes[red.pk] if outcomes.keys() == set(pairing.player_keys) else None
        seating = Seating(pairing, pairing.round.number, red, blue, outcome)
        seatings[pairing.round.event_id].append(seating)
    return [
        EventState(
            event,
            entrants[event.pk],
            rounds[event.pk],
            sorted(seatings[event.pk], key=lambda seating: seating.round),
        )
        for event in events
    ]


def _games_played(events: list[Event]) -> dict[int, dict[int, Outcome]]:
    """By game, and then for each of its players."""
    games = Game.objects.counted().filter(pairing__round__event__in=events)
    sides = Side.objects.filter(game__in=games)
    played: dict[int, dict[int, Outcome]] = defaultdict(dict)
    for game, uuid, ending, player, result, colour in sides.values_list(
        "game", "game__uuid", "game__ending", "player", "result", "colour"
    ):
        taken = Colour(colour) if colour else None
        played[game][player] = Outcome(uuid, Result(result), Ending(ending), taken)
    return played
