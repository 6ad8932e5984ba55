"""How long a save by the API takes, as a ratio to /about/ for a user without friends.

python -m benchmarks.saving
"""

import datetime
import json
import time

from benchmarks.site import Site, on_both_databases, report_times, seconds_for, signed_in
from tests.visitor import Visitor

ROUNDS = 101
UNLIMITED = {"STRATEGO_API_RATE": "1000000/m"}

TOKEN = """
from players.models import User
from stratego_stats.api.models import Token, digest_of
for user in User.objects.all():
    Token.objects.create(user=user, name="benchmark", digest=digest_of(user.username))
"""
BEFRIEND = """
from players.models import User
from stratego_stats.friends.models import Channel
from tests.factories import befriend
befriend(User.objects.get(username="ada"), User.objects.get(username="ben"))
Channel.objects.update(is_trusted=True)
"""


class Saver:
    """Logs games by the API, each on a day of its own. Their token is their handle."""

    def __init__(self, url: str, handle: str, opponent: str) -> None:
        self.visitor = Visitor(url)
        self.headers = {"Authorization": f"Bearer {handle}", "Content-Type": "application/json"}
        self.sides = [
            {"name": handle, "me": True, "result": "win", "lost": {"scout": 3}},
            {"name": opponent, "result": "loss"},
        ]
        self.day = datetime.date(1900, 1, 1)

    def seconds_for_a_save(self) -> float:
        self.day += datetime.timedelta(1)
        game = json.dumps({"date": str(self.day), "ending": "flag", "sides": self.sides})
        start = time.perf_counter()
        response, body = self.visitor.request("POST", "/api/v1/games", game, self.headers)
        assert response.status == 201, (response.status, body)
        return time.perf_counter() - start


def measure(site: Site) -> None:
    for handle in ("alone", "ada", "ben"):
        site.seed(handle, 200)
    site.run(TOKEN + BEFRIEND)
    with site.serve(**UNLIMITED) as server:
        reader = signed_in(server, "alone")
        for label, saver, target in (
            ("a save", Saver(server.url, "alone", "Guest"), 3),
            ("a save with a friend's automatic copy", Saver(server.url, "ada", "ben"), 6),
        ):
            saves = []
            baselines = []
            for _ in range(ROUNDS):
                saves.append(saver.seconds_for_a_save())
                seconds_for(reader, "/about/")
                baselines.append(seconds_for(reader, "/about/"))
            report_times(f"{site.name}, {label}", saves, baselines, target)
    assert site.query("SELECT count(*) FROM games_game") == [(600 + 3 * ROUNDS,)]


if __name__ == "__main__":
    on_both_databases(measure)
