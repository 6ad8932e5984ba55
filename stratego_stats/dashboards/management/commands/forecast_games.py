from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.formats import DateOrder
from games.formats.results import read_results
from games.management.file_command import add_date_order_argument, read_or_refuse
from players.names import name_key
from stratego_stats.dashboards.figures.forecast import forecast_each
from stratego_stats.dashboards.figures.forecast_models import ClubModel, OwnModel


class Command(BaseCommand):
    help = "Print player_a's expected score in each game, from the rows above it alone."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="rows of date,player_a,player_b,score_a")
        parser.add_argument(
            "--me", metavar="NAME", help="the file is this player's own log, and not a club's"
        )
        add_date_order_argument(parser)

    def handle(
        self, *, file: Path, me: str | None, date_order: DateOrder | None, **options: Any
    ) -> None:
        results = read_or_refuse(file, lambda data: read_results(data, date_order))
        names = {name for result in results for name in (result.first, result.second)}
        if me is not None and name_key(me) not in names:
            message = f"{file}: --me names “{me}”, who is in neither player_a nor player_b."
            raise CommandError(message, returncode=2)
        for forecast in forecast_each(results, ClubModel() if me is None else OwnModel()):
            self.stdout.write(f"{forecast:.6f}")
