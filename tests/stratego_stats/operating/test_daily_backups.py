import datetime
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from jobs.attempts import Attempt
from jobs.models import Job
from jobs.runner import end_leases
from jobs.services import run_due_jobs, start_site_job
from jobs.work import work_of
from stratego_stats.operating.backups import checked_copy, contents
from stratego_stats.operating.daily_backups import making
from stratego_stats.operating.daily_backups.health import backup_health
from stratego_stats.operating.daily_backups.job import start_backup_if_due
from stratego_stats.operating.daily_backups.record import backups_of, this_site
from stratego_stats.operating.daily_backups.retention import times_to_keep
from tests.factories import PASSWORD, GameFactory, UserFactory
from tests.server import Server, query, succeed
from tests.support import text_of
from tests.tour import reauthenticated_client
from tests.visitor import Visitor

LONG_AGO = datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("the site backs up SQLite alone")
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


def tick(serving_since=LONG_AGO):
    """What `serve` does every few seconds. Gives the backups that there are then."""
    start_backup_if_due(serving_since=serving_since)
    end_leases()  # a new job waits for the real clock's time
    run_due_jobs()
    return backups_of(this_site())


def days_of(backups):
    return [f"{backup.made_at:%m-%d}" for backup in backups]


@given(st.lists(st.integers(1, 24 * 20), min_size=1, max_size=120))
def test_thinning_after_each_backup_keeps_the_last_week_and_never_more_than_twenty(gaps):
    times = [LONG_AGO + datetime.timedelta(hours=sum(gaps[: n + 1])) for n in range(len(gaps))]
    kept = set()
    for moment in times:
        kept = times_to_keep(kept | {moment})
    assert kept == times_to_keep(times)
    assert set(times[-3:]) <= kept <= set(times)
    assert set(sorted({moment.date() for moment in times})[-7:]) <= {
        moment.date() for moment in kept
    }
    assert len(kept) <= 20


def test_after_a_year_there_are_daily_weekly_and_monthly_ones():
    year = [LONG_AGO.replace(year=2025) + datetime.timedelta(day) for day in range(365)]
    assert " ".join(f"{day:%m-%d}" for day in sorted(times_to_keep(year))) == (
        "07-01 08-01 09-01 10-01 11-01 12-01 12-08 12-15 12-22 "
        "12-25 12-26 12-27 12-28 12-29 12-30 12-31"
    )


def test_a_backup_follows_the_first_account_the_first_game_and_then_each_day(folder, clock):
    clock("2020-03-02T10:00")
    assert tick() == []
    ada = UserFactory()
    assert backup_health().summary == "There is no backup yet."
    assert [backup.games for backup in tick()] == [0]
    clock("2020-03-02T10:01")
    GameFactory(owner=ada)
    assert [backup.games for backup in tick()] == [1, 0]
    GameFactory(owner=ada)
    clock("2020-03-03T10:00")
    assert len(tick()) == 2
    clock("2020-03-03T10:01")
    newest = tick()[0]
    assert backup_health().level == "good"
    assert newest.path.stat().st_mode & 0o077 == 0
    with checked_copy(newest.path) as copy, closing(sqlite3.connect(copy)) as restored:
        assert contents(copy) == {"accounts": 1, "games": 2}
        assert restored.execute("SELECT * FROM jobs_job").fetchall() == []
    clock("2020-03-06T10:00")
    assert backup_health().level == "problem"
    clock("2020-02-01T10:00")  # the clock had been wrong
    assert len(tick()) == 4


def test_only_files_that_it_made_of_this_site_are_removed(folder, clock):
    UserFactory()
    clock("2020-02-03T10:00")
    of_an_earlier_site = making.back_up(site="another", asked_at=timezone.now()).path
    lookalike = shutil.copy(of_an_earlier_site, folder / "automatic-2020-02-04-100000.sqlite3")
    (folder / ".unfinished").mkdir()
    (folder / ".unfinished/draft").write_text("left by a server that was killed")
    made = {}
    for day in range(2, 13):
        clock(f"2020-03-{day:02}T10:00")
        made[day] = tick()[0]
        if day == 4:
            made[4].path.write_bytes(bytes(made[4].size))
    kept = tick()
    assert days_of(kept) == [f"03-{day:02}" for day in (12, 11, 10, 9, 8, 7, 6, 2)]
    others = set(folder.iterdir()) - {backup.path for backup in kept}
    assert others == {of_an_earlier_site, lookalike, made[4].path, folder / "automatic.json"}

    (folder / "automatic.json").write_text("{damaged")
    assert len(tick()) == 1
    assert all(backup.path.exists() for backup in kept)


def test_without_room_it_says_so_removes_nothing_and_tries_again(folder, clock):
    UserFactory()
    for day in range(2, 7):
        clock(f"2020-03-{day:02}T10:00")
        before = tick()
    clock("2020-03-07T10:00")
    with mock.patch("shutil.disk_usage", return_value=SimpleNamespace(free=50_000_000)):
        assert tick() == before
        level, summary, advice = backup_health()
    assert (level, "failed" in summary, "Free at least" in advice) == ("problem", True, True)
    clock("2020-03-07T10:14")
    assert tick() == before
    clock("2020-03-07T10:16")
    assert len(tick()) == 6
    assert (backup_health().level, Job.objects.get().state) == ("good", "done")


def test_the_oldest_backup_gives_way_if_that_makes_room(folder, clock):
    UserFactory()
    for day in range(2, 7):
        clock(f"2020-03-{day:02}T10:00")
        oldest = tick()[-1]
    clock("2020-03-07T10:00")
    with mock.patch.object(making, "room_lacking") as lacking:
        lacking.side_effect = lambda: 1000 if oldest.is_there() else 0
        assert days_of(tick()) == ["03-07", "03-06", "03-05", "03-04", "03-03"]


