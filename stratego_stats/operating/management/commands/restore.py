import shutil
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.translation import gettext as _

from games.management.migrating import database_file
from games.management.snapshots import backup_path
from stratego_stats.operating.backups import checked_copy, contents, described, require_sqlite
from stratego_stats.operating.starting import nobody_serving


class Command(BaseCommand):
    help = "Bring a SQLite site back from a file that backup wrote."
    requires_system_checks: list[str] = []  # they would open the database, which may be damaged

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace a site that is there")

    def handle(self, *, file: Path, force: bool, **options: Any) -> None:
        require_sqlite()
        connection.close()
        database = database_file()
        with nobody_serving(), checked_copy(file) as copy:
            is_in_use = _is_in_use(database)
            if is_in_use and not force:
                message = _("There is a site in %(file)s. Add --force to replace it.")
                raise CommandError(message % {"file": database})
            aside = backup_path("before-restore") if is_in_use else copy.with_name("empty")
            # Moved and not copied, so that a damaged database is kept too.
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{database}{suffix}")).exists():
                    shutil.move(part, f"{aside}{suffix}")
            shutil.move(copy, database)
        if is_in_use:
            self.stdout.write(_("What was there is kept in %(file)s.") % {"file": aside})
        self.stdout.write(_("Restored (%(contents)s).") % {"contents": described(database)})


def _is_in_use(database: Path) -> bool:
    try:
        return database.exists() and any(contents(database).values())
    except sqlite3.DatabaseError:
        return True
