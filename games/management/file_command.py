import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, TypeVar

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from games.formats import DateOrder, FileFault, Options, Place, UnreadableFileError, archives
from games.formats.entries import MAX_FILE_BYTES, MAX_GAMES
from games.formats.full_export import FullExport
from games.formats.game_json import game_as_json
from games.importing.checking import CheckedFile, unreadable, where
from games.management.sheet_arguments import add_sheet_arguments
from games.wording.problems import explain

Check = Callable[[str, bytes, Options], CheckedFile]

_NAMES_LISTED = 3

Content = TypeVar("Content")


class Remark(NamedTuple):
    file: str
    text: str


def read_bounded(path: Path) -> bytes:
    """One byte past the limit is enough for a reader to refuse the file."""
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def read_or_refuse(path: Path, read: Callable[[bytes], Content]) -> Content:
    """For a command that answers row by row: a file that cannot be read ends it, with code 2."""
    try:
        return read(read_bounded(path))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}", returncode=2) from error
    except UnreadableFileError as error:
        message = located(path, error.place, explain(error.problem))
        raise CommandError(message, returncode=2) from error


def located(path: Path, place: Place, sentence: str) -> str:
    return f"{path}, {where(place)}: {sentence}"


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
        add_sheet_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        add_date_order_argument(parser)

    def execute(self, *args: Any, **options: Any) -> Any:
        self.full_exports: list[FullExport] = []
        with ExitStack() as self.open_files:
            return super().execute(*args, **options)

    def check_paths(self, options: dict[str, Any], check: Check) -> list[CheckedFile]:
        """A ZIP gives a checked file for each game file in it."""
        self._archive_of: dict[str, str] = {}
        files = []
        for path in _expanded(options["files"]):
            said = Options(
                options["me"] or "",
                path.name,
                options["date_order"],
                options["opponent"],
                columns=dict(options["column"]),
                readings=frozenset(options["reading"]),
                results=dict(options["result"]),
                editions=frozenset(options["edition"]),
            )
            files += self._check_path(path, said, check)
        return files

    def _check_path(self, path: Path, said: Options, check: Check) -> list[CheckedFile]:
        try:
            data = self._games_in(path)
        except UnreadableFileError as error:
            return [unreadable(str(path), explain(error.problem))]
        except OSError as error:
            reason = _("The file cannot be opened: %(error)s.") % {"error": error.strerror}
            return [unreadable(str(path), reason)]
        if not archives.is_archive(data):
            return [check(str(path), data, said)]
        try:
            files = _check_members(path, data, said, check)
        except UnreadableFileError as error:
            return [unreadable(str(path), explain(error.problem))]
        self._archive_of |= {file.name: str(path) for file in files}
        return files

    def _games_in(self, path: Path) -> bytes:
        """A full export stays open, for a command that wants its pictures too."""
        if path.is_file():  # and so no pipe, which can be read only once
            file = path.open("rb")
            if export := FullExport.open(file):
                self.open_files.enter_context(file)
                games = export.games()
                self.full_exports.append(export)
                return games
            file.close()
        return read_bounded(path)

    def finish(
        self, files: Sequence[CheckedFile], summary: str, *, as_json: bool, **counts: int
    ) -> None:
        remarks = _remarks(files, self._archive_of)
        if as_json:
            self.stdout.write(json.dumps({**_report(files, remarks), **counts}, indent=1))
        else:
            for remark in remarks:
                self.stdout.write(f"{remark.file}: {remark.text}")
            for file in files:
                self._describe(file)
            self.stdout.write(summary)
        if any(file.refused for file in files):
            sys.exit(1 if all(file.readable for file in files) else 2)

    def _describe(self, file: CheckedFile) -> None:
        for game in file.games:
            for warning in game.warnings:
                self.stdout.write(f"{file.name}, {game.where}: {_('unusual')}: {warning}")
        for verdict, left_out in ((_("refused"), file.refused), (_("skipped"), file.skipped)):
            for refusal in left_out:
                for reason in refusal.reasons:
                    self.stdout.write(f"{file.name}, {refusal.where}: {verdict}: {reason}")


def _expanded(paths: Sequence[Path]) -> list[Path]:
    """Windows leaves it to the program to find the files that *.csv stands for."""
    found = []
    for path in paths:
        is_pattern = "*" in path.name and "**" not in path.name
        matches = sorted(path.parent.glob(path.name)) if is_pattern else []
        found += matches if matches and path not in matches else [path]
    return found


def _check_members(path: Path, data: bytes, said: Options, check: Check) -> list[CheckedFile]:
    files = []
    passed_over: list[str] = []
    entries = 0
    for name, content in archives.members(data, passed_over):
        # Without its folder, so that a record is the same game inside and outside a ZIP.
        file_name = PurePosixPath(name).name
        file = check(f"{path}/{name}", content, replace(said, file_name=file_name))
        files.append(file)
        entries += len(file.games) + len(file.refused) + len(file.skipped)
        if entries > MAX_GAMES:
            raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    if passed_over:
        remark = _("Passed over as no game files: %(names)s.") % {"names": _listed(passed_over)}
        files.append(CheckedFile(str(path), remarks=[remark]))
    return files


def _remarks(files: Sequence[CheckedFile], archive_of: Mapping[str, str]) -> list[Remark]:
    """What holds for several files of one ZIP is said once."""
    about: dict[Remark, list[str]] = {}
    for file in files:
        for text in dict.fromkeys(file.remarks):
            remark = Remark(archive_of.get(file.name, file.name), text)
            about.setdefault(remark, []).append(file.name)
    remarks = []
    for remark, names in about.items():
        if len(set(names)) == 1:
            remarks.append(Remark(names[0], remark.text))
        else:
            members = _listed([name.removeprefix(f"{remark.file}/") for name in names])
            remarks.append(Remark(remark.file, f"{remark.text} ({members})"))
    return remarks


def _listed(names: Sequence[str]) -> str:
    first = ", ".join(names[:_NAMES_LISTED])
    if len(names) <= _NAMES_LISTED:
        return first
    return _("%(names)s and %(count)d more") % {"names": first, "count": len(names) - _NAMES_LISTED}


def _report(files: Sequence[CheckedFile], remarks: Sequence[Remark]) -> dict[str, Any]:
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
        "remarks": [remark._asdict() for remark in remarks],
    }
