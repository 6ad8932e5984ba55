"""Kills the server, and restarts PostgreSQL, while sixteen clients log games.

python -m benchmarks.faults
"""

import gzip
import os
import random
import signal
import time

from benchmarks.site import Site, on_both_databases, report
from benchmarks.writers import NO_ANSWER, Client, make_clients, report_stored, traffic
from tests.server import free_port

KILLS = 20
MOST_GAMES = 1000


def deliver_what_is_left(site: Site) -> None:
    """A server does that by itself, a few seconds after the save."""
    deadline = time.monotonic() + 60
    with site.serve():
        while site.query("SELECT 1 FROM games_change WHERE is_pending"):
            assert time.monotonic() < deadline, "some changes are never delivered"
            time.sleep(0.2)


def kill_the_server(site: Site, clients: list[Client]) -> None:
    port = free_port()
    chance = random.Random(0)
    with traffic(f"http://127.0.0.1:{port}", clients, MOST_GAMES) as load:
        for _ in range(KILLS):
            with site.serve(port) as server:
                load.await_more(chance.randint(10, 40))
                os.killpg(server.process.pid, signal.SIGKILL)
            time.sleep(0.3)  # for the port to come free
    deliver_what_is_left(site)
    report_stored(site, f"{site.name}, killed {KILLS} times", load)


def restart_postgres(site: Site, clients: list[Client]) -> None:
    recoveries = []
    with site.serve() as server, traffic(server.url, clients, MOST_GAMES) as load:
        for mode, seconds_away in (("fast", 0), ("immediate", 5), ("fast", 40)):
            load.await_more(50)
            site.postgres.stop(mode)
            time.sleep(seconds_away)
            site.postgres.start()
            start = time.perf_counter()
            load.await_more(1)
            recoveries.append(time.perf_counter() - start)
        load.await_more(50)
    label = "PostgreSQL, restarted 3 times"
    pages = [gzip.decompress(body) for status, body in load.answers if status == 503]
    plain = sum(b"Back in a moment" in page for page in pages)
    other = len(load.answers) - plain - load.statuses[200] - load.statuses[302]
    detail = f"{plain} were; unanswered {load.statuses[NO_ANSWER]}"
    report(f"{label}: failures that are not the 503 page", other, 0, detail=detail)
    report(f"{label}: longest wait for a save once it is back", max(recoveries), 5, " s")
    deliver_what_is_left(site)
    report_stored(site, label, load)


def measure(site: Site) -> None:
    clients = make_clients(site)
    kill_the_server(site, clients)
    if site.postgres:
        restart_postgres(site, clients)


if __name__ == "__main__":
    on_both_databases(measure)
