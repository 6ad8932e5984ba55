"""How long pages take, as ratios to a signed-in /about/.

python -m benchmarks.pages
"""

import datetime
import re

from benchmarks.site import compare, new_site, signed_in
from tests.visitor import Visitor


def time_log(user: Visitor, games: int, again: int, first: int) -> None:

    latest_day = datetime.datetime.now(datetime.UTC).date()

    def write() -> None:
        user.get(user.post("/games/new/", opponent="Sam", result="win", date=latest_day))

    def write_earlier() -> None:
        user.get(user.post("/games/new/", opponent="Sam", result="win", date="2020-01-01"))

    def delete() -> None:
        game = user.post("/games/new/", opponent="Sam", result="win", date=latest_day)
        user.get("/")
        user.get(user.post(f"{game}delete/"))

    compare(user, f"dashboard, {games:,} games, viewed again", "/", again)
    compare(user, f"dashboard, {games:,} games, after logging a game", "/", first, write)
    compare(user, f"dashboard, {games:,} games, after back-dating one", "/", first, write_earlier)
    compare(user, f"dashboard, {games:,} games, after deleting one", "/", first, delete)
    for name, page in (("first", 1), ("last", games // 25)):
        path = f"/games/?page={page}"
        compare(user, f"list, {games:,} games, {name} page, viewed again", path, 5)
        compare(user, f"list, {games:,} games, {name} page, after a write", path, 5, write)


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


def main() -> None:
    with new_site() as site:
        site.seed("small", 200)
        site.seed("large", 10_000)
        with site.serve() as server:
            time_log(signed_in(server, "small"), 200, again=5, first=5)
            time_log(signed_in(server, "large"), 10_000, again=3, first=40)
            time_cards(signed_in(server, "small"))


if __name__ == "__main__":
    main()
