from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from games.management.database import database_file, migrate_if_needed
from games.management.snapshots import backup_path, snapshot
from stratego_stats.operating.backups import described, require_sqlite
from stratego_stats.operating.models import SiteKey


class Command(BaseCommand):
    help = "Write the whole SQLite site to one file. The site may be in use meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="or a folder; by default backups in the data folder"
        )
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *, file: Path | None, force: bool, **options: Any) -> None:
        require_sqlite()
        migrate_if_needed()
        SiteKey.current()
        if file is None or file.is_dir():
            file = backup_path("stratego", file)
        if file.exists() and file.samefile(database_file()):
            raise CommandError(_("%(file)s is the site’s own database.") % {"file": file})
        if file.exists() and not force:
            raise CommandError(_("%(file)s exists. Add --force to replace it.") % {"file": file})
        snapshot(database_file(), file)
        values = {"file": file, "contents": described(file)}
        self.stdout.write(_("Backed up to %(file)s (%(contents)s).") % values)
