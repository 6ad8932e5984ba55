"""Taking out what an import has put into a club's events, as it is undone or replaced."""

from collections.abc import Collection, Iterator

from django.db.models import Count, Max, Min, Q, QuerySet

from games.importing.planning import Proposal
from games.models import Import
from jobs.batches import ROWS_A_STEP, in_batches
from jobs.models import Job
from jobs.work import Steps
from players.models import Log
from players.writing import writing
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.past.batches import batches_of_events
from stratego_stats.tournaments.past.occasions import system_of
from stratego_stats.tournaments.past.planning import has_its_inferred_system, row_of
from stratego_stats.tournaments.state import EventState, read_events

# A pairing that an organiser has made, or that has got its result on the site.
_BY_HAND = Q(imported_by=None) | Q(game__isnull=False, game__imported_by=None)


def undo_import(import_: Import, job: Job) -> Steps:
    own = Pairing.objects.filter(imported_by=import_)
    touched = Q(imported_by=import_) | Q(pk__in=own.values("round__event"))
    for keys in _batches_of_keys(import_.log.events.filter(touched)):
        with writing(import_.log):
            _take_back(import_, keys)
            job.report()
        yield


def _take_back(import_: Import, keys: Collection[int]) -> None:
    """Up to the last round that an organiser has worked on, the tables stay, without results."""
    own = Pairing.objects.filter(imported_by=import_)
    events = Event.objects.filter(pk__in=keys)
    inferred = {s.event.pk for s in read_events(list(events)) if has_its_inferred_system(s)}
    by_hand = Pairing.objects.filter(_BY_HAND, round__event__in=keys).order_by("round__number")
    last_by_hand = dict(by_hand.values_list("round__event", "round__number"))
    for key in keys:
        own.filter(round__event=key, round__number__gt=last_by_hand.get(key, 0)).delete()
    _tidy(keys, inferred)


def pairings_leaving(proposal: Proposal) -> dict[int, int]:
    """Those of the imports that are replaced, each with its event.

    They are the tables of the games that go, and the byes beside them, which the files bring anew.
    """
    if not proposal.replaces:
        return {}
    removed = {game.pk for game in proposal.replacement.removed}
    imports = [copy.import_ for copy in proposal.replacement.copies]
    pairings = Pairing.objects.filter(imported_by__in=imports)
    rows = list(pairings.values_list("pk", "round__event", "game", "blue"))
    tables = {key: event for key, event, game, _blue in rows if game in removed}
    events = set(tables.values())
    byes = {key: event for key, event, _game, blue in rows if blue is None and event in events}
    return tables | byes


def clear_replaced(import_: Import, proposal: Proposal) -> list[int]:
    if not proposal.replaces:
        return []
    leaving = pairings_leaving(proposal)
    for batch in in_batches(sorted(leaving), ROWS_A_STEP):
        Pairing.objects.filter(pk__in=batch).delete()
    _take_over_pairings(import_, proposal)
    return sorted(set(leaving.values()))


def _take_over_pairings(import_: Import, proposal: Proposal) -> None:
    """The games that a replacing import keeps are its own from now on, and so are their tables."""
    imports = [copy.import_ for copy in proposal.replacement.copies]
    earlier = Pairing.objects.filter(imported_by__in=imports)
    kept = earlier.filter(game__imported_by=import_)
    events = list(set(kept.values_list("round__event", flat=True)))
    kept.update(imported_by=import_)
    earlier.filter(round__event__in=events, blue=None).update(imported_by=import_)
    Event.objects.filter(pk__in=events, imported_by__in=imports).update(imported_by=import_)


def tidy_in_steps(log: Log, events: Collection[int], job: Job) -> Steps:
    for keys in _batches_of_keys(log.events.filter(pk__in=events)):
        with writing(log):
            _tidy(keys)
            job.report()
        yield


def _batches_of_keys(events: QuerySet[Event]) -> Iterator[list[int]]:
    counted = events.annotate(tables=Count("rounds__pairings")).order_by("pk")
    tables: dict[int, int] = dict(counted.values_list("pk", "tables"))
    return batches_of_events(tables, lambda key: tables[key])


def _tidy(keys: Collection[int], inferred: Collection[int] = ()) -> None:
    """After pairings have gone. The `inferred` ones get the system that the rest shows."""
    states = read_events(list(Event.objects.filter(pk__in=keys)))
    empty = [
        state.event.pk for state in states if state.event.imported_by_id and not state.seatings
    ]
    Event.objects.filter(pk__in=empty).delete()
    for state in states:
        if state.event.pk not in empty:
            _shorten(state, is_inferred=state.event.pk in inferred)


def _shorten(state: EventState, *, is_inferred: bool) -> None:
    event = state.event
    last = max((seating.round for seating in state.seatings), default=0)
    event.rounds.filter(number__gt=last).delete()
    if event.imported_by_id is None:
        return
    if event.planned_rounds == len(state.rounds):
        event.planned_rounds = last
    if is_inferred:
        event.system = system_of([row_of(seating) for seating in state.seatings])
    if all(seating.pairing.imported_by_id for seating in state.seatings):
        days = event.log.games.filter(pairing__round__event=event).aggregate(
            first=Min("date"), last=Max("date")
        )
        event.first_day = days["first"] or event.first_day
        event.last_day = days["last"] or event.last_day
    event.save(update_fields=["planned_rounds", "system", "first_day", "last_day"])
    seated = {key for seating in state.seatings for key in seating.pairing.player_keys}
    event.entrants.exclude(player__in=seated).exclude(seed=None).delete()
