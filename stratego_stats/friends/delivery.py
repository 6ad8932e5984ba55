"""Taking a log's changes to the other logs that they concern."""

import datetime
from collections import deque
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Change, Game, Side
from jobs.batches import ROWS_A_STEP, in_batches
from jobs.models import Job
from jobs.services import SMALL, start_job
from players.models import Log, User
from stratego_stats.friends.models import Channel, Offer
from stratego_stats.friends.offering import offer_change
from stratego_stats.friends.removals import tell_of_removal
from stratego_stats.friends.twins import notice_twins

# A change that has waited this long for the request that made it was cut off.
OVERDUE = datetime.timedelta(seconds=5)


def deliver(changes: Sequence[Change]) -> None:
    """Called after a save is committed. A large batch is left to a job."""
    if any(change.is_bulk for change in changes):
        start_delivery("deliver", changes, user=changes[0].log.owner)
    else:
        deliver_now(changes)


def deliver_now(changes: Sequence[Change]) -> None:
    """A copy that is written on the way is a change too, and goes to the end of the line."""
    waiting = deque(changes)
    delivered = []
    while waiting:
        change = waiting.popleft()
        if change.has_moved:
            notice_twins(change)
        if change.is_removal:
            tell_of_removal(change)
        else:
            for target in _logs_to_tell(change):
                waiting.extend(offer_change(change, target))
        delivered.append(change.pk)
    Change.objects.filter(pk__in=delivered).update(is_pending=False)


@transaction.atomic
def start_delivery(
    kind: str, changes: Sequence[Change], *, user: User | None, **arguments: object
) -> Job:
    games = sum(len(change.games or []) for change in changes)
    job = start_job(kind, arguments, user=user, is_small=games <= SMALL)
    leave_to(job, changes)
    return job


def leave_to(job: Job, changes: Sequence[Change]) -> None:
    for batch in in_batches([change.pk for change in changes], ROWS_A_STEP):
        Change.objects.filter(pk__in=batch).update(job=job)


def deliver_overdue() -> None:
    """Start a job for whatever a crash or a fault has left undelivered."""
    overdue = Change.objects.filter(is_pending=True, created_at__lte=timezone.now() - OVERDUE)
    orphans = overdue.filter(Q(job=None) | Q(job__finished_at__isnull=False))
    for log in set(orphans.values_list("log", flat=True)):
        start_delivery("deliver", list(orphans.filter(log=log)), user=None)


def _logs_to_tell(change: Change) -> list[Log]:
    """The connected logs whose owner played in one of the games, or that know of one."""
    channels = Channel.objects.filter(source=change.log_id).select_related("target").order_by("pk")
    # New copies agree with the log that they came from.
    others = [channel.target for channel in channels if channel.target_id != change.copied_from]
    if not others:
        return []
    games = change.games or []
    users = set(Side.objects.filter(game__in=games).values_list("player__user", flat=True))
    played = [log for log in others if log.owner_id and log.owner_id in users]
    if played == others:
        return played
    knowing = set(_logs_that_know(games))
    return [log for log in others if log in played or log.pk in knowing]


def _logs_that_know(games: Sequence[int]) -> QuerySet[Game, int]:
    common_keys = Game.objects.filter(pk__in=games).values("common_key")
    holding = Game.objects.filter(common_key__in=common_keys).values_list("log", flat=True)
    return holding.union(Offer.objects.filter(game__in=games).values_list("target", flat=True))
