"""How long the ladder of a club of 300 takes, as a ratio to a signed-in /about/.

python -m benchmarks.club TOURNAMENTS.csv
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from benchmarks.site import compare, new_site, signed_in

PLAYERS = 300

FILL = """
import datetime
from benchmarks.club import busiest_games
from games.rules import GameRecord, Result, SideRecord
from games.services import add_games
from players.access import player_in
from players.models import User
from stratego_stats.clubs.services import found_club

user = User.objects.get()
club = found_club(founder=user, name="Federation")
records = dict()
for number, row in enumerate(busiest_games({path!r})):
    result = {{0: Result.LOSS, 0.5: Result.DRAW, 1: Result.WIN}}[float(row["score_a"])]
    sides = (SideRecord(row["player_a"], result), SideRecord(row["player_b"], result.opposite))
    records[str(number)] = GameRecord(sides=sides, date=datetime.date.fromisoformat(row["date"]))
add_games(me=player_in(user, club.log), records=records)
print(club.get_absolute_url(), club.log_id, len(records))
"""


def busiest_games(path: str) -> list[dict[str, str]]:
    rows = list(csv.DictReader(Path(path).read_text().splitlines()))
    games = Counter(row[seat] for row in rows for seat in ("player_a", "player_b"))
    busiest = {player for player, _ in games.most_common(PLAYERS)}
    return [row for row in rows if {row["player_a"], row["player_b"]} <= busiest]


def main() -> None:
    with new_site() as site:
        site.seed("demo", 0)
        path, log, games = site.run(FILL.format(path=sys.argv[1])).split()
        with site.serve() as server:
            user = signed_in(server, "demo")

            def write() -> None:
                fields = {"player": "p0351", "opponent": "p0174", "date": "2025-01-01"}
                user.get(user.post("/games/new/", log=log, result="win", **fields))

            label = f"club of {PLAYERS}, {int(games):,} games"
            compare(user, f"{label}, ladder, viewed again", path, 5)
            compare(user, f"{label}, ladder, after a write", path, 100, write)


if __name__ == "__main__":
    main()
