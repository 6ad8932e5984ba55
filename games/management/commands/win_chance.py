from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from games.formats.entries import Place
from games.formats.positions import Position, read_positions
from games.management.file_command import located, read_or_refuse
from games.rules import GameRecord, Rank
from games.rules.chance import chance_model
from games.rules.validation import count_problems
from games.wording.problems import explain


class Command(BaseCommand):
    help = "Print side a's chance of winning in each position, from the pieces that have fallen."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="rows of ruleset,lost_a,lost_b")

    def handle(self, *, file: Path, **options: Any) -> None:
        for row, game in _possible_positions(file):
            model = chance_model(game.rules)
            first, second = game.sides
            if model is None:
                self._leave_empty(file, row, _("These rules have no chance of winning."))
            elif first.lost is None or second.lost is None:
                reason = _("An empty cell means not recorded. Write “none” if no piece fell.")
                self._leave_empty(file, row, reason)
            else:
                self.stdout.write(f"{model.chance(first.lost, second.lost):.6f}")

    def _leave_empty(self, file: Path, row: int, reason: str) -> None:
        self.stderr.write(located(file, Place("row", row), reason))
        self.stdout.write("")


def _possible_positions(file: Path) -> list[Position]:
    positions = read_or_refuse(file, read_positions)
    for row, game in positions:
        if reason := _why_impossible(game):
            raise CommandError(located(file, Place("row", row), reason), returncode=2)
    return positions


def _why_impossible(game: GameRecord) -> str | None:
    losses = [side.lost or {} for side in game.sides]
    for seat, lost in enumerate(losses):
        for problem in count_problems(game, seat, lost):
            return explain(problem, game)
    if game.rules.ruleset.has_board and all(lost.get(Rank.FLAG) for lost in losses):
        return _("Both sides lost the flag, but the first ends the game.")
    return None
