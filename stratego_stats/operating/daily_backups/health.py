"""How the backups stand, in the owner's words."""

from typing import Literal, NamedTuple

from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from stratego_stats.operating.daily_backups.job import EVERY, last_job
from stratego_stats.operating.daily_backups.making import room_lacking
from stratego_stats.operating.daily_backups.record import Backup, folder, latest_of, this_site


class BackupHealth(NamedTuple):
    level: Literal["good", "notice", "problem"]
    summary: str
    advice: str


def backup_health() -> BackupHealth:
    if connection.vendor != "sqlite":
        return BackupHealth(
            "notice",
            _("The site does not back up PostgreSQL by itself."),
            _("Make sure that your database provider does, or run pg_dump every day."),
        )
    latest = latest_of(this_site())
    job = last_job()
    if job and job.has_failed and not (latest and latest.made_at > job.created_at):
        advice = [
            advice_on(job.outcome.get("cause", "")),
            _("The site tries again by itself."),
        ]
        summary = [_("The last backup failed."), *([_last_good_one(latest)] if latest else [])]
        return BackupHealth("problem", " ".join(summary), " ".join(advice))
    is_late = latest is not None and timezone.now() - latest.made_at > 2 * EVERY
    if (latest is None or is_late) and room_lacking():  # on a full disk no job can even start
        return BackupHealth("problem", _("There is no room for a backup."), advice_on("room"))
    if latest is None:
        return BackupHealth(
            "notice",
            _("There is no backup yet."),
            _("The site makes one every day. You can also make one now."),
        )
    if is_late:
        return BackupHealth(
            "problem",
            _last_good_one(latest),
            _("Make one now. Daily backups are only made while “stratego-stats serve” runs."),
        )
    return BackupHealth(
        "good",
        _("The last backup was made at %(time)s on %(day)s.") % _when(latest),
        _("Download one now and then, so that you still have it if this computer breaks."),
    )


def advice_on(cause: str) -> str:
    if cause == "room":
        if lacking := room_lacking():
            message = _("It would leave too little room on the disk. Free at least %(size)s.")
            return message % {"size": filesizeformat(lacking)}
        return _("The server’s disk was full.")
    if cause == "folder":
        message = _("The site could not write in %(folder)s. Check that it is allowed to.")
        return message % {"folder": folder()}
    if cause == "damage":
        return _(
            "The copy failed its check, so the database or the disk may be damaged. "
            "Download the last good backup, and keep it safe."
        )
    return _("The server’s log says what went wrong.")


def _last_good_one(backup: Backup) -> str:
    return _("The newest good backup is from %(day)s.") % _when(backup)


def _when(backup: Backup) -> dict[str, str]:
    moment = timezone.localtime(backup.made_at)
    return {"day": date_format(moment), "time": date_format(moment, "TIME_FORMAT")}
