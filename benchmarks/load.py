"""Sixteen clients log games while four read, here and in release 0.2.0.

python -m benchmarks.load
"""

import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.site import Site, new_site, on_both_databases, report
from benchmarks.writers import CLIENTS, make_clients, report_stored, traffic
from tests.server import ROOT

GAMES = 800
RELEASE = "7b99cbe"  # 0.2.0


def saves_a_second(site: Site, label: str) -> float:
    clients = make_clients(site)
    with site.serve() as server:
        time.sleep(3)  # or the first worker to be ready would get every connection
        with traffic(server.url, clients, GAMES // CLIENTS) as load:
            start = time.perf_counter()
            while len(load.acknowledged) < GAMES:
                assert load.goes_on, "the site has stopped taking games"
                time.sleep(0.05)
            rate = GAMES / (time.perf_counter() - start)
    failed = len(load.answers) - load.statuses[200] - load.statuses[302]
    report(f"{label}: failed requests", failed, 0, detail=f"of {len(load.answers):,}")
    report_stored(site, label, load)
    return rate


def measure(site: Site) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with new_site(site.postgres, checkout=Path(folder)) as released:
            before = saves_a_second(released, f"{site.name}, load on 0.2.0")
    now = saves_a_second(site, f"{site.name}, load")
    target = 3 if site.postgres else 2
    detail = f"{now:.0f} against {before:.0f}"
    label = f"{site.name}, load: saves a second, to 0.2.0"
    report(label, now / before, target, "×", detail, is_a_minimum=True)


if __name__ == "__main__":
    on_both_databases(measure)
