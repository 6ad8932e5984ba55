import datetime
import json
import subprocess
import time
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from games.demo import demo_games
from games.importing import writing
from games.models import Game, Import
from tests.commands import run
from tests.factories import UserFactory, games_of, log_games
from tests.records import any_game, party, record
from tests.server import MANAGE, environment, manage, query
from tests.support import text_of, undone_afterwards

SHEET = (
    "Date,Player 1,Player 2,Winner\n"
    "03/04/2024,Kim,Ben,Kim\n04/04/2024,Kim,Ben,Cas\n05/04/2024,Kim,Ben,\n"
)


def upload(client, *contents):
    files = [
        SimpleUploadedFile(f"f{n}", c if isinstance(c, bytes) else c.encode())
        for n, c in enumerate(contents)
    ]
    return client.post("/games/files/", {"files": files})["Location"]


def test_the_preview_asks_and_tells_before_anything_is_written(ada, owner):
    log_games(owner, [record()])
    url = upload(ada, SHEET, "hello")
    key = Import.objects.get().files.first().pk
    assert "What comes first in this file’s dates" in text_of(ada.get(url))
    assert "Say first how the dates" in text_of(ada.post(url, {"confirm": ""}))
    answers = {f"order-{key}": "dmy", f"me-{key}": "Kim"}
    page = text_of(ada.post(url, answers))
    for words in (
        "1 game to add",
        "row 3 : The winner, Cas",
        "row 4 : It has no result",
        "Ben: known",
        "no game record",
    ):
        assert words in page
    assert Game.objects.count() == 1
    mended = ada.post(f"{url}refused.csv", answers | {"file": key}).content.replace(
        b",Cas\r", b",Ben\r"
    )
    for _ in range(2):
        ada.post(url, answers | {"confirm": ""})
    assert games_of(owner)[1] == record(date=datetime.date(2024, 4, 3))
    assert "1 game to add" in text_of(ada.get(upload(ada, mended)))


def test_what_is_there_can_be_added_anyway_and_each_import_undone(ada, owner):
    sheet = "opponent,winner\nBen,me\n"
    urls = []
    for extra in ({}, {}, {"again": "on"}):
        urls.append(upload(ada, sheet))
        ada.post(urls[-1], {"confirm": "", **extra})
    assert len(games_of(owner)) == 2
    for url in urls:
        ada.post(url, {"undo": ""})
    assert (Game.objects.count(), "Log your first game" in text_of(ada.get("/"))) == (0, True)
    assert "1 game to add" in text_of(ada.get(upload(ada, sheet)))


def test_an_import_counts_for_nothing_until_its_last_step(ada, owner, tmp_path):
    (path := tmp_path / "games.csv").write_text("opponent,winner\n" + "Zedekiah,me\n" * 5)
    seen, stage = [], writing.stage_games

    def stage_and_look(**arguments):
        stage(**arguments)
        seen.append(
            "Zedekiah" in ada.get("/games/").text + ada.get("/games/new/").text + ada.get("/").text
        )

    with mock.patch.multiple(writing, CHUNK=2, stage_games=stage_and_look):
        run("import_games", path)
    assert seen == [False] * 3
    assert "Wins 5" in text_of(ada.get("/"))


@pytest.mark.django_db(transaction=True)
def test_a_long_import_goes_on_in_the_background(ada, owner):
    url = upload(ada, "opponent,winner\n" + "Ben,me\n" * 2001)
    ada.post(url, {"confirm": ""})
    for _ in range(600):
        if "2001 games are added" in (page := text_of(ada.get(url))):
            break
        assert "Adding your games" in page
        time.sleep(0.1)
    assert Game.objects.counted().count() == 2001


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
        client.post(upload(client, first), {"confirm": ""})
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
    twin.post(upload(twin, data), {"confirm": ""})
    assert (response.streaming, games_of(user)) == (True, [odd])


def test_a_namesake_gets_a_name_that_is_free(ada, owner):
    url = upload(ada, "Player,Opponent,Winner\nKim,Ben,Kim\nAda,Ada (guest),Ada\n")
    ada.post(url, {f"me-{Import.objects.get().files.get().pk}": "Kim", "confirm": ""})
    assert owner.own_log.games.counted().count() == 2


def test_refused_rows_come_back_with_the_columns_as_corrected(ada):
    url = upload(ada, "Met wie;Hoe ging het\nOpa;misschien\n")
    key = Import.objects.get().files.get().pk
    answers = {f"column-0-{key}": "opponent", f"column-1-{key}": "result", "file": key}
    sheet = ada.post(f"{url}refused.csv", answers).getvalue()
    assert "1 game to add" in text_of(ada.get(upload(ada, sheet.replace(b",misschien", b",W"))))
