"""A club's events in its JSON export."""

from games.formats.event_json import EntrantRecord, EventRecord, TableRecord
from games.models import GameQuerySet
from players.models import Log
from stratego_stats.tournaments.state import EventState, Seating, read_events


def export_events(log: Log, games: GameQuerySet) -> list[EventRecord]:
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
