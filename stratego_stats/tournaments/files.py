"""A club's events in its imports and exports. The setting `EVENTS_IN_FILES` names this."""

from games.events import EventsInFiles, EventsReport
from games.formats.event_json import EntrantRecord, EventRecord, TableRecord
from games.importing.planning import Proposal
from games.models import GameQuerySet, Import
from players.models import Log, Player
from stratego_stats.tournaments.past import undoing
from stratego_stats.tournaments.past.planning import plan_events
from stratego_stats.tournaments.past.summaries import report_on
from stratego_stats.tournaments.past.writing import write_events
from stratego_stats.tournaments.state import EventState, Seating, read_events


class ClubEvents(EventsInFiles):
    def foresee(self, me: Player, proposal: Proposal) -> EventsReport | None:
        plans = plan_events(me, proposal, undoing.pairings_leaving(proposal))
        events = [plan.earlier.event if plan.earlier else None for plan in plans]
        return report_on(me.log, plans, events)

    def add(self, import_: Import, me: Player, proposal: Proposal) -> EventsReport | None:
        leaving = undoing.pairings_leaving(proposal)
        plans = plan_events(me, proposal, leaving)
        undoing.delete_pairings(leaving)
        if proposal.replaces:
            undoing.take_over_pairings(import_, proposal)
        events = write_events(import_, me, plans)
        undoing.tidy_events(set(leaving.values()))
        return report_on(me.log, plans, events)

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
