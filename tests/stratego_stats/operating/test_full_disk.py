"""On a full disk, reading works on and writing says what is wrong."""

import json
import re
import resource
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg.errors
import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.factories import PASSWORD
from tests.server import Server, query
from tests.support import text_of
from tests.tour import reauthenticated_client, tour
from tests.visitor import Visitor

FULL = "The server’s disk is full"
PLAIN = {"Accept-Encoding": "identity"}
GAME = {"sides": [{"me": True, "result": "win"}, {"name": "Cleo", "result": "loss"}]}
# Each of these makes a secret, or notes that one was seen.
KEEP_A_SECRET = ("/accounts/password/reset/key/", "/accounts/2fa/totp/", "/accounts/2fa/recovery")
LARGE_UPLOAD = (
    '--boundary\r\nContent-Disposition: form-data; name="files"; filename="games.csv"\r\n\r\n'
    + "opponent,winner\n" * 200_000
    + "\r\n--boundary--\r\n"
)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", disk]).returncode:
        pytest.skip("this user may not mount a disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk, *, but_for=0):
    filler = disk / "filler"
    with filler.open("wb", buffering=0) as file:
        with suppress(OSError):
            while True:
                file.write(bytes(4096))
        file.truncate(file.tell() - but_for)
    yield
    filler.unlink()


@contextmanager
def no_file_may_grow(server):
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    workers = [int(pid) for task in tasks for pid in (task / "children").read_text().split()]
    for pid in workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    yield
    for pid in workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


def serve_from(disk, folder):
    on_the_disk = {"STRATEGO_DATA_DIR": str(disk), "TMPDIR": str(disk), "DATABASE_URL": ""}
    return Server(folder, STRATEGO_WORKERS="1", **on_the_disk)


def check_reading_and_writing(server, data_folder, full_disk):
    ada = Visitor(server.url).sign_up("ada", PASSWORD)
    game = ada.post("/games/new/", opponent="Ben", result="win")
    share = ada.get(ada.post(game.replace("/games/", "/shares/new/game/"))).decode()
    link = re.search(r"/s/[\w-]+/", share)[0]
    stranger = Visitor(server.url)
    stranger.get("/accounts/login/")
    csrf = {"X-CSRFToken": ada.cookies["csrftoken"].value}
    as_json = csrf | {"Content-Type": "application/json"}
    as_upload = csrf | {"Content-Type": "multipart/form-data; boundary=boundary"}

    # SQLite reuses a long journal, and how long it is by now depends on the jobs that have run.
    query(data_folder, "PRAGMA wal_checkpoint(TRUNCATE)", DATABASE_URL="")
    with full_disk:
        for path in ("/", game, "/games/export.csv", "/api/v1/games"):
            assert b"Ben" in ada.get(path)
        assert b"Ben" in stranger.get(link)
        health, verdict = stranger.request("GET", "/healthz")
        assert (health.status, verdict) == (503, b"the disk is full\n")
        for response, page in (
            stranger.send("/accounts/login/", PLAIN, login="ada", password=PASSWORD),
            ada.send("/games/new/", PLAIN, opponent="Cleo", result="win"),
            ada.request("POST", "/games/files/", LARGE_UPLOAD, PLAIN | as_upload),
        ):
            assert (response.status, FULL in page.decode()) == (503, True)
        response, reply = ada.request("POST", "/api/v1/games", json.dumps(GAME), PLAIN | as_json)
        assert (response.status, json.loads(reply)["reasons"]) == (503, [f"{FULL}."])

    assert stranger.get("/healthz") == b"ok\n"
    stranger.sign_in("ada", PASSWORD).post("/games/new/", opponent="Cleo", result="win")
    assert json.loads(ada.get("/api/v1/games"))["count"] == 2


@pytest.mark.slow
def test_on_a_full_disk_the_site_can_be_read_and_writes_again_once_there_is_room(
    small_disk, tmp_path
):
    with serve_from(small_disk, tmp_path) as server:
        check_reading_and_writing(server, small_disk, filled(small_disk))


@pytest.mark.slow
def test_a_limit_on_the_size_of_files_counts_as_a_full_disk(tmp_path):
    with serve_from(tmp_path, tmp_path) as server:
        check_reading_and_writing(server, tmp_path, no_file_may_grow(server))


@pytest.mark.slow
def test_a_server_that_starts_on_a_full_disk_says_so_and_can_be_read(small_disk, tmp_path):
    with serve_from(small_disk, tmp_path) as server:
        cookies = Visitor(server.url).sign_up("ada", PASSWORD).cookies
    with filled(small_disk):
        server = serve_from(small_disk, tmp_path)
        assert server.process.wait(60) == 1
        assert FULL in server.output.read_text()
    with filled(small_disk, but_for=32 * 1024):  # the index that SQLite's readers share
        server = serve_from(small_disk, tmp_path)
        try:
            server.wait("/about/")
            assert b"Log your first game" in Visitor(server.url, cookies).get("/")
        finally:
            server.stop()
    assert "The disk is full. The site can be read" in server.output.read_text()


def test_when_postgresql_has_no_room_signing_in_is_not_called_too_many_attempts(postgres, owner):
    with connection.cursor() as cursor:
        cursor.execute(
            """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room BEFORE INSERT ON cache EXECUTE FUNCTION no_room()"""
        )
    fields = {"login": "Ada", "password": PASSWORD}
    page = Client(raise_request_exception=False).post("/accounts/login/", fields)
    assert (page.status_code, FULL in text_of(page)) == (503, True)


def refuse_writes(execute, sql, *arguments):
    """As PostgreSQL does when its disk is full."""
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError from psycopg.errors.DiskFull()
    return execute(sql, *arguments)


@pytest.mark.slow
def test_only_pages_that_keep_a_secret_need_to_write_in_order_to_be_read(transactional_db, smtp):
    stops = tour()
    clients = {user: reauthenticated_client(user) for user in {stop.user for stop in stops}}
    refused = []
    for user, path, status in stops:
        clients[user].raise_request_exception = False
        with connection.execute_wrapper(refuse_writes):
            page = clients[user].get(path, follow=True)
        if page.status_code != status:
            refused.append(path)
    assert [path for path in refused if not path.startswith(KEEP_A_SECRET)] == []
