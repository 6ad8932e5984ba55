import datetime
import json
import subprocess
import time
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import services
from games.demo import demo_games
from games.formats.readers import read_file
from games.importing.checking import id_key
from games.models import Game, Import, ImportFile, ImportPart
from jobs.services import run_due_jobs
from players.access import own_player
from tests.commands import run
from tests.factories import UserFactory, games_of, log_games
from tests.games.importing.steps import confirm, upload
from tests.records import any_game, party, record
from tests.server import MANAGE, environment, manage, query
from tests.support import form_values, text_of, undone_afterwards

SHEET = (
    "Date,Player 1,Player 2,Winner\n"
    "03/04/2024,Kim,Ben,Kim\n04/04/2024,Kim,Ben,Cas\n05/04/2024,Kim,Ben,\n"
)


def test_the_preview_asks_and_tells_before_anything_is_written(ada, owner):
    log_games(owner, [record()])
    url = upload(ada, SHEET, "hello")
    key = Import.objects.get().files.first().pk
    assert "What comes first in this file’s dates" in text_of(ada.get(url))
    assert "Nothing can be added until you have answered" in text_of(confirm(ada, url))
    answers = {f"order-{key}": "dmy", "me": "Kim"}
    page = text_of(ada.post(f"{url}read/", answers, follow=True))
    for words in (
        "1 game to add",
        "row 3 : The winner, Cas",
        "row 4 : It has no result",
        "You won 1, drew 0 and lost 0",
        "no game record",
    ):
        assert words in page
    assert Game.objects.count() == 1
    mended = ada.get(f"{url}{key}/refused.csv").content.replace(b",Cas\r", b",Ben\r")
    for _ in range(2):
        confirm(ada, url, **answers)
    assert games_of(owner)[1] == record(date=datetime.date(2024, 4, 3))
    assert "1 game to add" in text_of(ada.get(upload(ada, mended)))


def test_what_is_there_can_be_added_anyway_and_each_import_undone(ada, owner):
    sheet = "opponent,winner\nBen,me\n"
    urls = []
    for extra in ({}, {}, {"again": "on"}):
        urls.append(upload(ada, sheet))
        confirm(ada, urls[-1], **extra)
    assert len(games_of(owner)) == 2
    for url in urls:
        ada.post(f"{url}undo/")
    assert (Game.objects.count(), "Log your first game" in text_of(ada.get("/"))) == (0, True)
    assert "1 game to add" in text_of(ada.get(upload(ada, sheet)))


def test_an_import_counts_for_nothing_until_its_last_step(ada, owner, tmp_path):
    (path := tmp_path / "games.csv").write_text("opponent,winner\n" + "Zedekiah,me\n" * 5)
    seen, stage = [], services.stage_games

    def stage_and_look(**arguments):
        stage(**arguments)
        seen.append(
            "Zedekiah" in ada.get("/games/").text + ada.get("/games/new/").text + ada.get("/").text
        )

    with (
        mock.patch("games.importing.parts.GAMES_A_PART", 2),
        mock.patch.object(services, "stage_games", stage_and_look),
    ):
        run("import_games", path)
    assert seen == [False] * 3
    assert "Wins 5" in text_of(ada.get("/figures/"))


def test_a_long_import_is_read_and_added_in_the_background_and_parsed_once(ada, owner):
    with mock.patch("games.importing.checking.read_file", wraps=read_file) as parse:
        url = upload(ada, "opponent,winner,notes\n" + f"Ben,me,{'x' * 100}\n" * 600)
        assert "Reading your files" in text_of(ada.get(url))
        run_due_jobs()
        preview = ada.get(url)
        assert "600 games to add" in text_of(preview)
        assert "Adding your games" in text_of(confirm(ada, url, **form_values(preview, "preview")))
        run_due_jobs()
    assert "600 games are added" in text_of(ada.get(url))
    assert (len(games_of(owner)), parse.call_count) == (600, 1)
    assert (ImportFile.objects.count(), ImportPart.objects.count()) == (0, 0)


def test_who_says_that_they_are_not_in_a_file_is_not_put_in_it(ada, owner):
    url = upload(ada, "Player,Opponent,Winner\nAda,Ben,Ada\n")
    answer = {"me": "?"}
    preview = ada.post(f"{url}read/", answer, follow=True)
    assert form_values(preview, "preview").items() >= answer.items()
    confirm(ada, url)
    assert [side.name for side in games_of(owner)[0].sides] == ["Ada (guest)", "Ben"]


