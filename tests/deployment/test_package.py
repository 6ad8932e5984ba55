"""The package as someone installs it: in a clean environment, away from the checkout."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from tests.deployment.programs import run
from tests.factories import PASSWORD
from tests.server import ROOT, Server, environment, free_port, is_listening
from tests.visitor import Visitor

pytestmark = pytest.mark.deployment


def in_dutch(visitor, path):
    headers = {"Accept-Language": "nl", "Accept-Encoding": "identity"}
    return visitor.request("GET", path, headers=headers)[1].decode()


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # by way of the sdist
    (path,) = folder.glob("*.whl")
    names = zipfile.ZipFile(path).namelist()
    assert not [name for name in names if name.startswith(("tests/", "data/", "static/"))]
    for notice in ("LICENSE", "NOTICE.md", "static/vendor/vollkorn/LICENSE"):
        assert any(name.endswith(f".dist-info/licenses/{notice}") for name in names)
    return path


def by_pip(folder):
    programs = folder / "venv" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--constraint", ROOT / "requirements.lock", wheel(folder))
    installed = set(run(programs / "pip", "freeze").lower().replace("_", "-").splitlines())
    locked = set(re.findall(r"^\S+==\S+", (ROOT / "requirements.lock").read_text(), re.M))
    assert [line.split()[0] for line in installed - locked] == ["stratego-stats"]
    return [programs / "stratego-stats"]


def by_uvx(folder):
    """The manual's line, with this repository for its address and the versions that we test."""
    line = re.search(r"^uvx (.*) serve$", (ROOT / "docs/running.md").read_text(), re.M)[1]
    words = [f"git+{ROOT.as_uri()}" if word.startswith("git+") else word for word in line.split()]
    pinned = ["--python", sys.executable, "--constraints", ROOT / "requirements.lock"]
    command = [Path(sys.executable).with_name("uvx"), "--cache-dir", folder / "uv", *pinned, *words]
    assert re.fullmatch(r"stratego-stats \d+\.\d+\.\d+\n", run(*command, "--version"))
    return command


def test_make_run_serves_a_fresh_clone_in_dutch_without_gettext(tmp_path):
    run("git", "clone", "--quiet", ROOT, clone := tmp_path / "clone")
    for name in ("msgfmt", "xgettext"):
        (tmp_path / name).symlink_to(shutil.which("false"))
    env = environment("", DATABASE_URL="", PATH=f"{tmp_path}:{os.environ['PATH']}")
    port = free_port()
    output = []
    command = ["make", "run", f"PORT={port}", f"PYTHON={sys.executable}"]
    options = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, cwd=clone, env=env, **options) as make:
        try:
            while "is at http" not in "".join(output):
                output.append(make.stdout.readline())
                assert output[-1], output
            while not is_listening(port):
                assert make.poll() is None
                time.sleep(0.1)
            assert "Wie wint er" in in_dutch(Visitor(f"http://127.0.0.1:{port}"), "/")
        finally:
            os.killpg(make.pid, signal.SIGTERM)  # the server gets it twice, as make passes it on
            try:
                make.wait(30)
            except subprocess.TimeoutExpired:
                os.killpg(make.pid, signal.SIGKILL)
                raise
    assert (clone / "data/stratego.sqlite3").is_file()


@pytest.mark.parametrize("install", [by_pip, by_uvx])
def test_once_installed_it_serves_a_logged_game(install, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "STRATEGO_DATA_DIR": "", "DATABASE_URL": ""}
    with Server(tmp_path, command=install(tmp_path), **home) as server:
        ada = Visitor(server.url).sign_up("ada", PASSWORD)
        game = ada.post("/games/new/", opponent="Zoë", result="win", ending="flag")
        assert "You captured Zoë’s flag" in ada.get(game).decode()
        assert "Je veroverde de vlag van Zoë" in in_dutch(ada, game)
        files = set(re.findall(r'"(/static/[^"#]+)', ada.get("/").decode()))
        assert {".css", ".js", ".woff2"} <= {file[file.rindex(".") :] for file in files}
        assert all(map(ada.get, files))
        share = ada.get(ada.post(game.replace("/games/", "/shares/new/game/"))).decode()
        assert ada.get(re.search(r"/s/[\w-]+/card\.png", share)[0]).startswith(b"\x89PNG")
    assert (tmp_path / ".local/share/stratego-stats/stratego.sqlite3").is_file()
