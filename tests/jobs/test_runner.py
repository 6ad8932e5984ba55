import threading
import time

import pytest
from django.db import OperationalError

from jobs.attempts import MOST_ATTEMPTS, Attempt
from jobs.models import Job
from jobs.runner import Runner, end_leases
from jobs.services import run_due_jobs, start_job
from jobs.work import Work, work_of
from players.models import Log
from players.writing import writing
from tests.support import text_of

steps_done = []


class Count(Work):
    def steps(self):
        while self.job.done < self.job.arguments["to"]:
            steps_done.append(self.job.pk)
            self.job.report(done=self.job.done + 1)
            yield


class FoundAClub(Work):
    def steps(self):
        with writing(self.job.log):
            Log.objects.create(name="Club")
            self.job.report(done=1)
        yield


class Fail(Work):
    def steps(self):
        yield
        raise OperationalError if self.job.arguments.get("database") else ValueError

    def can_give_up(self):
        return self.job.arguments["can_give_up"]


@pytest.fixture(autouse=True)
def kinds(settings):
    steps_done.clear()
    own = {kind.__name__: f"{__name__}.{kind.__name__}" for kind in (Count, FoundAClub, Fail)}
    settings.JOB_KINDS = settings.JOB_KINDS | own


def await_the_end():
    deadline = time.monotonic() + 60
    while Job.objects.unfinished().exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_small_job_is_done_at_once_and_a_large_one_only_where_no_runner_is(db, settings):
    assert start_job("Count", {"to": 2}, is_small=True).is_done
    assert not start_job("Count", {"to": 2}).is_done
    settings.HAS_JOB_RUNNER = False
    assert start_job("Count", {"to": 2}).is_done


def test_jobs_take_turns_unless_they_are_in_one_log(transactional_db, owner, request):
    long, after_it = (start_job("Count", {"to": n}, log=owner.own_log) for n in (4, 1))
    short = start_job("Count", {"to": 1})
    request.getfixturevalue("runner")
    await_the_end()
    assert steps_done == [long.pk, short.pk, long.pk, long.pk, long.pk, after_it.pk]


def test_a_small_job_does_not_jump_its_logs_queue(owner):
    start_job("Count", {"to": 1}, log=owner.own_log)
    assert not start_job("Count", {"to": 1}, log=owner.own_log, is_small=True).is_done


def test_of_two_processes_one_gets_the_job_and_one_that_lost_it_writes_nothing(owner):
    job = start_job("FoundAClub", log=owner.own_log)
    rival = Job.objects.get()
    assert (job.claim(), rival.claim(), Job.objects.due().count()) == (True, False, 0)
    end_leases()
    run_due_jobs()
    Attempt(work_of(job)).run()
    assert Log.objects.filter(name="Club").count() == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"can_give_up": True}, "Something went wrong on the server. Nothing is changed."),
        ({"can_give_up": False}, "Something went wrong on the server. Nothing is lost"),
        ({"can_give_up": True, "database": True}, "The database did not answer. Nothing is lost"),
    ],
)
def test_its_owner_reads_why_a_job_failed_or_pauses(ada, owner, arguments, words):
    job = start_job("Fail", arguments, user=owner)
    run_due_jobs()
    assert words in text_of(ada.get(job.get_absolute_url()))
    assert not Job.objects.due().exists()


def test_a_job_that_keeps_killing_its_process_is_given_up(db):
    job = start_job("Fail", {"can_give_up": True})
    for _ in range(MOST_ATTEMPTS):
        job.claim()
    end_leases()
    run_due_jobs()
    job.refresh_from_db()
    assert (job.state, job.problem) == ("failed", "interrupted")


def test_the_runner_goes_on_with_its_chores_after_a_failure(transactional_db, caplog):
    done = threading.Event()
    errors = [RuntimeError]

    def chore():
        if errors:
            raise errors.pop()
        done.set()

    (runner := Runner(chores={chore: 0})).start()
    assert done.wait(30)
    runner.stop()
    runner.join()
    assert "will be tried again" in caplog.text


def test_a_job_says_that_it_waits_for_an_earlier_one_and_then_how_far_it_is(ada, owner):
    first = start_job("Count", {"to": 1}, user=owner, log=owner.own_log)
    second = start_job("Count", {"to": 2}, user=owner, log=owner.own_log)
    assert "when earlier work" not in text_of(ada.get(first.get_absolute_url()))
    assert "when earlier work" in text_of(ada.get(second.get_absolute_url()))
    second.claim()
    Attempt(work_of(second)).step()
    assert "1 game so far" in text_of(ada.get(second.get_absolute_url()))
