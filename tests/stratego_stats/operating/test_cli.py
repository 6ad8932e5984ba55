import re
import tomllib

from django.core.management import get_commands

from tests.server import ROOT, succeed


def test_help_lists_our_commands_whatever_the_settings_and_makes_no_folder(tmp_path):
    printed = succeed(tmp_path / "data", "--help", SITE_URL="wrong", DATABASE_URL="")
    ours = {name for name, app in get_commands().items() if app.startswith(("games", "stratego"))}
    assert set(re.findall(r"^  (\w+)  ", printed, re.M)) == ours | {"changepassword"}
    assert not (tmp_path / "data").exists()


def test_the_version_is_ours_and_not_djangos(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    printed = succeed(tmp_path, "--version", DATABASE_URL="")
    assert printed == f"stratego-stats {project['version']}\n"


def test_djangos_own_commands_are_still_there(tmp_path):
    printed = succeed(tmp_path, "help", "--commands", DATABASE_URL="")
    assert {"serve", "migrate", "shell"} <= set(printed.split())
