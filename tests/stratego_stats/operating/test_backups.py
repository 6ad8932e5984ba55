import re
import shlex
import sqlite3
import subprocess
import threading
from contextlib import closing
from datetime import UTC
from unittest import mock

import pytest
from django.core.management import CommandError
from django.test import override_settings

from stratego_stats import cli
from stratego_stats.operating.backups import checked_copy
from tests.factories import PASSWORD
from tests.postgres import program
from tests.releases import unpacked
from tests.server import ROOT, Server, environment, manage, query, succeed
from tests.visitor import Visitor

SQLITE = {"DATABASE_URL": ""}
COUNTS = "SELECT (SELECT count(*) FROM games_game), (SELECT count(*) FROM games_side)"


@pytest.mark.slow
def test_a_backup_of_a_busy_site_comes_back_elsewhere_with_its_sign_ins(tmp_path):
    backup = tmp_path / "backup.sqlite3"
    elsewhere = tmp_path / "new"
    saved = []
    with Server(tmp_path, STRATEGO_WORKERS="1", **SQLITE) as server:
        ada = Visitor(server.url).sign_up("ada", PASSWORD)
        is_done = threading.Event()

        def keep_logging():
            while not is_done.wait(0.02):
                saved.append(ada.post("/games/new/", opponent=f"No. {len(saved)}", result="win"))

        first = ada.post("/games/new/", opponent="Ben", result="win")
        (writer := threading.Thread(target=keep_logging)).start()
        made = manage(tmp_path, "backup", backup, **SQLITE)
        is_done.set()
        writer.join()
        assert "running" in manage(tmp_path, "restore", backup, "--force", **SQLITE).stderr
    assert "accounts: 1" in made.stdout
    assert [path.stat().st_mode & 0o077 for path in tmp_path.glob("backup.sqlite3*")] == [0]

    succeed(elsewhere, "restore", backup, **SQLITE)
    ((games, sides),) = query(elsewhere, COUNTS, **SQLITE)
    assert (1 < games <= 1 + len(saved), sides) == (True, 2 * games)
    with Server(elsewhere, STRATEGO_WORKERS="1", **SQLITE) as server:
        assert b"Ben" in Visitor(server.url, ada.cookies).get(first)


@pytest.mark.slow
def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(tmp_path):
    backup = unpacked("0.2.0", tmp_path)
    database = tmp_path / "stratego.sqlite3"
    database.write_text("A damaged database. " * 100)
    assert "Add --force" in manage(tmp_path, "restore", backup, **SQLITE).stderr
    kept = re.search(r"kept in (.*)\.", succeed(tmp_path, "restore", backup, "--force", **SQLITE))
    assert (tmp_path / kept[1]).read_text().startswith("A damaged")
    before = backup.read_bytes()
    assert "Add --force" in manage(tmp_path, "restore", backup, **SQLITE).stderr
    assert "Add --force" in manage(tmp_path, "backup", backup, **SQLITE).stderr
    assert "own database" in manage(tmp_path, "backup", database, "--force", **SQLITE).stderr
    assert backup.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"date,opponent,winner\n" * 50, "not a database"),
        (lambda data: data[: len(data) // 2], "malformed"),
        (lambda data: b"", "no backup of Stratego Stats"),
        ("INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '')", "newer version"),
    ],
)
def test_a_file_that_is_no_sound_backup_is_refused(tmp_path, spoil, reason):
    backup = unpacked("0.2.0", tmp_path)
    if callable(spoil):
        backup.write_bytes(spoil(backup.read_bytes()))
    else:
        with closing(sqlite3.connect(backup, isolation_level=None)) as database:
            database.execute(spoil)
    with override_settings(DATA_DIR=tmp_path), pytest.raises(CommandError, match=reason):
        checked_copy(backup).__enter__()


def test_the_manuals_pg_dump_and_pg_restore_bring_a_site_back(postgres, tmp_path):
    old = tmp_path / "old"
    new = tmp_path / "new"
    succeed(old, "seed_demo", "--games", 20)
    assert "pg_dump" in manage(old, "backup").stderr
    manual = (ROOT / "docs/running.md").read_text()
    for folder, name in ((old, "pg_dump"), (new, "pg_restore")):
        line = re.search(f"^{name} (.*)", manual, re.M)[1]
        words = shlex.split(
            line.replace("$DATABASE_URL", environment(folder)["DATABASE_URL"]), True
        )
        subprocess.run([program(name), *words], cwd=tmp_path, check=True)
    exports = {succeed(folder, "export_games", "--format", "json") for folder in (old, new)}
    assert (len(exports), exports.pop().count('"sides"')) == (1, 20)
    assert "added for demo: 1." in succeed(new, "seed_demo", "--games", 21)


def test_a_move_is_whole_or_absent_and_only_into_an_empty_database(postgres, tmp_path):
    unpacked("0.2.0", tmp_path).rename(tmp_path / "stratego.sqlite3")
    made = "SELECT created_at FROM games_game ORDER BY id"
    times = [time for (time,) in query(tmp_path, made, **SQLITE)]
    query(tmp_path, f"UPDATE games_game SET place = '{'x' * 999}' WHERE id = 3", **SQLITE)
    assert "a row of games_game" in manage(tmp_path, "move_to_postgres").stderr
    assert query(tmp_path, "SELECT count(*) FROM players_user") == [(0,)]
    query(tmp_path, "UPDATE games_game SET place = '' WHERE id = 3", **SQLITE)
    assert "accounts: 2" in succeed(tmp_path, "move_to_postgres")
    assert [str(t.astimezone(UTC))[:-6] for (t,) in query(tmp_path, made)] == times
    assert "has accounts already" in manage(tmp_path, "move_to_postgres").stderr


@pytest.mark.slow
def test_a_backup_upgrades_nothing_and_an_empty_site_replaces_none(tmp_path):
    old = unpacked("0.1.0", tmp_path).rename(tmp_path / "stratego.sqlite3")
    assert "accounts: 2" in succeed(tmp_path, "backup", tmp_path / "kept", DATABASE_URL="")
    assert b"0002_bin_index" not in old.read_bytes()
    mistyped = manage(tmp_path / "typo", "backup", "--force", tmp_path / "kept", DATABASE_URL="")
    assert "has no accounts" in mistyped.stderr


def test_a_file_that_this_user_may_not_open_is_named():
    refusal = PermissionError(13, "Permission denied", "/root/site.sqlite3")
    with (
        mock.patch("sys.argv", ["stratego-stats", "restore", "/root/site.sqlite3"]),
        mock.patch("stratego_stats.cli.execute_from_command_line", side_effect=refusal),
        pytest.raises(SystemExit, match="may not open /root/site"),
    ):
        cli.main()
