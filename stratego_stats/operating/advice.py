"""What lets the site start, but is probably not what the operator meant."""

from collections.abc import Iterator

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from players.models import User
from stratego_stats.operating import environment
from stratego_stats.operating.disk import has_room


def doubts() -> Iterator[str]:
    for name in environment.unknown_names():
        yield _("%(name)s is no setting of this site, and is ignored.") % {"name": name}
    if settings.SECURE_SSL_REDIRECT and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        yield _("Without STRATEGO_PROXIES, all visitors share one limit on sign-in attempts.")
    if not has_room():
        yield _("The disk is full. The site can be read, but saves nothing until there is room.")
    if (
        connection.vendor != "sqlite"
        and settings.SQLITE_FILE.exists()
        and not User.objects.exists()
    ):
        yield _("This database is empty. To bring your site over, stop and run move_to_postgres.")
