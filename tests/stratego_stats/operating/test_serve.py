import gzip
import os
import re
import socket
import time
import urllib.error
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from unittest import mock

import ifaddr
import pytest
import segno

from stratego_stats.operating.management.commands import serve
from tests.factories import PASSWORD
from tests.server import Server, environment, manage, serving
from tests.visitor import Visitor


def test_a_first_start_makes_everything_and_serves_for_production(tmp_path):
    with serving(tmp_path, STRATEGO_DEBUG="true") as url:
        page = urllib.request.urlopen(url).read().decode()
        stylesheet = re.search(r"/static/site/theme\.\w+\.css", page)[0]
        assert "immutable" in urllib.request.urlopen(url + stylesheet).headers["Cache-Control"]
        with pytest.raises(urllib.error.HTTPError) as absent:
            urllib.request.urlopen(f"{url}/nowhere/")
        assert b"Nothing here" in absent.value.read()  # not the debug page
        second = manage(tmp_path, "serve", "--port", url.rpartition(":")[2])
        assert (second.returncode, "Cannot serve on" in second.stderr) == (1, True)
    assert f"is at {url}" in (tmp_path / "output.txt").read_text()
    key = tmp_path / "secret_key"
    assert (len(key.read_text()) >= 50, key.stat().st_mode & 0o077) == (True, 0)


@pytest.mark.slow
def test_a_command_works_on_a_first_run(tmp_path):
    assert manage(tmp_path, "seed_demo", "--games", 3).returncode == 0
    assert len(manage(tmp_path, "export_games", "--user", "demo").stdout.splitlines()) == 4


@pytest.mark.slow
def test_servers_that_start_at_once_on_one_database_are_one_site(tmp_path):
    """On PostgreSQL each has its own data folder, as on separate machines."""
    shared = {"STRATEGO_API_RATE": "12/h", "STRATEGO_WORKERS": "1"}
    shared["DATABASE_URL"] = environment(tmp_path).get("DATABASE_URL", "")
    folders = [tmp_path / name if shared["DATABASE_URL"] else tmp_path for name in "ab"]
    with ExitStack() as stack:
        servers = []
        for folder in folders:
            folder.mkdir(exist_ok=True)
            servers.append(Server(folder, **shared))
            stack.callback(servers[-1].stop)
        urls = [server.wait().url for server in servers]
        here = Visitor(urls[0]).sign_up("ada", PASSWORD)
        there = Visitor(urls[1], here.cookies)

        for writer, reader, name in ((here, there, b"Ben"), (there, here, b"Cleo")):
            assert name not in reader.get("/games/")
            writer.post("/games/new/", opponent=name, result="win")
            assert name in reader.get("/games/")

        def ask(url):
            return Visitor(url, here.cookies).request("GET", "/api/v1/players")[0].status

        assert Counter(ThreadPoolExecutor(8).map(ask, urls * 15)) == {200: 12, 429: 18}

        def guess(url):
            (stranger := Visitor(url)).get("/accounts/login/")
            answer = stranger.send("/accounts/login/", login="ada", password="guess")[1]
            return b"Too many" in gzip.decompress(answer)

        assert [guess(url) for url in urls * 3] == [False] * 5 + [True]
    assert "Traceback" not in "".join(server.output.read_text() for server in servers)


@pytest.mark.slow
def test_a_killed_server_leaves_no_worker_on_its_port(tmp_path):
    with Server(tmp_path, STRATEGO_WORKERS="1") as first:
        first.process.kill()
        for _ in range(100):
            with suppress(OSError), socket.create_server(("127.0.0.1", first.port)):
                return
            time.sleep(0.1)
    pytest.fail("the port is still taken")


def adapter(name, *addresses):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name) for address in addresses])


def test_in_a_container_it_announces_localhost_and_not_its_own_address(settings, capsys):
    settings.SITE_URL = ""
    settings.IN_CONTAINER = True
    adapters = [adapter("eth0", "172.17.0.2")]
    with mock.patch("ifaddr.get_adapters", return_value=adapters), mock.patch.dict(os.environ):
        serve.Command()._announce("0.0.0.0", 8000)
    printed = capsys.readouterr().out
    assert printed.startswith("Stratego Stats is at http://localhost:8000 ")
    assert ("set SITE_URL" in printed, "172.17" in printed) == (True, False)


def test_on_every_address_it_announces_the_home_one_with_a_qr_code(settings, capsys):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("wlan0", "169.254.3.4", "192.168.1.20", ("fe80::1", 0, 0)),
    ]
    settings.SITE_URL = ""
    with mock.patch("ifaddr.get_adapters", return_value=adapters), mock.patch.dict(os.environ):
        serve.Command()._announce("0.0.0.0", 8000)
        assert os.environ["SITE_URL"] == "http://192.168.1.20:8000"
    printed = capsys.readouterr().out
    segno.make_qr("http://192.168.1.20:8000").terminal(border=2, compact=True)
    assert printed.startswith(capsys.readouterr().out)
    assert "is at http://192.168.1.20:8000" in printed
    assert "the right one of: http://172.17.0.1:8000\n" in printed
