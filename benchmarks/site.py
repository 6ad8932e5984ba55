"""A real server on loopback with its own data, and timing its pages."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.postgres import Cluster, cluster
from tests.server import ROOT, Server, database_for, environment, query
from tests.visitor import Visitor

PASSWORD = "benchmark"
ROUNDS = 31


@dataclass
class Site:
    folder: Path
    postgres: Cluster | None
    checkout: Path = ROOT

    def __post_init__(self) -> None:
        url = database_for(self.folder, self.postgres.url) if self.postgres else ""
        self.settings = {"DATABASE_URL": url}
        self.name = "PostgreSQL" if self.postgres else "SQLite"

    def seed(self, handle: str, games: int) -> None:
        options = ("--user", handle, "--games", games, "--password", PASSWORD)
        self.manage("seed_demo", *options)

    def run(self, code: str) -> str:
        return self.manage("shell", "--no-imports", "--command", code)

    def query(self, sql: str) -> list[tuple]:
        return query(self.folder, sql, **self.settings)

    def serve(self, port: int | None = None, **settings: str) -> Server:
        return Server(self.folder, port, command=self._command, **self.settings, **settings)

    @property
    def _command(self) -> list[str]:
        return [sys.executable, str(self.checkout / "manage.py")]

    def manage(self, *args: object) -> str:
        command = [*self._command, *map(str, args)]
        env = environment(self.folder, **self.settings)
        return subprocess.check_output(command, env=env, cwd=self.checkout, text=True)


@contextmanager
def new_site(postgres: Cluster | None = None, checkout: Path = ROOT) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        yield Site(Path(folder), postgres, checkout)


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
    pages = []
    baselines = []
    for _ in range(ROUNDS):
        before()
        pages.append(seconds_for(user, path))
        seconds_for(user, "/about/")
        baselines.append(seconds_for(user, "/about/"))
    report_times(label, pages, baselines, target)


def report_times(label: str, times: list[float], baselines: list[float], target: float) -> None:
    time = statistics.median(times)
    baseline = statistics.median(baselines)
    detail = f"{time * 1000:.1f} ms against {baseline * 1000:.1f}"
    report(label, time / baseline, target, "×", detail)


def report(
    label: str,
    result: float,
    target: float,
    unit: str = "",
    detail: str = "",
    *,
    is_a_minimum: bool = False,
) -> None:
    shown = f"{result:,}" if isinstance(result, int) else f"{result:.2f}"
    is_missed = result < target if is_a_minimum else result > target
    verdict = ", missed" if is_missed else ""
    print(f"| {label} | {shown}{unit} | {target}{unit}{verdict} | {detail} |", flush=True)
