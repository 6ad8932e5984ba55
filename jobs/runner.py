"""The runner that `serve` starts."""

import logging
import threading
import time
from collections.abc import Callable, Mapping

from django.db import close_old_connections, connection
from django.utils import timezone

from jobs.attempts import Attempt
from jobs.models import Job
from jobs.work import kind_of, work_of

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 8
IDLE_SECONDS = 0.25


class Runner(threading.Thread):
    """Gives each job a step in turn, so that a short one waits for a step and not for a whole job.

    It is one thread, since a thread that reads a file would slow down one that holds a lock.
    The longest step is parsing one file.
    """

    def __init__(self, chores: Mapping[Callable[[], object], float]) -> None:
        """A chore is called again and again, with so many seconds between."""
        super().__init__(daemon=True)
        self._chores = chores
        self._last_done = dict.fromkeys(chores, time.monotonic())
        self._attempts: dict[int, Attempt] = {}
        self._is_stopped = threading.Event()

    def run(self) -> None:
        while not self._is_stopped.is_set():
            try:
                self._take_turns()
            except Exception:
                logger.exception("The jobs are held up, and will be tried again")
                self._is_stopped.wait(2)
            if not self._attempts:
                close_old_connections()
                self._is_stopped.wait(IDLE_SECONDS)
        connection.close()

    def stop(self) -> None:
        self._is_stopped.set()

    def _take_turns(self) -> None:
        for key, attempt in list(self._attempts.items()):
            close_old_connections()
            if not attempt.step():
                del self._attempts[key]
        close_old_connections()
        room = MOST_AT_ONCE - len(self._attempts)
        for job in Job.objects.due().exclude(pk__in=self._attempts).order_by("pk")[:room]:
            if job.claim():
                self._attempts[job.pk] = Attempt(work_of(job))
        for chore, seconds in self._chores.items():
            if time.monotonic() - self._last_done[chore] >= seconds:
                self._last_done[chore] = time.monotonic()
                chore()


def end_leases() -> None:
    """At a start, so that what the last server left goes on at once.

    If another server still holds one, it loses the job at its next step.
    """
    keys = [job.pk for job in Job.objects.unfinished() if kind_of(job).can_resume]
    Job.objects.filter(pk__in=keys).update(not_before=timezone.now())
