"""How long the library of set-ups takes, as a ratio to a signed-in /about/, and how it grows.

python -m benchmarks.setups GRAVON_GAMES.csv.gz

Each user has that many move records with real set-ups, from so many players that few are alike.
"""

import re
import statistics
import sys
import timeit
from functools import partial
from pathlib import Path

from benchmarks.site import compare, new_site, report, seconds_for, signed_in
from fitting.gravon import read_games
from games.rules import Setup
from games.rules.setup_groups import group_setups
from tests.visitor import Visitor

RECORDS = 1_000
GROWTH = 4
MOST_GROWTH = 1.5 * GROWTH

FILL = """
from pathlib import Path
from fitting.gravon import read_games
from games.rules import Setup
from games.services import add_games
from players.access import own_player
from players.models import User
from tests.setups import resigned_at_once

# A side that has walled itself in has lost before it can resign.
games = [game for game in read_games(Path({path!r})) if game.record.moves > 10]
setups = [list(map(Setup.parse, game.setups)) for game in games if game.record.ruleset == "classic"]
for handle, count in {counts!r}.items():
    records = {{
        str(number): resigned_at_once(red, blue, handle, f"p{{number % 50}}", number % 2)
        for number, (red, blue) in enumerate(setups[:count])
    }}
    add_games(me=own_player(User.objects.get(username=handle)), records=records)
"""


def seconds_after_a_write(user: Visitor) -> float:
    times = []
    for _ in range(7):
        user.post("/games/new/", opponent="Sam", result="win", date="2025-01-01")
        times.append(seconds_for(user, "/setups/"))
    return statistics.median(times)


def report_growth(label: str, few: float, many: float) -> None:
    detail = f"{many * 1000:.0f} ms against {few * 1000:.0f}"
    report(label, many / few, MOST_GROWTH, "×", detail)


def time_pages(path: str) -> None:
    counts = {"few": RECORDS, "many": GROWTH * RECORDS}
    with new_site() as site:
        for handle in counts:
            site.seed(handle, 0)
        site.run(FILL.format(path=path, counts=counts))
        with site.serve() as server:
            few, many = (signed_in(server, handle) for handle in counts)
            label = f"set-ups of {RECORDS:,} records"
            compare(few, f"{label}, the library, viewed again", "/setups/", 10)
            most_played = re.findall(r"/setups/played/[\w-]+/", few.get("/setups/").decode())[0]
            compare(few, f"{label}, the most played one, viewed again", most_played, 20)
            report_growth(
                f"the library after a write, {counts['many']:,} records to {RECORDS:,}",
                seconds_after_a_write(few),
                seconds_after_a_write(many),
            )


def time_grouping(path: str) -> None:
    games = read_games(Path(path))
    for ruleset, fewest in (("classic", RECORDS), ("barrage", 500)):  # it has only 2,166
        played = [game for game in games if game.record.ruleset == ruleset]
        setups = [Setup.parse(text) for game in played for text in game.setups]
        few, many = (
            min(timeit.repeat(partial(group_setups, setups[:count]), number=1, repeat=3))
            for count in (fewest, GROWTH * fewest)
        )
        report_growth(f"grouping {GROWTH * fewest:,} {ruleset} set-ups, to {fewest:,}", few, many)


if __name__ == "__main__":
    time_pages(sys.argv[1])
    time_grouping(sys.argv[1])
