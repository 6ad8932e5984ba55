import html
import json
import tomllib

import pytest

from games.formats.game_json import game_as_json
from games.models import Photo
from games.player_notes import notes_of
from games.setups.noted import records_with_setups
from players.access import own_player
from stratego_stats.clubs.services import found_club
from stratego_stats.tournaments.state import read_event
from tests.commands import run
from tests.factories import PASSWORD
from tests.releases import FOLDER, RELEASES, unpacked
from tests.releases.upgraded import answer, buttons, games, upgraded
from tests.server import ROOT, Server, environment, succeed
from tests.setups import CLASSIC
from tests.visitor import Visitor


def exported_by(release):
    return json.loads((FOLDER / release / "export.json").read_text())["games"]


def holds(new, old):
    """A later version may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_this_version_has_left_its_data():
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] in RELEASES


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_database_opens_with_its_accounts_games_and_links(release, tmp_path):
    """On PostgreSQL, after moving it there."""
    old = unpacked(release, tmp_path).rename(tmp_path / "stratego.sqlite3")
    if is_moved := "DATABASE_URL" in environment(tmp_path):
        succeed(tmp_path, "move_to_postgres")
    with Server(tmp_path, STRATEGO_WORKERS="1") as server:
        ada = Visitor(server.url).sign_in("Ada", PASSWORD)
        stranger = Visitor(server.url)
        assert holds(json.loads(ada.get("/games/export.json"))["games"], exported_by(release))
        assert b"Generated club" in ada.get("/clubs/")
        assert b"Ada" in Visitor(server.url).sign_in("Ben", PASSWORD).get("/inbox/")
        for path, title in json.loads((FOLDER / release / "links.json").read_text()).items():
            assert title in html.unescape(stranger.get(path).decode())
        token = {"Authorization": "Bearer generated"}
        assert stranger.request("GET", "/api/v1/stats", headers=token)[0].status == 200
        assert b"Newcomer" in ada.get(ada.post("/games/new/", opponent="Newcomer", result="win"))
    if release == RELEASES[0] and not is_moved:
        (backup,) = old.parent.glob("backups/before-upgrade-*")
        assert str(backup) in server.output.read_text()
        assert b"0002_bin_index" not in backup.read_bytes()
        assert "accounts: 2" in succeed(tmp_path / "again", "restore", backup)


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_waiting_offers_are_confirmed_singly_and_all_at_once(release, tmp_path):
    with upgraded(release, tmp_path) as url:
        ben = Visitor(url).sign_in("Ben", PASSWORD)
        assert len(buttons(ben, "accept")) == 2
        assert games(ben) == []
        answer(ben, "accept")
        assert len(games(ben)) == 1
        ben.post("/inbox/all/")
        assert [game["ending"] for game in games(ben)] == ["flag", "flag"]
        assert b"Nothing is waiting" in ben.get("/inbox/")


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx"])
@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_export_is_imported_whole(owner, release, kind):
    assert run("import_games", FOLDER / release / f"export.{kind}")[0] == 0
    expected = [game for game in exported_by(release) if kind == "json" or len(game["sides"]) == 2]
    facts = ["date", "ruleset", "house_rules", "ending", "moves", "minutes", "place", "notes"]
    stored = list(owner.own_log.games.in_order_of_play().with_sides())
    imported = records_with_setups(stored, own_player(owner))
    for game, old in zip(map(game_as_json, imported), expected, strict=True):
        del old["id"]
        assert holds(game, old if kind == "json" else {name: old[name] for name in facts})
        assert all(any(holds(new, side) for new in game["sides"]) for side in old["sides"])


def releases_with(name):
    return [release for release in RELEASES if (FOLDER / release / name).exists()]


@pytest.mark.parametrize("release", releases_with("export.zip"))
def test_a_releases_full_export_brings_its_photo_set_ups_army_and_note(owner, release):
    assert run("import_games", FOLDER / release / "export.zip")[0] == 0
    log = owner.own_log
    assert Photo.objects.filter(game__log=log).count() == 1
    assert [saved.setup for saved in log.saved_setups.all()] == [CLASSIC]
    assert [saved.name for saved in log.saved_armies.all()] == ["Generated box"]
    assert [note.text for note in notes_of(owner)] == ["Generated note"]


@pytest.mark.parametrize("release", releases_with("club.json"))
def test_a_releases_club_export_brings_its_tournament_in_play(owner, release):
    club = found_club(founder=owner, name="Moved")
    assert run("import_games", FOLDER / release / "club.json", "--club", "Moved")[0] == 0
    state = read_event(club.log.events.get(name="Generated cup"))
    assert (len(state.rounds), len(state.open_seatings)) == (2, 1)
    assert sum(row.score for row in state.standings) == 6 + 1 + 6 + 6  # a game and two byes
