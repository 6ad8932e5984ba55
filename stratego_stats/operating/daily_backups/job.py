"""When a backup is due, and the job that makes it."""

import datetime
import sqlite3
import threading
import time
from concurrent.futures import Future, wait

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game
from jobs.full_disk import is_full_disk, unless_the_disk_is_full
from jobs.models import LEASE, Job
from jobs.services import start_site_job
from jobs.work import Steps, Work
from players.models import User
from stratego_stats.operating.daily_backups.making import JOB_KIND, back_up
from stratego_stats.operating.daily_backups.record import Backup, latest_of, this_site

EVERY = datetime.timedelta(days=1)
AFTER_A_FAILURE = datetime.timedelta(minutes=15)
_SECONDS_A_STEP = 0.01


def is_due() -> bool:
    latest = latest_of(this_site())
    if latest is None or timezone.now() - latest.made_at >= EVERY:
        return User.objects.exists()
    # A new site's first backup may be from just before its first games.
    return not latest.games and Game.objects.counted().exists()


def last_job() -> Job | None:
    return Job.objects.filter(kind=JOB_KIND).order_by("pk").last()


def start_backup_if_due(*, serving_since: datetime.datetime) -> None:
    """After a failure it waits a while, unless the server has been restarted since."""
    if connection.vendor != "sqlite" or not is_due():
        return
    if job := last_job():
        if job.finished_at is None:
            return
        is_recent = job.finished_at > max(serving_since, timezone.now() - AFTER_A_FAILURE)
        if job.has_failed and is_recent:
            return
    with unless_the_disk_is_full(), transaction.atomic():
        if is_due():  # again, now that no other server can finish one in between
            start_site_job(JOB_KIND)


def cause_of(error: BaseException) -> str:
    """A key of `health.advice_on`."""
    if is_full_disk(error):
        return "room"
    fault = error.__cause__ or error  # `snapshot` wraps it
    if isinstance(fault, OSError):
        return "folder"
    return "damage" if type(fault) is sqlite3.DatabaseError else ""


class BackUp(Work):
    def steps(self) -> Steps:
        if connection.vendor != "sqlite":  # the job came along in a move to PostgreSQL
            return
        making = _in_a_thread(site=this_site(), asked_at=self.job.created_at)
        renewed_at = time.monotonic()
        while not wait([making], _SECONDS_A_STEP).done:
            if time.monotonic() - renewed_at > LEASE.total_seconds() / 4:
                self.job.report()
                renewed_at = time.monotonic()
            yield
        if error := making.exception():
            self.job.report(outcome={"cause": cause_of(error)})
            raise error

    def can_give_up(self) -> bool:
        return True

    def title(self) -> str:
        return _("Making a backup")


def _in_a_thread(*, site: str, asked_at: datetime.datetime) -> Future[Backup]:
    """So that other jobs go on meanwhile. A pool's thread would hold up the server's stop."""
    making: Future[Backup] = Future()

    def make() -> None:
        try:
            making.set_result(back_up(site=site, asked_at=asked_at))
        except Exception as error:
            making.set_exception(error)

    threading.Thread(target=make, name="backup", daemon=True).start()
    return making