def test_a_file_that_an_earlier_version_left_halfway_opens_and_imports_whole(ada, owner):
    import_ = owner.own_log.imports.create(title="old.csv", state="running", total=2, written=1)
    import_.files.create(name="old.csv", data=b"id,opponent,winner\na1,Ben,me\nb2,Cas,me\n")
    staged = [(id_key("a1"), "a1", record()), ("under other answers", "", record())]
    services.stage_games(me=own_player(owner), job=import_, entries=staged, first=lambda: None)
    assert "2 games to add" in text_of(ada.get(import_.get_absolute_url()))
    assert "2 games are added" in text_of(confirm(ada, import_.get_absolute_url()))
    assert [game.sides[1].name for game in games_of(owner)] == ["Ben", "Cas"]


@pytest.mark.slow
def test_a_killed_import_leaves_nothing_and_can_be_run_again(tmp_path):
    (path := tmp_path / "games.csv").write_text("opponent,winner\n" + "Ben,me\n" * 6000)
    manage(tmp_path, "seed_demo", "--games", 0)
    with subprocess.Popen([*MANAGE, "import_games", path], env=environment(tmp_path)) as process:
        while process.poll() is None and not query(tmp_path, "SELECT 1 FROM games_game LIMIT 1"):
            time.sleep(0.01)
        process.kill()
    assert len(manage(tmp_path, "export_games").stdout.splitlines()) == 1
    assert "6000 added" in manage(tmp_path, "import_games", path).stdout


@settings(max_examples=8)
@given(games=st.lists(any_game(), max_size=4), seed=st.integers(1, 6))
def test_the_json_export_comes_back_the_same_on_an_empty_site(db, signed_in, games, seed):
    def exported(user):
        return signed_in(user).get("/games/export.json").getvalue()

    with undone_afterwards():
        user = UserFactory(username="Ada")
        log_games(
            user,
            [
                *games,
                party("most_flags", "DDL", "110"),
                *demo_games(seed, me="Ada", today=datetime.date(2025, 1, 1)),
            ],
        )
        first, records = exported(user), games_of(user)
    with undone_afterwards():
        client = signed_in(user := UserFactory(username="Ada"))
        confirm(client, upload(client, first))
        assert (json.loads(exported(user))["games"], games_of(user)) == (
            json.loads(first)["games"],
            records,
        )


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_sheet_export_follows_the_filter_and_keeps_text_as_text(ada, owner, signed_in, kind):
    odd = record(
        opponent="=1+1", place="{=A1}", notes="'@x", date=datetime.date(2024, 3, 9), moves=7
    )
    log_games(owner, [odd, record("loss")])
    response = ada.get(f"/games/export.{kind}?result=win")
    data = response.getvalue()
    owner.delete()
    twin = signed_in(user := UserFactory(username="Ada"))
    confirm(twin, upload(twin, data))
    assert (response.streaming, games_of(user)) == (True, [odd])


def test_a_namesake_gets_a_name_that_is_free(ada, owner):
    url = upload(ada, "Player,Opponent,Winner\nKim,Ben,Kim\nAda,Ada (guest),Ada\n")
    confirm(ada, url, **{f"me-{ImportFile.objects.get().pk}": "Kim"})
    assert owner.own_log.games.counted().count() == 2


def test_refused_rows_come_back_with_the_columns_as_corrected(ada):
    url = upload(ada, "Met wie;Hoe ging het\nOpa;misschien\n")
    key = Import.objects.get().files.get().pk
    answers = {f"column-0-{key}": "opponent", f"column-1-{key}": "result"}
    ada.post(f"{url}read/", answers)
    sheet = ada.get(f"{url}{key}/refused.csv").getvalue()
    assert "1 game to add" in text_of(ada.get(upload(ada, sheet.replace(b",misschien", b",W"))))


def test_a_nul_in_a_file_is_dropped_since_postgresql_cannot_store_it(ada, owner):
    game = {
        "id": "a\0b",
        "sides": [{"name": "Ada", "result": "win"}, {"name": "B\0en", "result": "loss"}],
    }
    confirm(ada, upload(ada, json.dumps({"version": 1, "games": [game]})))
    assert games_of(owner) == [record()]
