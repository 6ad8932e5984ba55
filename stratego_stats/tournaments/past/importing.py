"""An import's events, from the preview to the steps of its job."""

from collections.abc import Collection, Generator

from games.importing.planning import Proposal
from games.models import Import
from games.tournaments import EventsReport
from jobs.models import Job
from players.models import Player
from players.writing import writing
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.past.batches import batches_of_events
from stratego_stats.tournaments.past.planning import EventPlan, plan_events, planned_anew
from stratego_stats.tournaments.past.summaries import report_on
from stratego_stats.tournaments.past.undoing import pairings_leaving, tidy_in_steps
from stratego_stats.tournaments.past.writing import write_events


def preview_import(me: Player, proposal: Proposal) -> EventsReport | None:
    leaving = pairings_leaving(proposal)
    plans = plan_events(me, proposal, corrected=set(leaving.values()), leaving=leaving)
    events = [plan.earlier.event if plan.earlier else None for plan in plans]
    return report_on(me.log, plans, events)


def import_events(
    import_: Import, me: Player, proposal: Proposal, cleared: Collection[int], job: Job
) -> Generator[None, None, EventsReport | None]:
    """Run again after a kill, it finds the events that it has made, and passes over them."""
    foreseen = plan_events(me, proposal, corrected=set(cleared))
    plans: list[EventPlan] = []
    events: list[Event | None] = []
    for batch in batches_of_events(foreseen, lambda plan: len(plan.rows)):
        with writing(import_.log):
            current = planned_anew(batch)
            events += write_events(import_, me, current)
            job.report()
        plans += current
        yield
    yield from tidy_in_steps(import_.log, cleared, job)
    return report_on(me.log, plans, events)
