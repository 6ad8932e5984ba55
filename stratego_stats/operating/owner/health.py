"""How the site is doing, in its owner's words. Nothing here comes from anyone's games."""

import datetime
import shutil
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.db.models import Count, Max
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.management.migrating import database_file
from jobs.models import Job, JobQuerySet
from jobs.services import KEPT_FOR
from jobs.work import Link
from players import choices
from stratego_stats.common.links import reach
from stratego_stats.operating import environment
from stratego_stats.operating.daily_backups.health import backup_health
from stratego_stats.operating.daily_backups.making import JOB_KIND as BACKUP_JOB
from stratego_stats.operating.disk import has_room
from stratego_stats.operating.version import version

Level = Literal["problem", "notice", "good"]
WORST_FIRST: tuple[Level, ...] = ("problem", "notice", "good")
LITTLE_ROOM = 500_000_000  # bytes
LONG_WAIT = datetime.timedelta(minutes=10)  # for a job that could start
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


class Finding(NamedTuple):
    level: Level
    summary: str
    advice: str = ""
    link: Link | None = None
    details: tuple[str, ...] = ()
    command: str = ""


class Check(NamedTuple):
    topic: str
    finding: Finding


def checks(*, opened_at: str) -> list[Check]:
    """The worst first. `opened_at` is the host and port in the owner's own browser."""
    found = [
        Check(_("Backups"), backups()),
        Check(_("Disk"), disk()),
        Check(_("Address"), address(opened_at)),
        Check("HTTPS", https()),
        Check(_("Mail"), mail()),
        Check(_("Work in the background"), jobs()),
        *(Check(_("Settings"), finding) for finding in unknown_settings()),
        Check(_("Version"), release()),
    ]
    return sorted(found, key=lambda check: WORST_FIRST.index(check.finding.level))


def backups() -> Finding:
    health = backup_health()
    link = Link(_("To the backups"), reverse("site_backups"))
    return Finding(health.level, health.summary, health.advice, link)


def disk() -> Finding:
    if connection.vendor != "sqlite":
        return Finding(
            "notice",
            _("The site cannot see how much room PostgreSQL has left."),
            _("Keep an eye on that where your database runs."),
        )
    advice = _("Remove files that you no longer need from the server, or give it a larger disk.")
    if not has_room():
        summary = _(
            "The disk is full. The site can be read, but saves nothing until there is room."
        )
        return Finding("problem", summary, advice)
    free = shutil.disk_usage(database_file().parent).free
    if free < LITTLE_ROOM:
        summary = _("The disk has only %(size)s free.") % {"size": filesizeformat(free)}
        return Finding("notice", summary, advice)
    return Finding("good", _("The disk has %(size)s free.") % {"size": filesizeformat(free)})


def address(opened_at: str) -> Finding:
    site = urlsplit(settings.SITE_URL)
    names = {"url": settings.SITE_URL, "host": opened_at}
    if reach() == "computer":
        summary = _(
            "Links begin with %(url)s, so they open only on the computer that runs the site."
        )
        if not _is_this_computer(opened_at):
            advice = _(
                "You opened the site at %(host)s. Set SITE_URL to the whole address that people "
                "use, and restart the site."
            )
            return Finding("problem", summary % names, advice % names)
        return _how_to_let_phones_in(summary % names)
    # A proxy may leave the port out, and on the server itself localhost is as good as any name.
    if urlsplit(f"//{opened_at}").hostname != site.hostname and not _is_this_computer(opened_at):
        return Finding(
            "notice",
            _("Links begin with %(url)s, but you opened the site at %(host)s.") % names,
            _("If that first address does not open, correct SITE_URL and restart the site."),
        )
    if reach() == "network":
        return Finding(
            "good",
            _("Links begin with %(url)s, and open on your own network.") % names,
            _("Have your router keep this address fixed, or links stop working when it changes."),
        )
    return Finding("good", _("Links begin with %(url)s.") % names)


def _is_this_computer(host_and_port: str) -> bool:
    host = urlsplit(f"//{host_and_port}").hostname or ""
    return host in _THIS_COMPUTER or host.endswith(".localhost")


