import logging
import sqlite3

from django.contrib import messages
from django.core.management import CommandError
from django.db import connection
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from jobs.services import start_site_job
from players.access import SignedInRequest
from stratego_stats.operating.daily_backups import record, retention
from stratego_stats.operating.daily_backups.health import advice_on, backup_health
from stratego_stats.operating.daily_backups.job import cause_of, last_job
from stratego_stats.operating.daily_backups.making import JOB_KIND, back_up
from stratego_stats.operating.handler import BYTES_A_MESSAGE
from stratego_stats.operating.views.access import (
    has_given_password,
    owner_only,
    owner_with_password,
)

logger = logging.getLogger(__name__)


@owner_only
@require_safe
def backups(request: SignedInRequest) -> HttpResponse:
    if connection.vendor != "sqlite":
        return render(request, "operating/backups_on_postgresql.html")
    own = record.backups_of(record.this_site())
    job = last_job()
    context = {
        "backups": own,
        "other_files": record.files_besides(own),
        "folder": record.folder(),
        "health": backup_health(),
        "is_under_way": job is not None and job.finished_at is None,
        # A download that followed the password at once would leave the browser on that form.
        "may_download": has_given_password(request),
        "kept": retention,
    }
    return render(request, "operating/backups.html", context)


@owner_only
@require_POST
def back_up_now(request: SignedInRequest) -> HttpResponse:
    if connection.vendor == "sqlite":
        start_site_job(JOB_KIND)
    return redirect("site_backups")


@owner_with_password
@require_safe
def download(request: SignedInRequest, name: str) -> HttpResponseBase:
    for backup in record.backups_of(record.this_site()):
        if backup.name == name:
            return _file_of(backup)
    messages.error(request, _("That backup is no longer there. Choose another."))
    return redirect("site_backups")


@owner_with_password
@require_POST
def download_fresh(request: SignedInRequest) -> HttpResponseBase:
    if connection.vendor != "sqlite":
        return redirect("site_backups")
    try:
        backup = back_up(site=record.this_site(), asked_at=timezone.now())
    except (CommandError, OSError, sqlite3.Error) as error:
        logger.exception("A backup failed")
        messages.error(request, f"{_('No backup could be made.')} {advice_on(cause_of(error))}")
        return redirect("site_backups")
    return _file_of(backup)


def _file_of(backup: record.Backup) -> FileResponse:
    response = FileResponse(
        backup.path.open("rb"),
        as_attachment=True,
        filename=f"stratego-{timezone.localtime(backup.made_at):%Y-%m-%d-%H%M}.sqlite3",
        content_type="application/vnd.sqlite3",
    )
    response.block_size = BYTES_A_MESSAGE
    return response
