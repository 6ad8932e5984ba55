"""Visitors whose requests arrive slowly, in pieces, in part or in too great a size."""

import asyncio
import errno
import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest import mock

import pytest

from stratego_stats.operating.bodies import Body
from stratego_stats.operating.handler import BYTES_A_MESSAGE, PooledHandler
from tests.factories import PASSWORD
from tests.server import Server, query, succeed
from tests.stratego_stats.api.conftest import new_token
from tests.visitor import Visitor

GAME = {"sides": [{"me": True, "result": "win"}, {"name": "Ben", "result": "loss"}]}
EXPORT = "/games/export.csv"
FORM = "application/x-www-form-urlencoded"
UPLOAD = "multipart/form-data; boundary=boundary"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    succeed(folder, "seed_demo", "--games", 0, "--password", PASSWORD)
    with Server(folder, STRATEGO_WORKERS="1") as running:
        yield running
    assert "ERROR" not in running.output.read_text()


@pytest.fixture
def demo(server):
    return Visitor(server.url).sign_in("demo", PASSWORD)


def post(visitor, path, content_type, body):
    headers = {"Content-Type": content_type, "X-CSRFToken": visitor.cookies["csrftoken"].value}
    return visitor.request("POST", path, body, headers | {"Accept-Encoding": "identity"})


def begin_post(visitor, path, content_type, length, beginning):
    """A connection on which the rest of the body has yet to come."""
    connection = http.client.HTTPConnection(visitor.connection.host, visitor.connection.port, 30)
    headers = {
        "Content-Type": content_type,
        "Content-Length": length,
        "Cookie": visitor.cookie_header,
        "X-CSRFToken": visitor.cookies["csrftoken"].value,
    }
    connection.request("POST", path, beginning, headers)
    return connection


@pytest.mark.slow
def test_requests_that_stall_in_mid_body_hold_nobody_up(demo):
    with ExitStack() as stack:
        stalled = [begin_post(demo, "/games/new/", FORM, 23, b"opponent=Ben") for _ in range(100)]
        for connection in stalled:
            stack.callback(connection.close)
        assert demo.get("/healthz") == b"ok\n"
        demo.post("/games/new/", opponent="Cleo", result="win")
        stalled[0].send(b"&result=win")
        assert stalled[0].getresponse().status == 302


@pytest.mark.slow
def test_a_game_that_is_cut_off_is_not_saved(server, demo):
    connection = begin_post(demo, "/games/new/", FORM, 99, b"opponent=Ben&result=win&notes=Half")
    connection.sock.shutdown(socket.SHUT_WR)
    assert b" 302 " not in connection.sock.recv(100)
    demo.post("/games/new/", opponent="Dirk", result="win")
    assert query(server.output.parent, "SELECT id FROM games_game WHERE notes = 'Half'") == []


@pytest.mark.slow
def test_a_chunked_body_arrives_whole(demo):
    text = json.dumps(GAME | {"notes": "In pieces"}).encode()
    response, body = post(demo, "/api/v1/games", "application/json", iter([text[:9], text[9:]]))
    assert (response.status, json.loads(body)["notes"]) == (201, "In pieces")

    head = b'--boundary\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n'
    parts = [head, b"opponent,winner\nEva,Eva\n", b"\n" * 3_000_000, b"\r\n--boundary--\r\n"]
    assert post(demo, "/games/files/", UPLOAD, iter(parts))[0].status == 302


@pytest.mark.slow
def test_a_body_that_is_announced_as_too_large_is_refused_before_it_is_sent(demo):
    response = begin_post(demo, "/games/files/", UPLOAD, 10**10, b"").getresponse()
    assert response.status == 413
    assert b"more than the 260 MB" in response.read()


@pytest.mark.slow
@pytest.mark.parametrize(
    "body", [b" " * 30_000_000, [b" " * 100_000] * 300], ids=["whole", "chunked"]
)
def test_whoever_sends_all_of_too_large_a_body_still_gets_the_reason(demo, body):
    response, answer = post(demo, "/api/v1/games", "application/json", body)
    assert response.status == 413
    assert "more than the 2.6 MB" in json.loads(answer)["reasons"][0]
    assert demo.get("/healthz") == b"ok\n"


@pytest.mark.slow
def test_whoever_uploads_after_their_sign_in_lapsed_is_asked_to_sign_in(server):
    response, _ = Visitor(server.url).request(
        "POST", "/games/files/", b" " * 30_000_000, {"Content-Type": UPLOAD}
    )
    assert response.getheader("Location") == "/accounts/login/?next=/games/files/"


