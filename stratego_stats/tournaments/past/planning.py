"""What an import would do to a club's events. Nothing is written here."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from games.importing.planning import Proposal
from games.tournaments import EventStatus
from players.models import Log, Player
from players.names import name_key
from stratego_stats.tournaments.engine.history import MOST_ROUNDS, System
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.past.occasions import Occasion, Row, goes_on, system_of
from stratego_stats.tournaments.past.reading import occasions_in
from stratego_stats.tournaments.state import EventState, Seating, read_events


class Obstacle(Enum):
    """Why rows make no tournament. Their games are added all the same."""

    NO_ROUNDS = auto()
    ONE_GAME = auto()
    ONE_PLAYER = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_MANY_ROUNDS = auto()


@dataclass
class EventPlan:
    occasion: Occasion
    earlier: EventState | None  # the club's own event that it completes
    is_corrected: bool = False  # that event loses pairings of an import that is replaced
    new: list[Row] = field(default_factory=list)
    results: dict[Pairing, Row] = field(default_factory=dict)  # for tables that have none
    # Rows that stay out of the table, each with someone who has that round already.
    clashes: list[tuple[Row, str]] = field(default_factory=list)

    @cached_property
    def rows(self) -> list[Row]:
        """All that the event will have."""
        seatings = self.earlier.seatings if self.earlier else []
        return [self.results.get(s.pairing) or row_of(s) for s in seatings] + self.new

    @cached_property
    def players(self) -> list[str]:
        record = self.occasion.record
        if self.earlier:
            entered = [player.name for player in self.earlier.players.values()]
        else:
            entered = [entrant.name for entrant in record.entrants] if record else []
        return list(dict.fromkeys([*entered, *(name for row in self.rows for name in row.players)]))

    @cached_property
    def rounds(self) -> int:
        record = self.occasion.record
        paired = len(record.rounds) if record else 0
        if self.earlier:
            paired = 0 if self.is_corrected else len(self.earlier.rounds)
        return max([paired, *(row.round for row in self.rows)])

    @cached_property
    def system(self) -> System:
        if self.earlier is None:
            record = self.occasion.record
            return System(record.system) if record else system_of(self.rows)
        if self.occasion.record is None and has_its_inferred_system(self.earlier):
            return system_of(self.rows)
        return System(self.earlier.event.system)

    @cached_property
    def obstacle(self) -> Obstacle | None:
        record = self.occasion.record
        planned = record.planned_rounds if record else None
        if max(self.rounds, planned or 0) > MOST_ROUNDS:
            return Obstacle.TOO_MANY_ROUNDS
        if len(self.players) > self.system.most_players:
            return Obstacle.TOO_MANY_PLAYERS
        if self.earlier or record:
            return None
        games = [row for row in self.occasion.rows if row.blue]
        if len(games) < 2:
            return Obstacle.ONE_GAME if games else Obstacle.NO_ROUNDS
        in_every_game = set.intersection(*(set(game.players) for game in games))
        has_byes = len(games) < len(self.occasion.rows)
        is_of_three = len(self.players) == 3 and has_byes
        return Obstacle.ONE_PLAYER if len(in_every_game) == 1 and not is_of_three else None

    @property
    def status(self) -> EventStatus:
        if self.obstacle:
            return "none"
        if self.earlier is None:
            return "new"
        return "completed" if self.new or self.results or self.is_corrected else "there"

    @property
    def changes_anything(self) -> bool:
        return self.status in ("new", "completed")


def row_of(seating: Seating) -> Row:
    blue = seating.blue.name if seating.blue else None
    result = seating.outcome.result if seating.outcome else None
    return Row(seating.round, seating.red.name, blue, result, table=seating.pairing.table)


def has_its_inferred_system(state: EventState) -> bool:
    """Then more or fewer rounds may show it to be another. An organiser's choice stays."""
    is_from_files = all(seating.pairing.imported_by_id for seating in state.seatings)
    is_whole = state.event.planned_rounds == len(state.rounds)
    inferred = system_of([row_of(seating) for seating in state.seatings])
    return is_from_files and is_whole and state.event.system == inferred


def plan_events(
    me: Player, proposal: Proposal, *, corrected: Collection[int], leaving: Collection[int] = ()
) -> list[EventPlan]:
    """The `corrected` events lose the pairings of an import that this one replaces.

    For a preview, `leaving` has those pairings, since they are still there.
    """
    occasions = occasions_in(me, proposal)
    if not occasions:
        return []
    states = [_without(state, leaving) for state in _events_that_may_match(me.log, occasions)]
    plans = []
    for occasion, earlier in zip(occasions, _matches(occasions, states), strict=True):
        if earlier is None and any(row.event for row in occasion.rows):
            continue  # the club has it as a part of another occasion's event
        is_corrected = earlier is not None and earlier.event.pk in corrected
        plans.append(_plan(occasion, earlier, is_corrected=is_corrected))
    return plans


