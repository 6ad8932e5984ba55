"""Sixteen clients log 2,000 games while four read.

python -m benchmarks.load
"""

import time

from benchmarks.site import Site, on_both_databases, report
from benchmarks.writers import CLIENTS, make_clients, report_stored, traffic

GAMES = 2000


def measure(site: Site) -> None:
    clients = make_clients(site)
    with site.serve() as server, traffic(server.url, clients, GAMES // CLIENTS) as load:
        start = time.perf_counter()
        while len(load.acknowledged) < GAMES and load.goes_on:
            time.sleep(0.05)
        rate = len(load.acknowledged) / (time.perf_counter() - start)
    failed = len(load.answers) - load.statuses[200] - load.statuses[302]
    detail = f"of {len(load.answers):,}; {rate:.0f} games a second; {dict(load.statuses)}"
    report(f"{site.name}, load: failed requests", failed, 0, detail=detail)
    report_stored(site, f"{site.name}, load", load)


if __name__ == "__main__":
    on_both_databases(measure)
