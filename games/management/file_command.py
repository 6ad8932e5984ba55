import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from games.formats import DateOrder, Options
from games.formats.entries import MAX_FILE_BYTES
from games.formats.game_json import game_as_json
from games.importing.checking import CheckedFile, unreadable


def read_bounded(path: Path) -> bytes:
    """One byte past the limit is enough for a reader to refuse the file."""
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def add_date_order_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--date-order",
        type=DateOrder,
        choices=list(DateOrder),
        help="whether 03/04/24 has the day, the month or the year first",
    )


class FileCommand(BaseCommand):
    """What check_games and import_games share: their arguments, report and exit status."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--me",
            metavar="NAME",
            help="your own name in the files, or in a move record your colour",
        )
        parser.add_argument(
            "--opponent", metavar="NAME", default="", help="whom you played, in a move record"
        )
        parser.add_argument(
            "--edition",
            action="append",
            default=[],
            metavar="TITLE",
            help="also keep the plays of this other Stratego title; can be given several times",
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        add_date_order_argument(parser)

    def check_paths(
        self, options: dict[str, Any], check: Callable[[str, bytes, Options], CheckedFile]
    ) -> list[CheckedFile]:
        files = []
        for path in options["files"]:
            said = Options(
                options["me"] or "",
                path.name,
                options["date_order"],
                options["opponent"],
                editions=frozenset(options["edition"]),
            )
            try:
                files.append(check(str(path), read_bounded(path), said))
            except OSError as error:
                reason = _("The file cannot be opened: %(error)s.") % {"error": error.strerror}
                files.append(unreadable(str(path), reason))
        return files

    def finish(
        self, files: Sequence[CheckedFile], summary: str, *, as_json: bool, **counts: int
    ) -> None:
        if as_json:
            self.stdout.write(json.dumps({**_report(files), **counts}, indent=1))
        else:
            for file in files:
                self._describe(file)
            self.stdout.write(summary)
        if any(file.refused for file in files):
            sys.exit(1 if all(file.readable for file in files) else 2)

    def _describe(self, file: CheckedFile) -> None:
        for remark in file.remarks:
            self.stdout.write(f"{file.name}: {remark}")
        for game in file.games:
            for warning in game.warnings:
                self.stdout.write(f"{file.name}, {game.where}: {_('unusual')}: {warning}")
        for verdict, left_out in ((_("refused"), file.refused), (_("skipped"), file.skipped)):
            for refusal in left_out:
                for reason in refusal.reasons:
                    self.stdout.write(f"{file.name}, {refusal.where}: {verdict}: {reason}")


def _report(files: Sequence[CheckedFile]) -> dict[str, Any]:
    return {
        "games": [
            {
                **game_as_json(game.record),
                "file": file.name,
                "where": game.where,
                "warnings": game.warnings,
            }
            for file in files
            for game in file.games
        ],
        "refused": [
            {"file": file.name, "where": entry.where, "reasons": entry.reasons}
            for file in files
            for entry in file.refused
        ],
        "skipped": [
            {"file": file.name, "where": entry.where, "reasons": entry.reasons}
            for file in files
            for entry in file.skipped
        ],
        "remarks": [{"file": file.name, "text": text} for file in files for text in file.remarks],
    }
