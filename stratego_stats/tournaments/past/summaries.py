"""What an import's pages say of each tournament."""

from collections import Counter
from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tournaments import MOST_LISTED, EventsReport, EventSummary
from players.models import Log
from stratego_stats.tournaments.engine.history import MOST_ROUNDS, History, Meeting, Points
from stratego_stats.tournaments.engine.standings import standings
from stratego_stats.tournaments.models import SYSTEM_NAMES, Event
from stratego_stats.tournaments.past.planning import EventPlan, Obstacle
from stratego_stats.tournaments.past.writing import points_of

_MOST_CLASHES = 5
_MOST_WINNERS = 3


def report_on(
    log: Log, plans: Sequence[EventPlan], events: Sequence[Event | None]
) -> EventsReport | None:
    """`events` has each plan's event, where the club has one."""
    if not plans:
        return None
    counts = Counter(plan.status for plan in plans)
    listed = sorted(zip(plans, events, strict=True), key=lambda pair: _place(pair[0]))
    return EventsReport(
        new=counts["new"],
        completed=counts["completed"],
        count=len(plans),
        rows=[_summary(plan, log, event) for plan, event in listed[:MOST_LISTED]],
    )


def without_dead_links(log: Log, report: EventsReport) -> EventsReport:
    living = {event.get_absolute_url() for event in log.events.only("uuid", "log")}
    rows: list[EventSummary] = [
        row if row["url"] in living else {**row, "url": ""} for row in report["rows"]
    ]
    return {**report, "rows": rows}


def _place(plan: EventPlan) -> tuple[bool, ...]:
    """What needs a look comes first, since a long list is cut short."""
    return (not _notes(plan), plan.status == "none", plan.status == "there")


def _summary(plan: EventPlan, log: Log, event: Event | None) -> EventSummary:
    return EventSummary(
        name=event.name if event else plan.occasion.name,
        days=_days(plan),
        status=plan.status,
        facts=[] if plan.obstacle else _facts(plan, log),
        notes=_notes(plan),
        url=event.get_absolute_url() if event else "",
    )


def _days(plan: EventPlan) -> str:
    days = dict.fromkeys(filter(None, (plan.occasion.first_day, plan.occasion.last_day)))
    return " – ".join(date_format(day, "j F Y") for day in days)


def _facts(plan: EventPlan, log: Log) -> list[str]:
    players = len(plan.players)
    facts = [
        str(SYSTEM_NAMES[plan.system]),
        ngettext("%(count)s player", "%(count)s players", players) % {"count": players},
        ngettext("%(count)s round", "%(count)s rounds", plan.rounds) % {"count": plan.rounds},
    ]
    if byes := sum(row.blue is None for row in plan.rows):
        facts.append(ngettext("%(count)s bye", "%(count)s byes", byes) % {"count": byes})
    points = points_of(plan, log)
    facts.append(_("points %(points)s") % {"points": "–".join(map(str, points))})
    if leaders := _leaders(plan, Points(*points)):
        facts.append(_("first: %(names)s") % {"names": ", ".join(leaders)})
    return facts


def _leaders(plan: EventPlan, points: Points) -> list[str]:
    """So that whoever was there can see at a glance whether the table came out right."""
    if not any(row.result for row in plan.rows):
        return []
    keys = {name: key for key, name in enumerate(plan.players)}
    meetings = tuple(
        Meeting(row.round, keys[row.red], keys[row.blue] if row.blue else None, row.result)
        for row in plan.rows
    )
    table = standings(History(plan.system, points, plan.rounds, meetings), list(keys.values()))
    leaders = [plan.players[row.player] for row in table if row.rank == 1]
    return leaders if len(leaders) <= _MOST_WINNERS else []


def _notes(plan: EventPlan) -> list[str]:
    if plan.obstacle:
        return [_why_not(plan, plan.obstacle)]
    notes = []
    for row, name in plan.clashes[:_MOST_CLASHES]:
        if row.blue:
            text = _(
                "%(name)s is in round %(number)d twice, so %(red)s against %(blue)s is left out "
                "of the table."
            )
        else:
            text = _("%(name)s is in round %(number)d twice, so the bye is left out of the table.")
        notes.append(text % {"name": name, "number": row.round, "red": row.red, "blue": row.blue})
    if (more := len(plan.clashes) - _MOST_CLASHES) > 0:
        text = ngettext(
            "%(count)s more is left out for that reason.",
            "%(count)s more are left out for that reason.",
            more,
        )
        notes.append(text % {"count": more})
    for row in plan.occasion.missed[:_MOST_CLASHES]:
        text = _("The bye of %(name)s in round %(number)d is no win, so it is a missed round.")
        notes.append(text % {"name": row.red, "number": row.round})
    if count := plan.occasion.without_a_round:
        text = ngettext(
            "%(count)s game has no round number, and is left out of the table.",
            "%(count)s games have no round number, and are left out of the table.",
            count,
        )
        notes.append(text % {"count": count})
    if empty := sorted(set(range(1, plan.rounds + 1)) - {row.round for row in plan.rows}):
        text = ngettext(
            "Round %(numbers)s has no games.", "Rounds %(numbers)s have no games.", len(empty)
        )
        notes.append(text % {"numbers": ", ".join(map(str, empty))})
    return notes


def _why_not(plan: EventPlan, obstacle: Obstacle) -> str:
    match obstacle:
        case Obstacle.NO_ROUNDS:
            return _("Its games have no round numbers.")
        case Obstacle.ONE_GAME:
            return _("It has only one game.")
        case Obstacle.ONE_PLAYER:
            return _("These are the games of only one of its players.")
        case Obstacle.TOO_MANY_PLAYERS:
            return _("It has more than %(most)d players.") % {"most": plan.system.most_players}
        case Obstacle.TOO_MANY_ROUNDS:
            return _("It has more than %(most)d rounds.") % {"most": MOST_ROUNDS}
