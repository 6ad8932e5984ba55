"""A log's journal. Every write to games adds to it, inside the same `writing(log)`."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from games.models import Change
from games.signals import tell_listeners
from jobs.batches import batches_of, in_batches
from players.models import Log

# A change is delivered to a log in one transaction, which has to be short.
GAMES_A_CHANGE = 100
KEPT_FOR = datetime.timedelta(days=1)
_MOST_FOLLOWED = 50


class Mark(NamedTuple):
    """A place in the journal. After a backup is restored its key can recur, but not its version."""

    change: int
    version: UUID


def record_saved(
    log: Log,
    games: Sequence[int],
    *,
    has_moved: bool = False,
    is_merge: bool = False,
    copied_from: int | None = None,
    former_event: str | None = None,
) -> list[Change]:
    """Note games that are new, edited or restored. Returns the changes that are to be delivered."""
    is_pending = has_moved or copied_from is not None or log.is_connected()
    changes = _record(
        log,
        games,
        is_pending=is_pending,
        has_moved=has_moved,
        is_merge=is_merge,
        copied_from=copied_from,
        former_event=former_event,
    )
    tell_listeners(changes)
    return changes if is_pending else []


def record_binned(log: Log, games: Sequence[int]) -> list[Change]:
    """Returns the changes that are to be delivered: whoever has a copy is told."""
    is_pending = log.is_connected()
    changes = _record(log, games, is_pending=is_pending, is_removal=True)
    return changes if is_pending else []


def record_removed(log: Log, games: Sequence[int]) -> None:
    """For games that go as if they had never come. Other logs keep their copies, unasked."""
    _record(log, games)


def deliver_after_commit(changes: Sequence[Change]) -> None:
    """If that fails or is cut off, the save stands and a job delivers it a little later."""

    def deliver() -> None:
        # Named in the settings, since friends build on games and not the other way round.
        import_string(settings.GAME_DELIVERY)(changes)

    if changes:
        transaction.on_commit(deliver, robust=True)


def games_in(changes: QuerySet[Change]) -> set[int]:
    return {key for games in changes.values_list("games", flat=True) for key in games or []}


def latest_mark(log: Log) -> Mark | None:
    latest = log.changes.order_by("pk").values_list("pk", "version").last()
    return Mark(*latest) if latest else None


def changes_since(log: Log, mark: Mark | None) -> tuple[set[int] | None, Mark | None]:
    """The keys of the games that were touched, or None if all may have been; and the new mark."""
    if mark is None:
        return None, latest_mark(log)
    changes = list(log.changes.filter(pk__gte=mark.change).order_by("pk")[:_MOST_FOLLOWED])
    marks = [Mark(change.pk, change.version) for change in changes]
    later = [change.games for change in changes[1:]]
    if marks[:1] != [mark] or len(changes) == _MOST_FOLLOWED or None in later:
        return None, latest_mark(log)
    return {key for games in later for key in games or []}, marks[-1]


def forget_old_changes() -> None:
    old = Change.objects.filter(is_pending=False, created_at__lte=timezone.now() - KEPT_FOR)
    for batch in batches_of(old):
        batch.delete()


def _record(log: Log, games: Sequence[int], **details: object) -> list[Change]:
    is_bulk = len(games) > GAMES_A_CHANGE
    return Change.objects.bulk_create(
        Change(log=log, version=log.version, games=list(batch), is_bulk=is_bulk, **details)
        for batch in in_batches(games, GAMES_A_CHANGE)
    )