def test_a_folder_that_cannot_be_written_is_named_and_a_restart_tries_at_once(folder):
    UserFactory()
    folder.write_text("a file in the folder's place")
    assert tick() == []
    assert f"could not write in {folder}" in backup_health().advice
    folder.unlink()
    assert len(tick(serving_since=timezone.now())) == 1


def test_a_copy_that_fails_its_check_gets_no_name(folder):
    UserFactory()
    snapshot = making.snapshot

    def with_a_wrong_index(source, draft):
        snapshot(source, draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.executescript(
                """CREATE INDEX wrong ON players_user (email); PRAGMA writable_schema = ON;
                UPDATE sqlite_master SET sql = replace(sql, 'email', 'id') WHERE name = 'wrong'"""
            )

    with mock.patch.object(making, "snapshot", with_a_wrong_index):
        tick()
    assert (list(folder.iterdir()), "failed its check" in backup_health().advice) == ([], True)


def test_two_servers_make_one(folder):
    UserFactory()
    for _ in range(2):
        start_backup_if_due(serving_since=LONG_AGO)
    job = {"site": this_site(), "asked_at": Job.objects.get().created_at}
    with ThreadPoolExecutor() as pool:  # as when a server that starts takes the job over
        made = set(pool.map(lambda _: making.back_up(**job), range(2)))
    assert [backup.path for backup in made] == list(folder.glob("*.sqlite3"))


def test_saves_and_other_jobs_go_on_during_a_backup(folder):
    ada = UserFactory()
    may_end = threading.Event()
    snapshot = making.snapshot

    def slowly(source, draft):
        assert may_end.wait(60)
        snapshot(source, draft)

    (job := start_site_job("backup")).claim()
    attempt = Attempt(work_of(job))
    with mock.patch.object(making, "snapshot", slowly):
        assert attempt.step()
        GameFactory(owner=ada)
        may_end.set()
        attempt.run()
    assert (job.is_done, [backup.games for backup in backups_of(this_site())]) == (True, [1])


@pytest.fixture
def host(db):
    return UserFactory(is_staff=True, is_superuser=True)


def test_the_owner_backs_up_and_downloads_only_with_their_password(folder, host, signed_in):
    browser = signed_in(host)
    for _ in range(2):
        assert "is being made" in text_of(browser.post("/site/backups/now/", follow=True))
    run_due_jobs()
    (backup,) = backups_of(this_site())
    (folder / "by-hand.sqlite3").write_text("someone's own")
    page = text_of(browser.get("/site/backups/"))
    for words in ("1 account · 0 games", "Enter my password", "by-hand.sqlite3"):
        assert words in page

    url = f"/site/backups/file/{backup.name}"
    for refused in (browser.post("/site/backups/fresh/"), browser.get(url)):
        assert refused["Location"].startswith("/accounts/reauthenticate/")
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert url in browser.get("/site/backups/").text
    file = browser.get(url, headers={"Accept-Encoding": "gzip"})
    assert (file.getvalue(), int(file["Content-Length"])) == (backup.path.read_bytes(), backup.size)
    assert "no-store" in file["Cache-Control"]
    for name in ("by-hand.sqlite3", "automatic.json"):
        assert "no longer there" in text_of(browser.get(f"/site/backups/file/{name}", follow=True))


def test_a_fresh_download_has_the_latest_game_or_says_why_there_is_none(folder, host, tmp_path):
    browser = reauthenticated_client(host)
    tick()
    GameFactory(owner=host)
    (tmp_path / "download").write_bytes(browser.post("/site/backups/fresh/").getvalue())
    assert contents(tmp_path / "download") == {"accounts": 1, "games": 1}
    with mock.patch("shutil.disk_usage", return_value=SimpleNamespace(free=0)):
        page = text_of(browser.post("/site/backups/fresh/", follow=True))
    assert "No backup could be made. It would leave too little room" in page


def test_on_postgresql_the_page_says_how_and_no_backup_is_started(host):
    browser = reauthenticated_client(host)
    with mock.patch.object(connection, "vendor", "postgresql"):
        start_backup_if_due(serving_since=LONG_AGO)
        for path in ("now", "fresh"):
            assert "pg_dump" in text_of(browser.post(f"/site/backups/{path}/", follow=True))
    assert not Job.objects.exists()


@pytest.mark.slow
def test_a_server_with_games_and_no_backup_tidies_and_makes_one_that_restores(tmp_path):
    sqlite = {"DATABASE_URL": ""}
    succeed(tmp_path, "seed_demo", "--games", 3, "--password", PASSWORD, **sqlite)
    done = "SELECT kind FROM jobs_job WHERE state = 'done' AND kind IN ('backup', 'tidy')"
    with Server(tmp_path, STRATEGO_WORKERS="1", **sqlite) as server:
        deadline = time.monotonic() + 60
        while len(query(tmp_path, done, **sqlite)) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        (backup,) = tmp_path.glob("backups/*.sqlite3")
        query(tmp_path, "UPDATE players_user SET is_staff = 1, is_superuser = 1", **sqlite)
        demo = Visitor(server.url).sign_in("demo", PASSWORD)
        demo.post("/accounts/reauthenticate/", password=PASSWORD)
        assert demo.get(f"/site/backups/file/{backup.name}") == backup.read_bytes()
    assert "games: 3" in succeed(tmp_path / "new", "restore", backup, **sqlite)
