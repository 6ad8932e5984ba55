"""The README and docs/ say nothing that does not work. pytest runs their Python itself."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from django.core.management import get_commands
from PIL import Image

from tests.server import ROOT, SETTINGS, chromium, run_python, serving, succeed
from tests.support import missing

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
TRIED_IN_TEST_BACKUPS = {"pg_dump", "pg_restore"}
TRIED_IN_TEST_PACKAGE = {"python3", "/opt/stratego-stats/bin/pip", "uvx"}
NEED_AN_ENGINE = {"docker"}  # the manual says so, and test_container.py tries the image without
CHANGE_THE_SYSTEM = {"apt", "useradd", "install", "systemctl"}
MAKE_TOKEN = """
from players.models import User
from stratego_stats.api.models import digest_of
User.objects.get().api_tokens.create(name="manual", digest=digest_of("secret"))
"""


def examples(language):
    return re.findall(f"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)


def commands(program=None):
    lines = [shlex.split(line, True) for block in examples("sh") for line in block.splitlines()]
    return [words for words in lines if program in (None, words[0])]


def anchor_of(heading):
    """As GitHub makes it, without punctuation."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.is_file(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
        assert anchor in map(anchor_of, headings), anchor
    for path in re.findall(r"\b(?:games|static|stratego_stats|tests|deploy)/[\w/-]+\.\w+", text):
        assert (ROOT / path).exists() or "/de/" in path, path


def test_the_manuals_front_page_leads_to_every_page():
    linked = set(re.findall(r"\]\((\w+\.md)", (ROOT / "docs/README.md").read_text()))
    assert linked == {page.name for page in PAGES} - {"README.md"}


def test_no_example_is_left_untried():
    here = {"make", "stratego-stats", "curl"}
    elsewhere = TRIED_IN_TEST_BACKUPS | TRIED_IN_TEST_PACKAGE
    assert {
        words[0] for words in commands()
    } == here | elsewhere | CHANGE_THE_SYSTEM | NEED_AN_ENGINE


def test_make_knows_every_target():
    targets = set(re.findall(r"(?:^|`)make ([a-z-]+)(?=[` \n])", MANUAL, re.M))
    assert {"run", "test", "bench"} <= targets
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


def test_every_setting_and_command_is_in_the_manual():
    source = (ROOT / "stratego_stats/settings.py").read_text()
    settings = set(re.findall(r'env\.\w+\("(\w+)"', source))
    assert settings == set(filter(SETTINGS.match, re.findall(r"^\| `(\w+)` \|", MANUAL, re.M)))
    ours = [name for name, app in get_commands().items() if app.startswith(("games", "stratego"))]
    assert [name for name in ours if f"`{name}" not in MANUAL] == []


@pytest.mark.slow
def test_the_commands_run_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.csv").write_text(examples("csv")[0])
    lines = {words[1]: words[1:] for words in commands("stratego-stats")}
    old = tmp_path / "old"
    new = tmp_path / "new"

    def run(folder, name):
        return succeed(folder, *lines.pop(name), DATABASE_URL="")

    run(old, "seed_demo")
    assert "2 valid" in run(old, "check_games")
    assert "2 added" in run(old, "import_games")
    run(old, "export_games")
    assert "202 valid" in succeed(old, "check_games", "games.xlsx")
    run(old, "backup")
    assert "games: 202" in run(new, "restore")
    assert list(lines) == ["move_to_postgres"]  # which test_backups.py runs

    run_python(new, MAKE_TOKEN, DATABASE_URL="")
    with serving(new, DATABASE_URL="") as url:
        (curl,) = commands("curl")
        words = [w.replace("$TOKEN", "secret").replace("http://127.0.0.1:8000", url) for w in curl]
        stats = json.loads(subprocess.check_output([*words, "-s", "--noproxy", "*"]))
        assert 100 < stats["games"] < 202  # the others are between the rest of the family


def test_the_json_examples_make_a_game(ada):
    game, strikes = map(json.loads, examples("json"))
    saved = ada.post("/api/v1/games", game, "application/json").json()
    assert {key: saved[key] for key in ("date", "ending", "moves")}.items() <= game.items()
    sides = [{**side, "lost": None} for side in game["sides"]]
    tracked = game | {"sides": sides, "strikes": strikes, "house_rules": ["rescue"]}
    saved = ada.post("/api/v1/games", tracked | {"ending": "resignation"}, "application/json")
    assert saved.json().get("strikes") == strikes, saved.text


@pytest.mark.slow
def test_the_pictures_can_be_made_again_and_are_small(tmp_path):
    if not chromium():
        missing("Chromium is not on the PATH")
    subprocess.run([sys.executable, "-m", "docs.screenshot", tmp_path], cwd=ROOT, check=True)
    made = {path.name for path in tmp_path.glob("*.webp")}
    assert made == set(re.findall(r"pictures/(\w+\.webp)", MANUAL))
    for name in made:
        kept_file = ROOT / "docs/pictures" / name
        assert kept_file.stat().st_size < 150_000
        with Image.open(tmp_path / name) as new, Image.open(kept_file) as kept:
            assert new.size == kept.size
