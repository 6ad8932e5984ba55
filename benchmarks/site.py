"""A real server on loopback with its own data, and timing its pages."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.postgres import Cluster, cluster
from tests.server import Server, database_for, query, run_python, succeed
from tests.visitor import Visitor

PASSWORD = "benchmark"
ROUNDS = 31


@dataclass
class Site:
    folder: Path
    postgres: Cluster | None

    def __post_init__(self) -> None:
        url = database_for(self.folder, self.postgres.url) if self.postgres else ""
        self.settings = {"DATABASE_URL": url}
        self.name = "PostgreSQL" if self.postgres else "SQLite"

    def seed(self, handle: str, games: int) -> None:
        options = ("--user", handle, "--games", games, "--password", PASSWORD)
        succeed(self.folder, "seed_demo", *options, **self.settings)

    def run(self, code: str) -> str:
        return run_python(self.folder, code, **self.settings)

    def query(self, sql: str) -> list[tuple]:
        return query(self.folder, sql, **self.settings)

    def serve(self, port: int | None = None, **settings: str) -> Server:
        return Server(self.folder, port, **self.settings, **settings)


@contextmanager
def new_site(postgres: Cluster | None = None) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        yield Site(Path(folder), postgres)


def on_both_databases(measure: Callable[[Site], None]) -> None:
    with new_site() as site:
        measure(site)
    with cluster(is_durable=True) as postgres, new_site(postgres) as site:
        measure(site)


def signed_in(server: Server, handle: str) -> Visitor:
    return Visitor(server.url).sign_in(handle, PASSWORD)


def seconds_for(user: Visitor, path: str) -> float:
    start = time.perf_counter()
    response, _ = user.request("GET", path)
    assert response.status == 200, (path, response.status)
    return time.perf_counter() - start


def compare(
    user: Visitor, label: str, path: str, target: int, before: Callable[[], object] = bool
) -> None:
    """Report the page's median time as a ratio to /about/, timed by turns with it."""
    pages, baselines = [], []
    for _ in range(ROUNDS):
        before()
        pages.append(seconds_for(user, path))
        seconds_for(user, "/about/")
        baselines.append(seconds_for(user, "/about/"))
    report_times(label, pages, baselines, target)


def report_times(label: str, times: list[float], baselines: list[float], target: float) -> None:
    time, baseline = statistics.median(times), statistics.median(baselines)
    detail = f"{time * 1000:.1f} ms against {baseline * 1000:.1f}"
    report(label, time / baseline, target, "×", detail)


def report(label: str, result: float, target: float, unit: str = "", detail: str = "") -> None:
    shown = f"{result:,}" if isinstance(result, int) else f"{result:.2f}"
    verdict = ", missed" if result > target else ""
    print(f"| {label} | {shown}{unit} | {target}{unit}{verdict} | {detail} |", flush=True)
