"""A name that returns, travelling, and the archived."""

import datetime
import json

import pytest

from games.exporting import export
from games.forms.filters import ListFilter
from games.merging import merge_players
from games.models import Game
from games.services import ImpossibleGameError
from players.access import own_player
from players.models import Spelling, User
from players.services import rename_player, set_archived
from players.spellings import resolve_names
from stratego_stats.operating.account_deletion import remove_user
from tests.commands import run
from tests.factories import GameFactory, edit, games_of, log_games
from tests.records import record
from tests.support import text_of


def player(owner, name):
    return owner.own_log.players.get(name=name)


def opponents(owner):
    return [game.sides[1].name for game in games_of(owner)]


def post_to_api(browser, opponent, **headers):
    game = {"sides": [{"me": True, "result": "win"}, {"name": opponent, "result": "loss"}]}
    return browser.post("/api/v1/games", game, content_type="application/json", headers=headers)


@pytest.fixture
def thomas(owner):
    """Who was once Tom, and into whom Tommy was merged."""
    GameFactory(owner=owner, opponent="Tom")
    GameFactory(owner=owner, opponent="Tomy")
    rename_player(player=player(owner, "Tom"), name="Thomas")
    rename_player(player=player(owner, "Tomy"), name="Tommy")
    merge_players(gone=player(owner, "Tommy"), kept=player(owner, "Thomas"))
    return player(owner, "Thomas")


@pytest.mark.parametrize("name", ["tom ", "Tommy", "Tomy"])
def test_a_former_spelling_means_the_same_player_at_every_entrance(
    owner, ada, thomas, tmp_path, name
):
    ada.post("/games/new/", {"opponent": name, "result": "win"})
    for _ in range(2):
        assert post_to_api(ada, name, **{"Idempotency-Key": "once"}).status_code < 300
    path = tmp_path / "games.csv"
    path.write_text(f"opponent,winner\n{name},me\n")
    run("import_games", path)
    assert opponents(owner) == ["Thomas"] * 5
    for field in ("opponent", "q"):
        assert ListFilter({field: name}, me=own_player(owner)).games().count() == 5


def test_nobody_plays_themselves_under_a_former_spelling(owner, ada, thomas):
    rename_player(player=own_player(owner), name="Adelheid")
    for names in ({"player": "Tom", "opponent": "Tommy"}, {"opponent": "Ada"}):
        page = ada.post("/games/new/", {"result": "win", **names})
        assert "is in this game twice" in text_of(page)
    assert post_to_api(ada, "Ada").status_code == 422
    with pytest.raises(ImpossibleGameError):
        GameFactory(owner=owner, player="Tom", opponent="Thomas", me=False)
    with pytest.raises(ImpossibleGameError):
        edit(owner, Game.objects.first(), player="Adelheid", opponent="Ada")
    assert opponents(owner) == ["Thomas"] * 2


def test_a_player_of_that_name_outranks_a_spelling_and_renaming_back_works(owner, thomas):
    GameFactory(owner=owner, opponent="Ben")
    other = player(owner, "Ben")
    rename_player(player=other, name="Tommy")
    rename_player(player=thomas, name="Tom")
    found = resolve_names(owner.own_log, ["Tommy", "Ben", "Tom", "Thomas", "Cas"])
    assert found == {"Tommy": other, "Ben": other, "Tom": thomas, "Thomas": thomas}


def test_a_spelling_can_be_forgotten_and_is_then_a_new_player(owner, ada, thomas):
    assert "Forget “Tom”" in text_of(ada.get(f"/players/{thomas.pk}/"))
    ada.post(f"/players/{thomas.pk}/forget-spelling/", {"spelling": "Tom"})
    GameFactory(owner=owner, opponent="Tom")
    assert opponents(owner) == ["Thomas", "Thomas", "Tom"]


def test_spellings_are_exported_and_go_with_their_log(owner, thomas):
    document = json.loads(b"".join(export(own_player(owner), Game.objects.all(), "json")))
    assert [found["spellings"] for found in document["players"]] == [[], ["Tom", "Tommy", "Tomy"]]
    remove_user(owner)
    assert not Spelling.objects.exists()


def test_someone_a_day_ahead_of_their_account_is_told_the_setting(owner, ada, clock):
    clock("2024-03-09 22:00")
    User.objects.update(time_zone="Europe/London")
    game = {"opponent": "Ben", "result": "win"}
    assert "“Time zone”" in text_of(ada.post("/games/new/", game | {"date": "2024-03-10"}))
    too_late = text_of(ada.post("/games/new/", game | {"date": "2024-03-11"}))
    assert "has not come yet." in too_late
    assert "Time zone" not in too_late


def test_the_archived_are_in_no_suggestion_or_highlight_and_still_count(owner, ada):
    day = datetime.date(2024, 3, 9)
    log_games(owner, [record(opponent="Gus", date=day, moves=50)] * 5 + [record(date=day)] * 3)
    set_archived(player=player(owner, "Gus"), is_archived=True)
    assert "Gus" not in ada.get("/games/new/").text
    page = ada.get("/review/?year=2024").context
    assert "Gus" not in repr([page["bests"], page["medals"], page["moments"]])
    page = ada.get("/rivals/").context
    assert "Gus" not in repr(page["opponents"])
    assert [rival.figure for rival in page["opponents"].rivals] == ["Ben"]
    assert ada.get("/api/v1/stats").json()["wins"] == 8
    assert ada.get("/api/v1/stats?opponent=Gus").json()["wins"] == 5
