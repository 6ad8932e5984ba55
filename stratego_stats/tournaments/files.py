"""A club's events in its imports and exports. The setting `EVENTS_IN_FILES` names this."""

from collections import Counter
from collections.abc import Sequence

from games.events import MOST_LISTED, EventsInFiles, EventsReport
from games.formats.event_json import EntrantRecord, EventRecord, TableRecord
from games.importing.planning import Proposal
from games.models import GameQuerySet, Import
from players.models import Log, Player
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.past import undoing
from stratego_stats.tournaments.past.planning import EventPlan, plan_events
from stratego_stats.tournaments.past.summaries import summary_of
from stratego_stats.tournaments.past.writing import write_events
from stratego_stats.tournaments.state import EventState, Seating, read_events


class ClubEvents(EventsInFiles):
    def foresee(self, me: Player, proposal: Proposal) -> EventsReport | None:
        plans = plan_events(me, proposal, undoing.pairings_leaving(proposal))
        return _report(me.log, plans, [plan.earlier and plan.earlier.event for plan in plans])

    def add(self, import_: Import, me: Player, proposal: Proposal) -> EventsReport | None:
        leaving = undoing.pairings_leaving(proposal)
        plans = plan_events(me, proposal, leaving)
        undoing.delete_pairings(leaving)
        if proposal.replaces:
            undoing.take_over_pairings(import_, proposal)
        events = write_events(import_, me, plans)
        undoing.tidy_events(set(leaving.values()))
        return _report(me.log, plans, events)

    def take_back(self, import_: Import) -> None:
        undoing.take_back_events(import_)

    def records(self, log: Log, games: GameQuerySet) -> list[EventRecord]:
        exported = set(games.values_list("uuid", flat=True))
        is_everything = len(exported) == log.games.counted().count()
        records = []
        for state in read_events(list(log.events.order_by("pk"))):
            played = {seating.outcome.game for seating in state.seatings if seating.outcome}
            if is_everything or (played and played <= exported):
                records.append(_record(state))
        return records


def _report(
    log: Log, plans: Sequence[EventPlan], events: Sequence[Event | None]
) -> EventsReport | None:
    if not plans:
        return None
    summaries = [summary_of(plan, log, event) for plan, event in zip(plans, events, strict=True)]
    counts = Counter(summary["status"] for summary in summaries)
    # What needs a look comes first, since a long list is cut short.
    summaries.sort(key=lambda s: (s["status"] == "none", not s["notes"], s["status"] == "there"))
    return EventsReport(
        new=counts["new"],
        completed=counts["completed"],
        count=len(summaries),
        rows=summaries[:MOST_LISTED],
    )


def _record(state: EventState) -> EventRecord:
    event = state.event
    return EventRecord(
        name=event.name,
        first_day=event.first_day,
        last_day=event.last_day,
        ruleset=event.ruleset,
        house_rules=event.house_rules.split(),
        system=event.system,
        planned_rounds=event.planned_rounds,
        seeding=event.seeding,
        round_minutes=event.round_minutes,
        points=(event.points_win, event.points_draw, event.points_loss),
        entrants=[EntrantRecord(e.player.name, e.seed, e.presence) for e in state.entrants],
        rounds=[list(map(_table, state.seatings_in(paired.number))) for paired in state.rounds],
    )


def _table(seating: Seating) -> TableRecord:
    return TableRecord(
        table=seating.pairing.table,
        red=seating.red.name,
        blue=seating.blue.name if seating.blue else None,
        game=str(seating.outcome.game) if seating.outcome else None,
    )