def planned_anew(plans: Sequence[EventPlan]) -> list[EventPlan]:
    """Under the log's lock, since an organiser may have changed or deleted an event meanwhile."""
    events = Event.objects.filter(pk__in=[plan.earlier.event.pk for plan in plans if plan.earlier])
    states = {state.event.pk: state for state in read_events(list(events))}
    current = []
    for plan in plans:
        if plan.earlier is None:
            current.append(plan)
        elif state := states.get(plan.earlier.event.pk):
            current.append(_plan(plan.occasion, state, is_corrected=plan.is_corrected))
    return current


def _events_that_may_match(log: Log, occasions: Sequence[Occasion]) -> list[EventState]:
    names = {name_key(occasion.name) for occasion in occasions}
    keys = {row.event for occasion in occasions for row in occasion.rows}
    events = Event.objects.filter(log=log).order_by("pk")
    return read_events([e for e in events if e.pk in keys or name_key(e.name) in names])


def _without(state: EventState, pairings: Collection[int]) -> EventState:
    return replace(state, seatings=[s for s in state.seatings if s.pairing.pk not in pairings])


def _matches(
    occasions: Sequence[Occasion], states: Iterable[EventState]
) -> list[EventState | None]:
    """For each occasion, the event that has its games, even if renamed, or else one of its name."""
    free = {state.event.pk: state for state in states}
    matches: list[EventState | None] = []
    for occasion in occasions:
        at_tables = Counter(row.event for row in occasion.rows if row.event in free)
        most = at_tables.most_common(1)
        matches.append(free.pop(most[0][0] or 0) if most else None)

    namesakes: dict[str, list[tuple[EventState, Occasion]]] = defaultdict(list)
    for state in free.values():
        namesakes[name_key(state.event.name)].append((state, _as_occasion(state)))
    for fits in (_is_on_the_same_day, _has_other_rounds_of):
        for place, occasion in enumerate(occasions):
            candidates = namesakes[name_key(occasion.name)] if matches[place] is None else []
            for index, (state, known) in enumerate(candidates):
                if fits(occasion, known):
                    matches[place] = state
                    del candidates[index]
                    break
    return matches


def _as_occasion(state: EventState) -> Occasion:
    """With the games that it has. A table without one clashes with nothing."""
    event = state.event
    occasion = Occasion(event.name).add(row_of(s) for s in state.seatings if s.outcome)
    occasion.days = {day for day in (event.first_day, event.last_day) if day}
    return occasion


def _is_on_the_same_day(occasion: Occasion, known: Occasion) -> bool:
    if not (occasion.days and known.days):
        return occasion.days == known.days and not known.rows
    return min(occasion.days) <= max(known.days) and min(known.days) <= max(occasion.days)


def _has_other_rounds_of(occasion: Occasion, known: Occasion) -> bool:
    """As when each evening of a league has a file of its own."""
    if occasion.record or not (occasion.rows and known.rows) or occasion.clashes_with(known):
        return False
    is_earlier = occasion.days and known.days and max(occasion.days) < min(known.days)
    return goes_on(occasion, known) if is_earlier else goes_on(known, occasion)


def _plan(occasion: Occasion, earlier: EventState | None, *, is_corrected: bool) -> EventPlan:
    """Each row finds its place, or is there already, or clashes."""
    plan = EventPlan(occasion, earlier, is_corrected)
    seatings = earlier.seatings if earlier else []
    there = {frozenset(row_of(seating).seats): seating for seating in seatings}
    taken = {seat for seats in there for seat in seats}
    seen: set[frozenset[tuple[int, str]]] = set()
    for row in occasion.rows:
        seats = frozenset(row.seats)
        seating = there.get(seats)
        is_a_repeat = seats in seen
        seen.add(seats)
        if row.event or (row.result is None and (seating or is_a_repeat)):
            continue
        if seating and seating.is_open and seating.pairing not in plan.results:
            plan.results[seating.pairing] = row.with_red(seating.red.name)
        elif twice := [name for _round, name in sorted(seats & taken)]:
            plan.clashes.append((row, twice[0]))
        elif row.red == row.blue:  # two names of an export that are one player here
            plan.clashes.append((row, row.red))
        else:
            taken |= seats
            plan.new.append(row)
    return plan
