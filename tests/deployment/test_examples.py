"""The files in deploy/, given to the real programs."""

import shutil
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.factories import PASSWORD
from tests.server import ROOT, Server, free_port, is_listening
from tests.support import missing
from tests.visitor import Visitor

pytestmark = pytest.mark.deployment


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or missing(f"no {name}")


@contextmanager
def nginx(folder, site_port, http_port, https_port):
    """The example with only its name, ports and paths replaced."""
    make_certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    name = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([program("openssl"), *make_certificate.split(), *name], cwd=folder, check=True)
    example = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in {
        "/etc/letsencrypt/live/stratego.example.org": folder,
        "/var/log/nginx": folder,
        "listen 80": f"listen 127.0.0.1:{http_port}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "https://stratego.example.org": f"https://localhost:{https_port}",
        "stratego.example.org": "localhost",
        ":8000": f":{site_port}",
    }.items():
        assert old in example
        example = example.replace(old, str(new))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{{scratch}{example}}}"
    )
    with subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            while proxy.poll() is None and not is_listening(https_port):
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            proxy.terminate()


def test_behind_the_nginx_example_the_site_works_over_https(tmp_path):
    http_port = free_port()
    https_port = free_port()
    url = f"https://localhost:{https_port}"
    with (
        Server(tmp_path, SITE_URL=url, STRATEGO_PROXIES="1") as server,
        nginx(tmp_path, server.port, http_port, https_port) as tls,
    ):
        plain = Visitor(f"http://127.0.0.1:{http_port}").request("GET", "/games/")[0]
        assert (plain.status, plain.headers["Location"]) == (301, f"{url}/games/")
        ada = Visitor(url, tls=tls).sign_up("ada", PASSWORD)
        assert ada.cookies["sessionid"]["secure"]
        game = ada.post("/games/new/", opponent="Ben", result="win")
        share = ada.get(ada.post(game.replace("/games/", "/shares/new/game/"))).decode()
        token = share.partition(f"{url}/s/")[2][:22]
        forged = {"X-Forwarded-Proto": "http", "X-Forwarded-For": "nonsense"}
        page = Visitor(url, tls=tls).request("GET", f"/s/{token}/", headers=forged)[0]
        assert (page.status, "max-age" in page.headers["Strict-Transport-Security"]) == (200, True)
        large = ada.send("/games/new/", opponent="Ben", notes="x" * 2_000_000)[0]
        assert large.status == 200  # nginx's own limit would give 413
    logs = "".join(path.read_text() for path in [*tmp_path.glob("*.log"), server.output])
    assert ("GET 200" in logs, token in logs) == (True, False)


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = (ROOT / "deploy/stratego-stats.service").read_text()
    path = tmp_path / "stratego-stats.service"
    path.write_text(unit.replace("/opt/stratego-stats/bin/stratego-stats", sys.executable))
    verdict = subprocess.run([program("systemd-analyze"), "verify", path], capture_output=True)
    assert (verdict.returncode, b"stratego-stats" in verdict.stderr) == (0, False), verdict.stderr
