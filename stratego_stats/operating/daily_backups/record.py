"""The list of the files that the site made itself, and so may remove.

It is kept beside them and not in the database, which a restore would set back.
"""

import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

_RECORD = "automatic.json"


@dataclass(frozen=True)
class Backup:
    name: str
    site: str
    made_at: datetime
    size: int
    sha256: str
    accounts: int
    games: int

    @property
    def path(self) -> Path:
        return folder() / self.name

    def is_there(self) -> bool:
        try:
            return self.path.stat().st_size == self.size
        except OSError:
            return False


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def this_site() -> str:
    """When its database was created. That tells it from another that had this folder before."""
    return str(MigrationRecorder.Migration.objects.earliest("pk").applied)


def backups_of(site: str) -> list[Backup]:
    """The newest first."""
    own = (backup for backup in read_record() if backup.site == site)
    return sorted(own, key=lambda backup: backup.made_at, reverse=True)


def latest_of(site: str) -> Backup | None:
    """Not one from the future, which a wrong clock can leave behind."""
    return next((b for b in backups_of(site) if b.made_at <= timezone.now()), None)


def files_besides(backups: Iterable[Backup]) -> dict[str, int]:
    """The other backups in the folder, each with its size."""
    paths = set(folder().glob("*.sqlite3")) - {backup.path for backup in backups}
    return {path.name: path.stat().st_size for path in sorted(paths) if path.is_file()}


def read_record() -> list[Backup]:
    """Those whose files are still there. If the record is lost, no file counts as the site's."""
    try:
        entries = json.loads((folder() / _RECORD).read_bytes())["backups"]
        backups = [
            Backup(**entry | {"made_at": datetime.fromisoformat(entry["made_at"])})
            for entry in entries
        ]
        return [backup for backup in backups if backup.is_there()]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def write_record(backups: Iterable[Backup]) -> None:
    entries = [asdict(backup) | {"made_at": backup.made_at.isoformat()} for backup in backups]
    draft = folder() / f"{_RECORD}.new"
    with draft.open("w", encoding="utf-8") as file:
        json.dump({"version": 1, "backups": entries}, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder() / _RECORD)
