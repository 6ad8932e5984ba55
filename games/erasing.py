"""Deleting a whole log, in short transactions."""

from collections.abc import Iterator
from typing import Any

from django.db.models import ManyToOneRel, QuerySet

from games.models import Game, ImportPicture, Photo
from games.photos import PHOTOS_A_STEP, delete_in_steps
from jobs.batches import batches_of
from jobs.models import Job
from jobs.services import SMALL, start_job
from jobs.work import Steps, Work
from players.models import Log, Player
from players.writing import writing


def start_erasing(log: Log) -> None:
    """For a log that nobody can reach any more."""
    log.jobs.all().delete()
    start_job("erase_log", {"log": log.pk}, is_small=is_small(log))


def is_small(log: Log) -> bool:
    if any(rows[: PHOTOS_A_STEP + 1].count() > PHOTOS_A_STEP for rows in _pictures(log)):
        return False
    return all(rows[: SMALL + 1].count() <= SMALL for rows in _contents(log))


def empty(log: Log, job: Job) -> Steps:
    """Delete all that is in the log, and report the games as the job's progress."""
    job.report(total=job.done + log.games.count())
    for rows in _pictures(log):
        for _step in delete_in_steps(log, rows):
            job.report()
            yield
    for rows in _contents(log):
        for batch in batches_of(rows):
            with writing(log):
                deleted = batch.delete()[1]
                job.report(done=job.done + deleted.get(Game._meta.label, 0))
            yield


class EraseLog(Work):
    def steps(self) -> Steps:
        if log := Log.objects.filter(pk=self.job.arguments["log"]).first():
            yield from empty(log, self.job)
            with writing(log):
                log.delete()


def _pictures(log: Log) -> list[QuerySet[Any]]:
    """These are too large to go in the same transaction as what they belong to."""
    return [Photo.objects.filter(game__log=log), ImportPicture.objects.filter(of_import__log=log)]


def _contents(log: Log) -> Iterator[QuerySet[Any]]:
    """Every table that names a log, so that one added later is not forgotten."""
    yield log.games.all()
    for relation in Log._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.field.model not in (Game, Player):
            yield relation.field.model._default_manager.filter(**{relation.field.name: log})
    yield log.players.all()  # last, since the rest names them
