import os
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from games.management.migrating import database_file, migrate_if_needed
from games.management.snapshots import backup_path, snapshot
from stratego_stats.operating.backups import contents, described, require_sqlite
from stratego_stats.operating.models import SiteKey


def _file_or_folder(text: str) -> Path:
    if text.endswith(("/", os.sep)):
        Path(text).mkdir(parents=True, exist_ok=True)
    return Path(text)


class Command(BaseCommand):
    help = "Write the whole SQLite site to one file. The site may be in use meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=_file_or_folder,
            help="or a folder; by default backups in the data folder",
        )
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *, file: Path | None, force: bool, **options: Any) -> None:
        require_sqlite()
        # Never an upgrade, since the version before this one may still be serving.
        if not database_file().exists():
            migrate_if_needed()
        with suppress(DatabaseError):  # a database from before the key was kept in it
            SiteKey.current()
        if file is None or file.is_dir():
            file = backup_path("stratego", file)
        if file.exists() and file.samefile(database_file()):
            raise CommandError(_("%(file)s is the site’s own database.") % {"file": file})
        if file.exists() and not force:
            raise CommandError(_("%(file)s exists. Add --force to replace it.") % {"file": file})
        if file.exists() and not contents(database_file())["accounts"]:
            message = _("The site in %(folder)s has no accounts, so %(file)s is not replaced.")
            raise CommandError(message % {"folder": database_file().parent, "file": file})
        snapshot(database_file(), file)
        values = {"file": file, "contents": described(file)}
        self.stdout.write(_("Backed up to %(file)s (%(contents)s).") % values)
