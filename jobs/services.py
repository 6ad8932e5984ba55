"""Starting jobs, and running them where no server does."""

import datetime
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from jobs.attempts import Attempt
from jobs.models import Job
from jobs.work import work_of
from players.models import Log, User

# Work on at most so many games is over in a moment, and is done before the request ends.
SMALL = 500
KEPT_FOR = datetime.timedelta(days=7)

_is_in_a_command: ContextVar[bool] = ContextVar("is_in_a_command", default=False)


def start_job(
    kind: str,
    arguments: Mapping[str, object] | None = None,
    *,
    user: User | None = None,
    log: Log | None = None,
    is_small: bool = False,
) -> Job:
    """A small job is run here, once the transaction is committed. Others are left to `serve`.

    The jobs that name one `log` run one after another.
    """
    job = create_job(kind, arguments, user=user, log=log)

    def run() -> None:
        if Job.objects.due().filter(pk=job.pk).exists() and job.claim():
            Attempt(work_of(job)).run()

    if is_small or _is_in_a_command.get():
        transaction.on_commit(run, robust=True)
    return job


def create_job(
    kind: str, arguments: Mapping[str, object] | None, *, user: User | None, log: Log | None
) -> Job:
    language = translation.get_language() or settings.LANGUAGE_CODE
    return Job.objects.create(
        kind=kind, arguments=arguments or {}, user=user, log=log, language=language
    )


@contextmanager
def running_jobs_here() -> Iterator[None]:
    """For a command: every job that it starts is run before it goes on, however large."""
    token = _is_in_a_command.set(True)
    try:
        yield
    finally:
        _is_in_a_command.reset(token)


def run_due_jobs() -> None:
    while job := Job.objects.due().order_by("pk").first():
        if job.claim():
            Attempt(work_of(job)).run()


def finish_jobs_before(job: Job) -> None:
    """Those of its log. They are taken over, so as not to wait for a process that has died."""
    for earlier in Job.objects.unfinished().filter(log=job.log_id, pk__lt=job.pk).order_by("pk"):
        if earlier.claim():
            Attempt(work_of(earlier)).run()


def forget_old_jobs() -> None:
    Job.objects.filter(finished_at__lte=timezone.now() - KEPT_FOR).delete()
