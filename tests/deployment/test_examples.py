"""The files in deploy/, given to the real programs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests import postgres
from tests.deployment.programs import make_certificate, nginx, program
from tests.factories import PASSWORD
from tests.server import MANAGE, ROOT, Server, free_port, succeed
from tests.visitor import Visitor

pytestmark = pytest.mark.deployment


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


def test_the_nightly_backup_works_with_the_path_that_cron_gives(tmp_path):
    """The manual's line and the script, with only their paths and their user replaced."""
    if os.geteuid():
        pytest.skip("the line is for root")
    data = tmp_path / "data"
    succeed(data, "seed_demo", "--games", 1, DATABASE_URL="")
    script = (ROOT / "deploy/stratego-stats").read_text()
    script = script.replace("/opt/stratego-stats/bin/stratego-stats", " ".join(MANAGE))
    script = script.replace("/etc", str(tmp_path)).replace("/var/lib/stratego-stats", str(data))
    script = re.sub(r"(-[uog]) stratego", r"\1 root", script)
    (tmp_path / "stratego-stats").write_text(script)
    (tmp_path / "stratego-stats").chmod(0o755)
    (tmp_path / "backup").mkdir()

    line = re.search(r"```cron\n.* root (.*)", (ROOT / "docs/running.md").read_text())[1]
    line = line.replace("/usr/local/bin", str(tmp_path)).replace("/mnt", str(tmp_path))
    subprocess.run(["/bin/sh", "-c", line], env={"PATH": "/usr/bin:/bin"}, check=True)
    assert len(list(tmp_path.glob("backup/*.sqlite3"))) == 1


def test_with_the_units_home_postgresql_is_reached_over_tls_though_homes_are_hidden():
    """libpq looks for a client certificate in the home folder, and stops if it may not look."""
    unit = (ROOT / "deploy/stratego-stats.service").read_text()
    with postgres.cluster() as cluster:
        folder = Path(cluster.folder)
        cluster.offer_tls(*make_certificate(folder))
        (folder / "home").mkdir(mode=0)  # as ProtectHome leaves /home
        usual = {"HOME": f"{folder}/home/stratego"}
        unit = unit.replace("/var/lib/stratego-stats", str(folder))
        of_the_unit = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.M))

        def connect(env):
            command = [postgres.program("psql"), "-c", "", f"{cluster.url}?sslmode=require"]
            return subprocess.run(command, env=env, user=cluster.user, cwd="/", capture_output=True)

        assert b"Permission denied" in connect(usual).stderr
        assert connect(usual | of_the_unit).returncode == 0
