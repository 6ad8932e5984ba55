"""How long an import takes, as a ratio to writing its rows with a bare bulk_create.

python -m benchmarks.importing
"""

import datetime
import io
import os
import random
import resource
import tempfile
import time
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.site import report


def write_sheet(path: Path, games: int) -> None:
    chance = random.Random(games)
    with path.open("w") as file:
        file.write("date,opponent,colour,winner,ending,player_lost,opponent_lost,moves\n")
        for number in range(games):
            day = datetime.date(2000, 1, 1) + datetime.timedelta(number * 9000 // games)
            opponent = f"Guest {chance.randrange(50)}"
            lost = [f"scout:{chance.randint(1, 8)} miner:{chance.randint(1, 5)}" for _ in "ab"]
            winner = chance.choice(("me", opponent))
            moves = chance.randint(200, 900)
            file.write(f"{day},{opponent},red,{winner},resignation,{lost[0]},{lost[1]},{moves}\n")


def time_bare_write(handle: str) -> float:
    """Builds the same rows anew, and writes them in one transaction."""
    from django.db import transaction

    from games.models import Game, Side

    games = list(Game.objects.filter(log__owner__username=handle).values())
    sides = list(Side.objects.filter(game__log__owner__username=handle).values())
    Game.objects.filter(log__owner__username=handle).delete()
    start = time.perf_counter()
    with transaction.atomic():
        Game.objects.bulk_create(Game(**row) for row in games)
        Side.objects.bulk_create(Side(**row) for row in sides)
    return time.perf_counter() - start


def time_import(folder: Path, games: int) -> float:
    sheet = folder / f"{games}.csv"
    handle = f"user{games}"
    output = io.StringIO()
    write_sheet(sheet, games)
    call_command("seed_demo", games=0, user=handle, stdout=io.StringIO())
    start = time.perf_counter()
    call_command("import_games", sheet, user=handle, stdout=output)
    seconds = time.perf_counter() - start
    if f"{games} added" not in output.getvalue():
        raise SystemExit(output.getvalue()[-500:])
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            STRATEGO_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="stratego_stats.settings"
        )
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        small = time_import(Path(folder), 10_000)
        bare = time_bare_write("user10000")
        report("10,000 games, to bulk_create", small / bare, 3, "×", f"{small:.1f} s")
        large = time_import(Path(folder), 100_000)
        report("100,000 games, to 10,000", large / small, 10, "×", f"{large:.1f} s")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        report("peak memory", peak, 500, " MB")


if __name__ == "__main__":
    main()
