"""Making and completing events, while the club's log is locked."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from games.formats.event_json import EntrantRecord
from games.models import Import
from games.services import name_event
from jobs.batches import ROWS_A_STEP, in_batches
from players.models import Log, Player
from players.services import add_player
from players.spellings import resolve_names
from stratego_stats.tournaments.models import Entrant, Event, Pairing, Round
from stratego_stats.tournaments.past.planning import EventPlan


def write_events(import_: Import, me: Player, plans: Sequence[EventPlan]) -> list[Event | None]:
    """The event of each plan. None for one with an obstacle."""
    changing = [plan for plan in plans if plan.changes_anything]
    players = _players(import_.log, [name for plan in changing for name in plan.players])
    events = []
    for plan in plans:
        event = plan.earlier.event if plan.earlier else None
        if plan.changes_anything:
            event = _completed(plan, event) if event else _new_event(import_, me, plan)
            _add_entrants(event, plan, players)
            _add_pairings(import_, event, plan, players)
            _name_the_games(import_.log, event, plan)
        events.append(event)
    return events


def _players(log: Log, names: Sequence[str]) -> dict[str, int]:
    """Someone who is in no game, such as an entrant who is still to play, becomes a guest here."""
    known = resolve_names(log, names)
    return {
        name: (known.get(name) or add_player(log=log, name=name)).pk
        for name in dict.fromkeys(names)
    }


def _new_event(import_: Import, me: Player, plan: EventPlan) -> Event:
    occasion = plan.occasion
    event = Event(
        log=import_.log,
        organiser_id=me.user_id,
        imported_by=import_,
        name=occasion.name,
        first_day=occasion.first_day,
        last_day=occasion.last_day,
        system=plan.system,
    )
    if record := occasion.record:
        event.ruleset = record.ruleset
        event.house_rules = " ".join(record.house_rules)
        event.planned_rounds = record.planned_rounds
        event.seeding = record.seeding
        event.round_minutes = record.round_minutes
    else:
        rules = Counter(row.rules for row in plan.rows if row.blue)
        event.ruleset, event.house_rules = rules.most_common(1)[0][0]
        event.planned_rounds = plan.rounds
    event.points_win, event.points_draw, event.points_loss = points_of(plan, import_.log)
    event.save()
    return event


def points_of(plan: EventPlan, log: Log) -> tuple[int, int, int]:
    if plan.earlier is None and plan.occasion.record:
        return plan.occasion.record.points
    source = plan.earlier.event if plan.earlier else log.club
    return (source.points_win, source.points_draw, source.points_loss)


def _completed(plan: EventPlan, event: Event) -> Event:
    known_days = [day for day in (event.first_day, event.last_day) if day]
    is_all_new = plan.is_corrected and len(plan.new) == len(plan.rows)
    days = plan.occasion.days if is_all_new else plan.occasion.days.union(known_days)
    event.first_day = min(days, default=None)
    event.last_day = max(days, default=None)
    event.system = plan.system
    if event.planned_rounds is not None:
        event.planned_rounds = max(event.planned_rounds, plan.rounds)
    event.save(update_fields=["first_day", "last_day", "system", "planned_rounds"])
    return event


def _add_entrants(event: Event, plan: EventPlan, players: Mapping[str, int]) -> None:
    """Without an export's seeds, the order in which the rows name them is taken for one."""
    earlier = plan.earlier.entrants if plan.earlier else []
    record = None if plan.earlier else plan.occasion.record
    recorded = {entrant.name: entrant for entrant in reversed(record.entrants)} if record else {}
    taken = [one.seed for one in earlier] + [one.seed for one in recorded.values()]
    seeds = count(max(filter(None, taken), default=0) + 1)
    entered = {entrant.player_id for entrant in earlier}
    entrants = []
    for name in plan.players:
        if players[name] not in entered:
            _name, seed, presence = recorded.get(name) or EntrantRecord(name, next(seeds))
            entrants.append(
                Entrant(event=event, player_id=players[name], seed=seed, presence=presence)
            )
    Entrant.objects.bulk_create(entrants)


def _add_pairings(
    import_: Import, event: Event, plan: EventPlan, players: Mapping[str, int]
) -> None:
    rounds = list(plan.earlier.rounds) if plan.earlier else []
    numbers = range(len(rounds) + 1, plan.rounds + 1)
    rounds += Round.objects.bulk_create(Round(event=event, number=number) for number in numbers)

    tables: dict[int, set[int | None]] = defaultdict(set)
    for seating in plan.earlier.seatings if plan.earlier else []:
        tables[seating.round].add(seating.pairing.table)
    pairings = []
    for row in plan.new:
        pairing = Pairing(round=rounds[row.round - 1], red_id=players[row.red], imported_by=import_)
        if row.blue:
            taken = tables[row.round]
            pairing.table = next(n for n in count(row.table or len(taken) or 1) if n not in taken)
            taken.add(pairing.table)
            pairing.blue_id = players[row.blue]
            pairing.game_id = row.game
        pairings.append(pairing)
    Pairing.objects.bulk_create(pairings, batch_size=ROWS_A_STEP)

    for pairing, row in plan.results.items():
        pairing.game_id = row.game
        if pairing.imported_by_id:
            pairing.imported_by = import_
    Pairing.objects.bulk_update(plan.results, ["game", "imported_by"], batch_size=ROWS_A_STEP)


def _name_the_games(log: Log, event: Event, plan: EventPlan) -> None:
    """The event may have been renamed, or a game imported before its sheet had these columns."""
    keys = [row.game for row in (*plan.new, *plan.results.values()) if row.game]
    for batch in in_batches(keys, ROWS_A_STEP):
        others = log.games.filter(pk__in=batch).exclude(event=event.name)
        if games := sorted(others.values_list("pk", flat=True)):
            name_event(log=log, games=games, event=event.name)
