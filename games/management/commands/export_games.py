import codecs
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.exporting import FORMATS, export
from games.management.database import add_club_argument, add_user_argument, player_for
from games.models import Game


class Command(BaseCommand):
    help = "Write a user's or a club's games, oldest first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_argument(parser)
        add_club_argument(parser)
        parser.add_argument("--format", choices=FORMATS, default="csv")
        parser.add_argument("--output", type=Path, metavar="F", help="instead of standard output")

    def handle(self, *, user: str | None, output: Path | None, **options: Any) -> None:
        me = player_for(user, options["club"])
        games = Game.objects.counted().filter(log=me.log)
        parties = games.exclude(win_condition="").count()
        if parties and options["format"] in ("csv", "xlsx"):
            note = ngettext(
                "%d card game of three or more players is left out, as a sheet has two sides.",
                "%d card games of three or more players are left out, as a sheet has two sides.",
                parties,
            )
            self.stderr.write(note % parties)
        parts = export(me, games, options["format"])
        if output is None and options["format"] in ("xlsx", "zip"):
            sys.stdout.buffer.writelines(parts)
            return
        if output is None:
            self._print(parts)
            return
        try:
            with output.open("wb") as file:
                file.writelines(parts)
        except OSError as error:
            message = _("Cannot write %(file)s: %(error)s.")
            raise CommandError(message % {"file": output, "error": error.strerror}) from error

    def _print(self, parts: Iterable[bytes]) -> None:
        """As bytes where it can: Windows would change the encoding and double the line ends."""
        buffer = getattr(self.stdout, "buffer", None)
        for part in parts:
            if buffer:
                buffer.write(part.removeprefix(codecs.BOM_UTF8))
            else:
                self.stdout.write(part.decode("utf-8-sig"), ending="")
