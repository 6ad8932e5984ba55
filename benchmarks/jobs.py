"""Long jobs on a real server, and what another user notices of them.

python -m benchmarks.jobs [GAMES]
"""

import re
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.importing import write_sheet
from benchmarks.saving import TOKEN, UNLIMITED, Saver
from benchmarks.site import (
    PASSWORD,
    Site,
    on_both_databases,
    report,
    report_times,
    seconds_for,
    signed_in,
)
from tests.server import Server
from tests.visitor import Visitor

GAMES = int(sys.argv[1]) if sys.argv[1:] else 100_000
MOST_SECONDS = 1800


class Bench:
    def __init__(self, site: Site, server: Server) -> None:
        self.site = site
        self.server = server
        self.bystander = Saver(server.url, "bystander", "Guest")
        self.usual = statistics.median(self._pause_and_save() for _ in range(60))
        self.seconds = 0.0  # of the last job

    @contextmanager
    def job(self, label: str) -> Iterator[None]:
        """Times what is started inside until all jobs are done, while the bystander saves."""
        saves = []
        is_over = threading.Event()

        def keep_saving() -> None:
            while not is_over.is_set():
                saves.append(self._pause_and_save())

        thread = threading.Thread(target=keep_saving)
        thread.start()
        start = time.perf_counter()
        try:
            yield
            self.await_jobs()
            assert thread.is_alive(), "a save of the bystander failed"
        finally:
            is_over.set()
            thread.join()
        self.seconds = time.perf_counter() - start
        detail = f"{max(saves) * 1000:.0f} ms against {self.usual * 1000:.1f}"
        detail += f"; {len(saves)} saves in {self.seconds:.1f} s"
        label = f"{self.site.name}, another's slowest save during {label}"
        report(label, max(saves) / self.usual, 50, "×", detail)

    def await_jobs(self) -> None:
        deadline = time.monotonic() + MOST_SECONDS
        while self.site.query("SELECT 1 FROM jobs_job WHERE finished_at IS NULL"):
            assert time.monotonic() < deadline
            time.sleep(0.2)
        assert not self.site.query("SELECT 1 FROM jobs_job WHERE state != 'done'")

    def import_sheet(self, user: Visitor, games: int, opponent: str) -> str:
        sheet = self.site.folder / "sheet.csv"
        write_sheet(sheet, games)
        page = user.upload("/games/files/", re.sub(r"Guest \d+", opponent, sheet.read_text()))
        self.await_jobs()
        user.post(f"{page}confirm/", replace="")  # the sheets are alike, but of other games
        self.await_jobs()
        return page

    def invitation_for(self, guest: str) -> str:
        self.site.run(INVITE.format(guest=guest))
        ((token,),) = self.site.query("SELECT token FROM friends_invitation")
        return f"/invitation/{token}/"

    def player(self, name: str) -> int:
        return self.site.query(f"SELECT max(id) FROM players_player WHERE name = '{name}'")[0][0]

    def expect(self, rows: int, table: str) -> None:
        assert self.site.query(f"SELECT count(*) FROM {table}") == [(rows,)], table

    def _pause_and_save(self) -> float:
        time.sleep(0.05)
        return self.bystander.seconds_for_a_save()


INVITE = """
from players.models import Player
guest = Player.objects.get(name="{guest}", user=None)
guest.invitations.create(maker=guest.log.owner)
"""
WAITING = "friends_offer WHERE state = 'waiting'"


def with_a_friend(bench: Bench) -> None:
    ada = signed_in(bench.server, "ada")
    ben = signed_in(bench.server, "ben")
    first = bench.import_sheet(ada, GAMES, "Benny")
    invitation = bench.invitation_for("Benny")
    with bench.job(f"an invitation of {GAMES:,} games"):
        ben.post(invitation)
    bench.expect(GAMES, WAITING)

    reader = signed_in(bench.server, "bystander")
    rounds = [(seconds_for(ben, "/inbox/"), seconds_for(reader, "/about/")) for _ in range(31)]
    inbox, about = zip(*rounds, strict=True)
    report_times(f"{bench.site.name}, the inbox with {GAMES:,} offers", inbox, about, 10)

    ada.post("/games/new/", opponent="Benjamin", result="win")
    with bench.job(f"a merge of {GAMES:,} games"):
        ada.post(f"/players/{bench.player('Benny')}/merge/?into=Benjamin")
    bench.expect(GAMES + 1, WAITING)
    with bench.job(f"an undo of {GAMES:,} games"):
        ada.post(f"{first}undo/")
    bench.expect(1, WAITING)
    with bench.job(f"an import of {GAMES:,} games"):
        bench.import_sheet(ada, GAMES, "Benjamin")
    bench.expect(GAMES + 1, WAITING)
    with bench.job(f"“Confirm all” of {GAMES:,} games"):
        ben.post("/inbox/all/")
    bench.expect(0, WAITING)
    report_confirming(bench, ada, ben, seconds_an_offer=bench.seconds / GAMES)


def report_confirming(bench: Bench, ada: Visitor, ben: Visitor, seconds_an_offer: float) -> None:
    """Both logs are full by now, and that must not slow a few offers down."""
    for games in (13, 349, GAMES // 10):
        bench.import_sheet(ada, games, "Benjamin")
        start = time.perf_counter()
        ben.post("/inbox/all/")
        bench.await_jobs()
        seconds = time.perf_counter() - start
        bench.expect(0, WAITING)
        print(f"| {bench.site.name}, “Confirm all” of {games:,} | {seconds:.2f} s | | |")
    label = f"{bench.site.name}, “Confirm all”: time an offer at {GAMES:,}, to {games:,}"
    report(label, seconds_an_offer / (seconds / games), 1.5, "×")


def deleting(site: Site) -> None:
    """Each on a server of its own, so that its peak memory is that of the deletion."""
    seconds_a_game = {}
    for games in (GAMES // 10, GAMES * 15 // 100, GAMES * 3 // 10, GAMES):
        handle = f"leaver{games}"
        site.seed(handle, 0)
        write_sheet(site.folder / "sheet.csv", games)
        site.manage("import_games", site.folder / "sheet.csv", "--user", handle)
        with site.serve(**UNLIMITED) as server:
            bench = Bench(site, server)
            user = signed_in(server, handle)
            with bench.job(f"the deletion of an account of {games:,} games"):
                user.post("/accounts/delete/", password=PASSWORD)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
        bench.expect(0, "players_user WHERE NOT is_active")
        seconds_a_game[games] = bench.seconds / games
    peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024
    report(f"{site.name}, peak memory of deleting {GAMES:,} games", peak, 300, " MB")
    label = f"{site.name}, deleting: time a game at {GAMES:,}, to {GAMES // 10:,}"
    report(label, seconds_a_game[GAMES] / seconds_a_game[GAMES // 10], 1.5, "×")


def measure(site: Site) -> None:
    for handle in ("bystander", "ada", "ben"):
        site.seed(handle, 0)
    site.run(TOKEN)
    deleting(site)
    with site.serve(**UNLIMITED) as server:
        with_a_friend(Bench(site, server))


if __name__ == "__main__":
    on_both_databases(measure)
