"""Sixteen clients who log games, and a count of what the database then holds.

Six pairs are friends who trust each other, so that each save writes in two logs, and from both
ends at once. The other four log in one club, and both players get each game.
"""

import datetime
import functools
import http.client
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.cookies import SimpleCookie

from benchmarks.site import Site, report
from tests.visitor import Visitor

CLIENTS = 16
MOST_SECONDS = 600
NO_ANSWER = 0
FIRST_DAY = datetime.date(1990, 1, 1)

FILL = f"""
from django.test import Client
from stratego_stats.clubs.services import found_club, join
from stratego_stats.friends.models import Channel
from players.models import User
from tests.factories import befriend

users = [User.objects.create_user(f"user{{n}}") for n in range({CLIENTS})]
for one, other in zip(users[4::2], users[5::2]):
    befriend(one, other)
club = found_club(founder=users[0], name="Club")
for user in users[1:4]:
    join(club=club, user=user)
Channel.objects.update(is_trusted=True)
for n, user in enumerate(users):
    (client := Client()).force_login(user)
    opponent = users[n ^ 1].username
    log = club.log_id if n < 4 else user.own_log.pk
    print(client.cookies["sessionid"].value, opponent, log, n % 2)
"""


@dataclass
class Client:
    session: str
    opponent: str = ""
    log: str = ""
    seat: str = "0"
    games: int = 0

    def next_game(self) -> dict[str, object]:
        """Days apart from all others of the pair, or the site would ask if it is the same game."""
        self.games += 1
        mark = uuid.uuid4().hex
        days = 6 * self.games + 3 * int(self.seat)
        game = {"opponent": self.opponent, "log": self.log, "result": "win", "lost_spy": 1}
        return game | {"token": mark, "notes": mark, "date": FIRST_DAY + datetime.timedelta(days)}

    def visit(self, url: str) -> Visitor:
        return Visitor(url, SimpleCookie({"sessionid": self.session, "csrftoken": "x" * 32}))


@dataclass
class Traffic:
    acknowledged: list[str] = field(default_factory=list)
    answers: list[tuple[int, bytes]] = field(default_factory=list)  # the body only of an error
    is_over: threading.Event = field(default_factory=threading.Event)
    deadline: float = field(default_factory=lambda: time.monotonic() + MOST_SECONDS)

    @property
    def goes_on(self) -> bool:
        return not self.is_over.is_set() and time.monotonic() < self.deadline

    @property
    def statuses(self) -> Counter[int]:
        return Counter(status for status, _ in self.answers)

    def await_more(self, games: int) -> None:
        goal = len(self.acknowledged) + games
        while len(self.acknowledged) < goal:
            assert self.goes_on, "the site has stopped taking games"
            time.sleep(0.005)

    def write(self, user: Visitor, client: Client, games: int) -> None:
        """As the outbox on a phone does: the same form again, until it is acknowledged."""
        for _ in range(games):
            game = client.next_game()
            send = functools.partial(user.send, "/games/new/", **game)
            while self.goes_on and self._ask(send) != 302:
                time.sleep(0.1)
            if not self.goes_on:
                return
            self.acknowledged.append(str(game["token"]))

    def read(self, user: Visitor, client: Client) -> None:
        while self.goes_on:
            for path in ("/", "/games/", "/players/"):
                self._ask(functools.partial(user.request, "GET", f"{path}?log={client.log}"))
                time.sleep(0.1)

    def _ask(self, request: Callable[[], tuple[http.client.HTTPResponse, bytes]]) -> int:
        try:
            response, body = request()
        except (OSError, http.client.HTTPException):
            self.answers.append((NO_ANSWER, b""))
            return NO_ANSWER
        self.answers.append((response.status, body if response.status >= 500 else b""))
        return response.status


def make_clients(site: Site) -> list[Client]:
    site.seed("demo", 0)
    return [Client(*line.split()) for line in site.run(FILL).splitlines()]


@contextmanager
def traffic(url: str, clients: list[Client], games_each: int) -> Iterator[Traffic]:
    running = Traffic()
    work = [(running.write, (c.visit(url), c, games_each)) for c in clients]
    work += [(running.read, (c.visit(url), c)) for c in clients[::4]]
    threads = [threading.Thread(target=job, args=args) for job, args in work]
    for thread in threads:
        thread.start()
    try:
        yield running
    finally:
        running.is_over.set()
        for thread in threads:
            thread.join()


def report_stored(site: Site, label: str, done: Traffic) -> None:
    """Notes stay in the log that a game was entered in, so they mark the original alone."""
    stored = Counter(notes for (notes,) in site.query("SELECT notes FROM games_game"))
    wrong = sum(stored[mark] != 1 for mark in done.acknowledged)
    detail = f"of {len(done.acknowledged):,} acknowledged"
    report(f"{label}: games lost or doubled", wrong, 0, detail=detail)
    ((halves,),) = site.query(
        """SELECT count(*) FROM games_game g
        WHERE (SELECT count(*) FROM games_side WHERE game_id = g.id) != 2
        OR EXISTS (SELECT 1 FROM friends_channel WHERE source_id = g.log_id)
        AND NOT EXISTS (SELECT 1 FROM friends_offer WHERE game_id = g.id)"""
    )
    report(f"{label}: games without their sides or offers", halves, 0)
