"""One attempt at a job that this process has claimed, a step at a time."""

import datetime
import logging
import time
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.utils import timezone, translation

from jobs.full_disk import is_full_disk
from jobs.models import Job, TakenOverError
from jobs.work import Steps, Work

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 5  # at a job that can give up
LONGEST_PAUSE = 10 * 60  # seconds between two attempts
# SQLite has no queue: a writer that waits tries again every 25 ms at first, and later every 100.
SQLITE_BREATHER = 0.03


class Attempt:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.job = work.job
        self._steps = self._all_steps()

    def step(self) -> bool:
        """Do the next step, and say whether there is more to do."""
        try:
            with translation.override(self.job.language):
                next(self._steps)
        except (StopIteration, TakenOverError, Job.DoesNotExist):
            return False
        except InterruptedError:
            self.stop(Job.Problem.INTERRUPTED)
        except Exception as error:
            logger.exception("A step of %s failed", self.job)
            self.stop(problem_of(error))
        if connection.vendor == "sqlite":
            time.sleep(SQLITE_BREATHER)
        return True

    def run(self) -> None:
        while self.step():
            pass

    def stop(self, problem: str) -> None:
        """The steps that follow note the problem, and take the work back if that can be done."""
        self._steps = self._after(problem)

    def _all_steps(self) -> Steps:
        if self.job.has_failed:
            yield from self._give_up()
        elif self.job.attempts > MOST_ATTEMPTS and self.work.can_give_up():
            yield from self._after(self.job.problem or Job.Problem.INTERRUPTED)
        else:
            yield from self.work.steps()
            self.job.report(state=Job.State.DONE, finished_at=timezone.now())

    def _after(self, problem: str) -> Steps:
        # On a full disk even this can fail. The job is then taken up again when its lease ends.
        for _ in range(20):
            with suppress(DatabaseError, InterfaceError):
                gives_up = self._note(problem)
                break
            yield
        else:
            return
        if gives_up:
            yield from self._give_up()

    def _note(self, problem: str) -> bool:
        """Save the problem, and say whether the job gives up. If not, it pauses."""
        # The step that failed may have reported what was then rolled back.
        self.job.refresh_from_db(fields=["state", "problem", "done", "total", "outcome"])
        may_pass = problem == Job.Problem.DATABASE and self.job.attempts < MOST_ATTEMPTS
        if self.job.is_working and not may_pass and self.work.can_give_up():
            self.job.report(state=Job.State.FAILED, problem=problem)
            return True
        pause = datetime.timedelta(seconds=min(2**self.job.attempts, LONGEST_PAUSE))
        first_problem = self.job.problem if self.job.has_failed else problem
        self.job.report(problem=first_problem, not_before=timezone.now() + pause)
        return False

    def _give_up(self) -> Steps:
        yield from self.work.give_up()
        self.job.report(finished_at=timezone.now())


def problem_of(error: Exception) -> str:
    if is_full_disk(error):
        return Job.Problem.DISK_FULL
    if isinstance(error, OperationalError | InterfaceError):
        return Job.Problem.DATABASE
    return Job.Problem.FAULT
