"""Clearing away what has expired. Nothing depends on it: what has expired is already ignored."""

import datetime
import logging
import threading
import time

from django.contrib.admin.models import LogEntry
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone

from games.importing.writing import forget_imports
from games.management.migrating import one_at_a_time
from games.models import Import
from games.services import purge_old_games
from stratego_stats.common.mail.limits import forget_old_mail
from stratego_stats.friends.models import INVITATION_TIME, Invitation

logger = logging.getLogger(__name__)

UPLOAD_TIME = datetime.timedelta(days=1)
ADMIN_HISTORY_TIME = datetime.timedelta(days=90)  # it names users who have been deleted


def tidy() -> None:
    now = timezone.now()
    SessionStore.clear_expired()
    Invitation.objects.filter(created_at__lte=now - INVITATION_TIME).delete()
    unfinished = Import.objects.exclude(state=Import.State.DONE)
    forget_imports(unfinished.filter(touched_at__lte=now - UPLOAD_TIME))
    purge_old_games()
    forget_old_mail()
    LogEntry.objects.filter(action_time__lte=now - ADMIN_HISTORY_TIME).delete()
    # Django's cache drops an entry only when it is read again, and these hold visitors' addresses.
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM cache WHERE expires < %s", [connection.ops.adapt_datetimefield_value(now)]
        )


def keep_tidy(seconds_between: float = 60 * 60) -> None:
    def run() -> None:
        while True:
            time.sleep(seconds_between)
            try:
                with one_at_a_time():
                    tidy()
            except Exception:
                logger.exception("Tidying failed, and will be tried again")
            finally:
                connection.close()

    threading.Thread(target=run, daemon=True).start()
