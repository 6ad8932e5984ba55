"""Clearing away what has expired. Nothing depends on it: what has expired is already ignored."""

import datetime
from collections.abc import Callable

from django.contrib.admin.models import LogEntry
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from games.changes import forget_old_changes
from games.importing.services import forget_imports
from games.management.migrating import one_at_a_time
from games.models import Import
from games.services import purge_old_games
from games.setups.saved import forget_deleted_setups
from jobs.full_disk import unless_the_disk_is_full
from jobs.services import forget_old_jobs, start_site_job
from jobs.work import Steps, Work
from stratego_stats.common.mail.limits import forget_old_mail
from stratego_stats.friends.answers import forget_old_answers
from stratego_stats.friends.models import INVITATION_TIME, Invitation
from stratego_stats.friends.parcels import forget_parcels
from stratego_stats.operating.models import AccountInvitation

UPLOAD_TIME = datetime.timedelta(days=1)
ADMIN_HISTORY_TIME = datetime.timedelta(days=90)  # it names users who have been deleted


def _forget_invitations() -> None:
    too_old = timezone.now() - INVITATION_TIME
    Invitation.objects.filter(created_at__lte=too_old).delete()
    AccountInvitation.objects.filter(created_at__lte=too_old).delete()


def _forget_uploads() -> None:
    unfinished = Import.objects.exclude(state=Import.State.DONE)
    forget_imports(unfinished.filter(touched_at__lte=timezone.now() - UPLOAD_TIME))


def _forget_admin_history() -> None:
    LogEntry.objects.filter(action_time__lte=timezone.now() - ADMIN_HISTORY_TIME).delete()


def _forget_cache_entries() -> None:
    """Django drops an entry only when it is read again, and these hold visitors' addresses."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM cache WHERE expires < %s", [now])


_TASKS: tuple[Callable[[], object], ...] = (
    SessionStore.clear_expired,
    _forget_invitations,
    _forget_uploads,
    purge_old_games,
    forget_deleted_setups,
    forget_old_mail,
    forget_old_changes,
    forget_old_jobs,
    forget_old_answers,
    forget_parcels,
    _forget_admin_history,
    _forget_cache_entries,
)


def tidy() -> None:
    with one_at_a_time():
        for task in _TASKS:
            task()


def start_tidying() -> None:
    with unless_the_disk_is_full():
        start_site_job("tidy")


class Tidy(Work):
    def steps(self) -> Steps:
        for task in _TASKS[self.job.done :]:
            with one_at_a_time():
                task()
            self.job.report(done=self.job.done + 1)
            yield

    def can_give_up(self) -> bool:
        return True  # the next hour's does what is left

    def title(self) -> str:
        return _("Clearing away what has expired")
