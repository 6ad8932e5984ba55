"""The Dockerfile, built and run, and compose.yaml as Compose reads it."""

import json
import os
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.deployment.images import Buildah, Container, debian_with_python, in_memory
from tests.factories import PASSWORD
from tests.server import ROOT, free_port, is_listening
from tests.visitor import Visitor

pytestmark = pytest.mark.deployment


@pytest.fixture
def buildah(tmp_path):
    if os.geteuid():
        pytest.skip("without an engine, only root can build an image and run it as another user")
    with in_memory(tmp_path / "buildah") as folder:
        yield Buildah(folder)


def test_the_image_goes_from_its_printed_link_to_a_game_and_keeps_it(buildah, tmp_path, cache):
    image = buildah.build(buildah.base_from(debian_with_python(cache.mkdir("base"))))
    volume = tmp_path / "volume"
    port = free_port()

    first = Container(buildah, image, volume, STRATEGO_PORT=port)
    assert list(volume.iterdir()) == []
    assert "does not answer" in first.check_health().stderr
    with first.started():
        link = urlsplit(first.printed(r"http\S+/setup/[\w-]+/"))
        assert link.netloc == f"localhost:{port}"
        ada = Visitor(f"http://{link.netloc}")
        ada.get(link.path)
        ada.post(link.path, username="ada", email="ada@example.com", password1=PASSWORD)
        game = ada.post("/games/new/", opponent="Zoë", result="win", ending="flag")
        assert ada.get("/site/")
    assert not is_listening(port)
    assert (volume / "stratego.sqlite3").stat().st_uid == 1000
    assert not (first.files / "source").exists()

    # Another container on the same volume, as after an upgrade, and now set up for Caddy.
    https = {"SITE_URL": "https://stratego.example.org", "STRATEGO_PROXIES": 1}
    with Container(buildah, image, volume, STRATEGO_PORT=port, **https).started() as second:
        still_ada = Visitor(ada.url, ada.cookies)
        assert "You captured Zoë’s flag" in still_ada.get(game).decode()
        assert "/setup/" not in second.output.read_text()
        assert "games: 1" in second.run("stratego-stats", "backup").stdout


def compose_program():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            answer = subprocess.run([*command, "version", "--short"], capture_output=True)
            if answer.returncode == 0 and not answer.stdout.startswith(b"1."):
                return command
    pytest.skip("no Docker Compose 2")


def services(folder, *settings):
    """What Compose would start, with these lines in .env."""
    shutil.copy(ROOT / "compose.yaml", folder)
    if settings:
        (folder / ".env").write_text("\n".join(settings))
    command = [*compose_program(), "config", "--format", "json"]
    env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)["services"]
    return {name: s for name, s in found.items() if s.get("deploy", {}).get("replicas", 1)}


def test_without_settings_compose_serves_on_sqlite_to_this_computer_alone(tmp_path):
    found = services(tmp_path)
    assert list(found) == ["site"]
    (port,) = found["site"]["ports"]
    assert (port["host_ip"], port["published"], port["target"]) == ("127.0.0.1", "8000", 8000)
    settings = found["site"]["environment"]
    assert [settings[name] for name in ("SITE_URL", "DATABASE_URL", "STRATEGO_PROXIES")] == [""] * 3


def test_a_domain_name_adds_caddy_and_other_settings_reach_the_site(tmp_path):
    found = services(tmp_path, "DOMAIN=a.example", "STRATEGO_PORT=8100", "STRATEGO_WORKERS=1")
    assert set(found) == {"site", "caddy"}
    assert found["caddy"]["environment"] == {"DOMAIN": "a.example", "UPSTREAM": "site:8100"}
    expected = {"SITE_URL": "https://a.example", "STRATEGO_PROXIES": "1", "STRATEGO_WORKERS": "1"}
    assert expected.items() <= found["site"]["environment"].items()
    assert found["site"]["ports"][0]["host_ip"] == "127.0.0.1"  # nobody can go around Caddy


def test_postgresql_is_an_option_with_any_password(tmp_path):
    found = services(tmp_path, "COMPOSE_PROFILES=postgres", "POSTGRES_PASSWORD='a#/?b'")
    assert set(found) == {"site", "postgres"}
    settings = found["site"]["environment"]
    assert settings["DATABASE_URL"] == "postgres://stratego@postgres/stratego"
    assert settings["PGPASSWORD"] == "a#/?b"
    assert found["postgres"]["environment"]["POSTGRES_PASSWORD"] == "a#/?b"
