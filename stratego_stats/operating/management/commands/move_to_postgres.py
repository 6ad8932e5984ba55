from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.translation import gettext as _

from games.management.migrating import migrate_if_needed
from players.models import User
from stratego_stats.operating.backups import checked_copy, described
from stratego_stats.operating.models import SiteKey
from stratego_stats.operating.moving import copy_site
from stratego_stats.operating.starting import nobody_serving


class Command(BaseCommand):
    help = "Copy the SQLite site into the empty PostgreSQL database that DATABASE_URL names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a backup; by default the site in the data folder"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError(_("Set DATABASE_URL to the PostgreSQL database to move to."))
        with nobody_serving(), checked_copy(file or settings.SQLITE_FILE) as copy:
            migrate_if_needed()
            if User.objects.exists():
                raise CommandError(_("The database in DATABASE_URL has accounts already."))
            copy_site(copy)
            SiteKey.current()
            message = _("Moved (%(contents)s). From now on, start the site with this DATABASE_URL.")
            self.stdout.write(message % {"contents": described(copy)})
