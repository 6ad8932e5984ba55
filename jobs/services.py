"""Starting jobs, and running them where no server does."""

import datetime
from collections.abc import Mapping

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from jobs.attempts import Attempt
from jobs.models import Job, JobQuerySet
from jobs.work import work_of
from players.models import Log, User

# Work on at most so many games is over in a moment, and is done before the request ends.
SMALL = 500
KEPT_FOR = datetime.timedelta(days=7)


def start_job(
    kind: str,
    arguments: Mapping[str, object] | None = None,
    *,
    user: User | None = None,
    log: Log | None = None,
    is_small: bool = False,
) -> Job:
    """Under `serve` a large job is left to the runner. Any other is run here, after the commit.

    The jobs that name one `log` run one after another.
    """
    with transaction.atomic():
        job = create_job(kind, arguments, user=user, log=log)
        if not settings.HAS_JOB_RUNNER or (
            is_small and Job.objects.due().filter(pk=job.pk).exists()
        ):
            job.claim()

            def run() -> None:
                finish_jobs_before(job)
                Attempt(work_of(job)).run()

            transaction.on_commit(run, robust=True)
    return job


def start_site_job(kind: str) -> Job:
    """Work for the whole site that comes round again. One that is under way is not doubled.

    Only the latest of its kind is kept, so a failure shows until the next try.
    """
    with transaction.atomic():
        of_this_kind = Job.objects.filter(kind=kind)
        if under_way := of_this_kind.unfinished().first():
            return under_way
        of_this_kind.exclude(finished_at=None).delete()
        return start_job(kind)


def create_job(
    kind: str, arguments: Mapping[str, object] | None, *, user: User | None, log: Log | None
) -> Job:
    language = translation.get_language() or settings.LANGUAGE_CODE
    return Job.objects.create(
        kind=kind, arguments=arguments or {}, user=user, log=log, language=language
    )


def run_due_jobs() -> None:
    while job := Job.objects.due().order_by("pk").first():
        if job.claim():
            Attempt(work_of(job)).run()


def finish_jobs_before(job: Job) -> None:
    if job.log_id:
        take_over_and_finish(Job.objects.filter(log=job.log_id, pk__lt=job.pk))


def take_over_and_finish(jobs: JobQuerySet) -> None:
    """Whoever holds them, so as not to wait for a process that has died."""
    for job in jobs.unfinished().order_by("pk"):
        if job.claim():
            Attempt(work_of(job)).run()


def forget_old_jobs() -> None:
    Job.objects.filter(finished_at__lte=timezone.now() - KEPT_FOR).delete()
