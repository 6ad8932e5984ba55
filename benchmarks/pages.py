"""How long pages take, as ratios to a signed-in /about/.

python -m benchmarks.pages [PATH…]

The paths are the pages of figures to time, by default all of them. Of the 10,000 games a tenth have
strikes, and of the 200 a half.
"""

import datetime
import itertools
import re
import sys
from collections.abc import Callable, Sequence

from benchmarks.site import compare, new_site, signed_in
from tests.visitor import Visitor

SHARED_LINKS = 20
PAGES_OF_FIGURES = (
    "/",
    "/leaderboard/",
    "/figures/",
    "/rivals/",
    "/progress/",
    "/battles/",
    "/milestones/",
    "/insights/",
    "/insights/?metric=leads_kept&by=opponent",
)

# Gives the user `keeper` a log of games between 60 other people.
KEEP_THE_SCORE = """
import random
from games.rules import GameRecord, Result, SideRecord
from games.services import add_games
from players.access import own_player
from players.models import User

rng = random.Random(1)
records = {}
for number in range(10_000):
    winner, loser = rng.sample(range(60), 2)
    sides = (SideRecord(f"p{winner}", Result.WIN), SideRecord(f"p{loser}", Result.LOSS))
    records[str(number)] = GameRecord(sides=sides)
add_games(me=own_player(User.objects.get(username="keeper")), records=records)
"""


def editor(user: Visitor, path: str, date: datetime.date) -> Callable[[], None]:
    """Logs a game on that day. Each call of the result then gives it the other winner."""
    game = user.post("/games/new/", opponent="Sam", result="win", date=date)
    user.get(path)
    versions = itertools.count(1)

    def edit() -> None:
        version = next(versions)
        result = "loss" if version % 2 else "win"
        fields = {"opponent": "Sam", "result": result, "date": date, "version": version}
        # The game's own page is not opened, as it would do the rating before the timed one does.
        user.post(f"{game}edit/", **fields)

    return edit


def time_figures(user: Visitor, path: str, games: int, again: int, first: int) -> None:
    latest_day = datetime.datetime.now(datetime.UTC).date()

    def write() -> None:
        user.get(user.post("/games/new/", opponent="Sam", result="win", date=latest_day))

    def write_earlier() -> None:
        user.get(user.post("/games/new/", opponent="Sam", result="win", date="2020-01-01"))

    def delete() -> None:
        game = user.post("/games/new/", opponent="Sam", result="win", date=latest_day)
        user.get(path)
        user.get(user.post(f"{game}delete/"))

    label = f"{path}, {games:,} games"
    compare(user, f"{label}, viewed again", path, again)
    compare(user, f"{label}, after logging a game", path, first, write)
    compare(user, f"{label}, after back-dating one", path, first, write_earlier)
    compare(user, f"{label}, after deleting one", path, first, delete)
    # The demo's games span 600 days. All that follow a changed result have to be rated again.
    for name, days_ago in (("a recent one", 7), ("one halfway", 300), ("the oldest", 5_000)):
        edit = editor(user, path, latest_day - datetime.timedelta(days_ago))
        compare(user, f"{label}, after editing {name}", path, first, edit)


def time_list(user: Visitor, games: int) -> None:
    def write() -> None:
        today = datetime.datetime.now(datetime.UTC).date()
        user.get(user.post("/games/new/", opponent="Sam", result="win", date=today))

    for name, page in (("first", 1), ("last", games // 25)):
        path = f"/games/?page={page}"
        compare(user, f"list, {games:,} games, {name} page, viewed again", path, 5)
        compare(user, f"list, {games:,} games, {name} page, after a write", path, 5, write)


def time_players(user: Visitor, label: str) -> None:
    def write() -> None:
        today = datetime.datetime.now(datetime.UTC).date()
        user.post("/games/new/", player="Sam", opponent="Noor", result="win", date=today)

    compare(user, f"players, {label}, after a write", "/players/", 10, write)


def time_shared_links(user: Visitor) -> None:
    def write() -> str:
        today = datetime.datetime.now(datetime.UTC).date()
        return user.post("/games/new/", opponent="Sam", result="win", date=today)

    year = datetime.datetime.now(datetime.UTC).year
    figures = ["stats/", f"year/?year={year}", "stats/?ruleset=classic", "stats/?opponent=Sam"]
    figures += [f"versus/?opponent={name}" for name in ("Sam", "Noor", "Willem")]
    for subject in figures:
        user.post(user.post(f"/shares/new/{subject}") + "change/", frozen="on")
        user.post(f"/shares/new/{subject}")
    user.post("/shares/new/versus/?opponent=Noor&period=year")
    for _ in range(SHARED_LINKS - 2 * len(figures) - 1):
        user.post(write().replace("/games/", "/shares/new/game/"))
    compare(
        user, f"{SHARED_LINKS} shared links, 10,000 games, after a write", "/shares/", 10, write
    )


def time_cards(user: Visitor) -> None:
    losses = {"lost_scout": 8, "lost_miner": 5, "captured_bomb": 6, "captured_captain": 4}
    game = user.post("/games/new/", opponent="Sam", result="win", ending="flag", **losses)

    def write() -> None:
        user.post("/games/new/", opponent="Sam", result="win")

    for name, subject in (("a game", game.replace("/games/", "game/")), ("200 games", "stats/")):
        page = user.get(user.post(f"/shares/new/{subject}")).decode()
        (card,) = set(re.findall(r"/s/[\w-]+/card\.png", page))
        compare(user, f"card of {name}, again", card, 2)
        compare(user, f"card of {name}, first drawing", card, 40, write)


def main(paths: Sequence[str]) -> None:
    with new_site() as site:
        for number in range(len(paths)):
            site.seed(f"small{number}", 200)
        site.seed("small", 200)
        site.seed("large", 10_000)
        site.seed("keeper", 0)
        site.run(KEEP_THE_SCORE)
        with site.serve() as server:
            # Each page has its own small log, since timing one adds games to it.
            for number, path in enumerate(paths):
                time_figures(signed_in(server, f"small{number}"), path, 200, again=5, first=5)
                time_figures(signed_in(server, "large"), path, 10_000, again=3, first=15)
            time_list(signed_in(server, "small"), 200)
            time_list(signed_in(server, "large"), 10_000)
            time_players(signed_in(server, "large"), "10,000 games")
            time_players(signed_in(server, "keeper"), "10,000 games of 60 others")
            time_shared_links(signed_in(server, "large"))
            time_cards(signed_in(server, "small"))


if __name__ == "__main__":
    main(sys.argv[1:] or PAGES_OF_FIGURES)
