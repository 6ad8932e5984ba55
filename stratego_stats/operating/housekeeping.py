"""Clearing away what has expired. Nothing depends on it: what has expired is already ignored."""

import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone

from games.changes import forget_old_changes
from games.importing.services import forget_imports
from games.management.migrating import one_at_a_time
from games.models import Import
from games.services import purge_old_games
from games.setups.saved import forget_deleted_setups
from jobs.services import forget_old_jobs
from stratego_stats.common.mail.limits import forget_old_mail
from stratego_stats.friends.answers import forget_old_answers
from stratego_stats.friends.models import INVITATION_TIME, Invitation
from stratego_stats.friends.parcels import forget_parcels

UPLOAD_TIME = datetime.timedelta(days=1)
ADMIN_HISTORY_TIME = datetime.timedelta(days=90)  # it names users who have been deleted


def tidy() -> None:
    now = timezone.now()
    SessionStore.clear_expired()
    Invitation.objects.filter(created_at__lte=now - INVITATION_TIME).delete()
    unfinished = Import.objects.exclude(state=Import.State.DONE)
    forget_imports(unfinished.filter(touched_at__lte=now - UPLOAD_TIME))
    purge_old_games()
    forget_deleted_setups()
    forget_old_mail()
    forget_old_changes()
    forget_old_jobs()
    forget_old_answers()
    forget_parcels()
    LogEntry.objects.filter(action_time__lte=now - ADMIN_HISTORY_TIME).delete()
    # Django's cache drops an entry only when it is read again, and these hold visitors' addresses.
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM cache WHERE expires < %s", [connection.ops.adapt_datetimefield_value(now)]
        )


def tidy_in_turn() -> None:
    with one_at_a_time():
        tidy()