async def no_body():
    return {"type": "http.request"}


async def stall(*message):
    await asyncio.Event().wait()


async def ask(handler, path, headers=(), receive=no_body, send=None, method="GET"):
    """The messages that the handler sends."""
    sent = []

    async def keep(message):
        sent.append(message)

    scope = {"type": "http", "method": method, "path": path}
    scope["headers"] = [(b"host", b"localhost"), *headers]
    await handler(scope, receive, send or keep)
    return sent


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop in this one
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


@pytest.fixture
def one_thread(settings):
    settings.THREADS_A_WORKER = 1
    return PooledHandler()


@pytest.fixture
def as_ada(transactional_db, ada):
    """The headers of someone whose export takes several messages."""
    for _ in range(40):
        ada.post("/games/new/", {"opponent": "Ben", "result": "win", "notes": "n" * 2000})
    return [(b"cookie", f"sessionid={ada.cookies['sessionid'].value}".encode())]


def test_a_request_that_stays_silent_is_given_up(one_thread, settings):
    settings.STALL_SECONDS = 0
    head, _ = run(ask(one_thread, "/games/new/", receive=stall))
    assert head["status"] == 408
    assert (b"connection", b"close") in head["headers"]


def test_a_header_that_cannot_be_read_is_the_senders_fault(one_thread):
    head, _ = run(ask(one_thread, "/", [(b"content-type", b"text/plain; name*=unknown''%ff")]))
    assert head["status"] == 400


def upload(handler, path, headers):
    """The answer's head, and whether the body was stored."""
    headers = [(b"content-type", UPLOAD.encode()), *headers]
    with mock.patch.object(Body, "store", autospec=True, side_effect=Body.store) as store:
        head, *_ = run(ask(handler, path, headers, method="POST"))
    return head, store.called


LARGE = (b"content-length", b"3000000")


@pytest.mark.parametrize("size", [LARGE, (b"transfer-encoding", b"chunked")])
def test_a_large_upload_is_not_kept_for_a_stranger(one_thread, transactional_db, size):
    head, is_kept = upload(one_thread, "/games/files/", [size, (b"cookie", b"sessionid=lapsed00")])
    assert not is_kept
    assert (b"location", b"/accounts/login/?next=/games/files/") in head["headers"]
    head, is_kept = upload(one_thread, "/api/v1/games", [size, (b"authorization", b"Bearer no")])
    assert (head["status"], is_kept) == (401, False)


def test_a_large_upload_is_kept_for_a_sign_in_and_for_a_token(one_thread, transactional_db, ada):
    cookie = (b"cookie", f"sessionid={ada.cookies['sessionid'].value}".encode())
    token = (b"authorization", f"Bearer {new_token(ada)}".encode())
    for path, proof in (("/games/files/", cookie), ("/api/v1/games", token)):
        _head, is_kept = upload(one_thread, path, [LARGE, proof])
        assert is_kept


def test_an_export_is_sent_in_parts(one_thread, ada, as_ada):
    head, *parts, _ = run(ask(one_thread, EXPORT, as_ada))
    assert head["status"] == 200
    assert b"".join(part["body"] for part in parts) == ada.get(EXPORT).getvalue()
    assert max(len(part["body"]) for part in parts) < 2 * BYTES_A_MESSAGE < 40 * 2000


def test_a_download_that_stalls_holds_nobody_up(one_thread, as_ada):
    async def ask_during_a_download():
        download = asyncio.create_task(ask(one_thread, EXPORT, as_ada, send=stall))
        await asyncio.sleep(0)  # so that it is first to get the thread
        head, *_ = await ask(one_thread, "/about/")
        return head["status"], download.done()

    assert run(ask_during_a_download()) == (200, False)


def test_a_stalled_download_too_large_to_keep_is_given_up(
    one_thread, as_ada, settings, monkeypatch
):
    monkeypatch.setattr("stratego_stats.operating.replies.MESSAGES_AHEAD", 1)
    settings.STALL_SECONDS = 0
    run(ask(one_thread, EXPORT, as_ada, send=stall))
    assert run(ask(one_thread, "/about/"))[0]["status"] == 200


def test_a_workbook_without_room_to_be_made_says_so(one_thread, as_ada):
    with mock.patch("tempfile.TemporaryFile", side_effect=OSError(errno.ENOSPC, "No space")):
        head, page = run(ask(one_thread, "/games/export.xlsx", as_ada))
    assert (head["status"], b"disk is full" in page["body"]) == (503, True)