def _how_to_let_phones_in(summary: str) -> Finding:
    if settings.IN_CONTAINER:
        advice = _("To let phones in, set SITE_URL to an address that they can open, and restart.")
        return Finding("notice", summary, advice)
    advice = _("To let phones on your Wi-Fi in, start the site with one of these commands:")
    commands = "stratego-stats serve --host 0.0.0.0\nmake run HOST=0.0.0.0"
    return Finding("notice", summary, advice, command=commands)


def https() -> Finding:
    if settings.SITE_URL.startswith("https://"):
        if settings.ALLAUTH_TRUSTED_PROXY_COUNT:
            return Finding("good", _("The site uses HTTPS, so passwords and games travel safely."))
        return Finding(
            "notice",
            _("The site uses HTTPS, but all visitors share one limit on sign-in attempts."),
            _("Set STRATEGO_PROXIES=1 and restart the site, so that it can tell them apart."),
        )
    if reach() == "computer":
        return Finding("good", _("You need no HTTPS while only this computer uses the site."))
    advice = _(
        "Put Caddy or Tailscale in front of the site, and set SITE_URL to the https address. "
        "The manual explains it under “HTTPS”."
    )
    if reach() == "network":
        summary = _("Without HTTPS, phones cannot open the site when they have no signal.")
        return Finding("notice", summary, advice)
    summary = _("The site is on the internet without HTTPS, so others could read passwords.")
    return Finding("problem", summary, advice)


def mail() -> Finding:
    chosen = choices.afresh()
    if not chosen.mail_enabled:
        return Finding(
            "notice",
            _("The site sends no mail."),
            _(
                "It works without. If someone forgets their password, you make a link for them "
                "under People. With a mail server they can do that themselves."
            ),
            Link(_("Set up mail"), f"{reverse('site_settings')}#mail-form"),
        )
    return Finding(
        "good",
        _("The site is set to send mail through %(host)s.") % {"host": chosen.mail_host},
        _("To see whether it arrives, send a test message under Settings."),
    )


def jobs() -> Finding:
    """Backups have a line of their own."""
    now = timezone.now()
    if Job.objects.due().filter(not_before__lte=now - LONG_WAIT).exists():
        return Finding(
            "problem",
            _("Work such as imports has been waiting for more than ten minutes."),
            _("Restart the site with “serve”, which does this work. Nothing is lost meanwhile."),
        )
    others = Job.objects.exclude(kind=BACKUP_JOB)
    held_up = others.filter(state=Job.State.WORKING).exclude(problem="")
    failed = others.filter(state=Job.State.FAILED, created_at__gt=now - KEPT_FOR)
    if count := held_up.count():
        summary = ngettext("%(count)d task is held up.", "%(count)d tasks are held up.", count)
        advice = _("The site tries again by itself. The server’s log says what went wrong.")
        details = (*_causes(held_up), *_causes(failed))
        return Finding("problem", summary % {"count": count}, advice, details=details)
    if count := failed.count():
        summary = ngettext(
            "%(count)d task failed in the last week.",
            "%(count)d tasks failed in the last week.",
            count,
        )
        advice = _("Nothing was left half done. If it happens again, look in the server’s log.")
        return Finding("notice", summary % {"count": count}, advice, details=(*_causes(failed),))
    return Finding("good", _("No import or other long task has failed in the last week."))


def _causes(troubled: JobQuerySet) -> Iterator[str]:
    """By the problem alone, since a job's own title may name a player or a club."""
    groups = troubled.values("problem").annotate(count=Count("pk"), last=Max("created_at"))
    for group in groups.order_by("-last"):
        line = ngettext(
            "%(problem)s Once, in a task that began on %(when)s.",
            "%(problem)s %(count)d times, last in a task that began on %(when)s.",
            group["count"],
        )
        yield line % {
            "problem": Job.Problem(group["problem"] or Job.Problem.FAULT).label,
            "count": group["count"],
            "when": date_format(timezone.localtime(group["last"]), "SHORT_DATETIME_FORMAT"),
        }


def unknown_settings() -> Iterator[Finding]:
    for name in environment.unknown_names():
        yield Finding(
            "notice",
            _("%(name)s is no setting of this site, and is ignored.") % {"name": name},
            _("Check its spelling in the manual, under “Settings”."),
        )


def release() -> Finding:
    return Finding(
        "good",
        _("This is Stratego Stats %(version)s.") % {"version": version()},
        _("The site does not look for newer versions. The manual says how to upgrade."),
    )
