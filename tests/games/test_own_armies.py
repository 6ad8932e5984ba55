"""Own armies and other editions, from the database to pages, files and friends."""

import json

import pytest
from django.urls import reverse

from games.formats import Options
from games.formats.readers import read_file
from games.formats.sheet_export import COLUMNS
from games.models import Side
from games.rules import Army
from games.source_keys import fingerprint
from games.wording.armies import army_label
from games.wording.differences import differences
from stratego_stats.friends.combining import fuller
from stratego_stats.friends.models import Offer
from stratego_stats.friends.player_mapping import facts
from tests.factories import GameFactory, UserFactory, befriend, games_of, log_games
from tests.games.importing.steps import confirm, upload
from tests.records import army, record
from tests.support import text_of
from tests.together import press

NO_MARSHAL = army(marshal=0)
HANDICAP = record(opponent="Dad", captured="scout:2", armies=(None, NO_MARSHAL))
JUNIOR = record(opponent="Dad", colour="red", ruleset="other", edition="Junior")


def test_an_army_that_is_the_rulesets_is_stored_as_none(owner):
    GameFactory(owner=owner, armies=(army(), NO_MARSHAL))
    assert Side.objects.filter(army=None).count() == 1
    assert [side.army for side in games_of(owner)[0].sides] == [None, NO_MARSHAL]


def test_a_games_page_says_the_handicap(ada, owner):
    (game,) = log_games(owner, [HANDICAP])
    page = text_of(ada.get(game.get_absolute_url()))
    assert "37 still standing, 2 fallen Dad played without the marshal." in page
    assert "Ada played" not in page


@pytest.mark.parametrize(
    ("own", "label"),
    [
        (army(marshal=0, scout=6), "Without the marshal and 2 scouts"),
        (army(spy=0, bomb=7), "Without the spy, and with 1 bomb extra"),
        (Army({"general": 1, "scout": 3, "flag": 1}), "With 1 general, 3 scouts and 1 flag"),
    ],
)
def test_an_army_is_told_by_what_is_unusual_about_it(own, label):
    assert army_label(own, "classic") == label


def test_another_edition_is_shown_by_name_and_without_pieces(ada, owner):
    _, game = log_games(owner, [HANDICAP, JUNIOR])
    page = text_of(ada.get(game.get_absolute_url()))
    assert "Ruleset Junior" in page
    assert "Lost pieces" not in page
    for query in ("ruleset=other", "q=junior"):
        listed = text_of(ada.get(f"/games/?{query}"))
        assert listed.count("You beat Dad") == 1
        assert "· Junior" in listed


def test_another_edition_counts_in_the_record_and_only_a_handicap_is_rated(ada, owner):
    log_games(owner, [JUNIOR])
    stats = ada.get("/api/v1/stats").json()
    assert (stats["wins"], stats["rating"]) == (1, None)
    log_games(owner, [HANDICAP])
    assert ada.get("/api/v1/stats").json()["rating"] > 1500


def test_insights_split_by_handicap(ada, owner):
    log_games(owner, [HANDICAP, HANDICAP, record("loss"), JUNIOR])
    page = text_of(ada.get("/insights/?metric=games&by=handicap"))
    assert "With the stronger army 2" in page
    assert "Equal armies 1" in page
    assert "1 game with cards or of another edition is left out." in page


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_armies_and_editions_come_back_from_an_export(ada, owner, signed_in, kind):
    log_games(owner, [HANDICAP, JUNIOR, record(armies=(army(scout=6), None))])
    exported = ada.get(f"/games/export.{kind}").getvalue()
    before = games_of(owner)
    other = UserFactory(username="Ada2")
    other.own_log.players.update(name="Ada", key="ada")
    client = signed_in(other)
    confirm(client, upload(client, exported))
    assert games_of(other) == before


def test_a_sheet_has_the_extra_columns_only_where_a_game_needs_them(ada, owner):
    def header(query=""):
        text = ada.get(f"/games/export.csv?{query}").getvalue().decode("utf-8-sig")
        return text.splitlines()[0].split(",")

    log_games(owner, [HANDICAP, JUNIOR, record()])
    assert header("opponent=Ben") == [*COLUMNS]
    assert header("ruleset=other") == [*COLUMNS, "edition"]
    assert header() == [*COLUMNS, "player_army", "opponent_army", "edition"]


@pytest.mark.parametrize(
    ("titles", "cells"),
    [("Opponent army", "Blue"), ("ruleset,Edition", "classic,Jumbo 1985"), ("Edition", "Jumbo")],
)
def test_a_home_made_column_with_such_a_title_changes_no_game(titles, cells):
    sheet = f"opponent,winner,{titles}\nBen,Ben,{cells}\n"
    (entry,) = read_file(sheet.encode(), Options("Ada")).entries
    assert (entry.record.ruleset, entry.record.edition) == ("classic", "")
    assert [side.army for side in entry.record.sides] == [None, None]


def test_a_sheet_whose_armies_an_earlier_version_passed_over_adds_nothing_again(ada, owner):
    confirm(ada, upload(ada, b"opponent,winner\nBen,Ben\n"))
    again = upload(ada, b"opponent,winner,player_army\nBen,Ben,scout:3 flag:1\n")
    assert "Nothing to add" in text_of(ada.get(again))


def test_the_api_takes_and_gives_an_army_and_an_edition(ada):
    def post(side, **game):
        sides = [{"me": True, "result": "win", **side}, {"name": "Ben", "result": "loss"}]
        return ada.post("/api/v1/games", json.dumps({"sides": sides, **game}), "application/json")

    bombers = {"general": 1, "scout": 3, "bomb": 8, "flag": 1}
    saved = post({"army": bombers, "lost": {"bomb": 8}}).json()
    assert "ignored_keys" not in saved
    stored = ada.get(f"/api/v1/games/{saved['id']}").json()
    assert [side["army"] for side in stored["sides"]] == [bombers, None]
    assert post({}, ruleset="other", edition="Legends").json()["edition"] == "Legends"
    for impossible in ({"scout": 3}, {"scout": -1, "flag": 1}, {"dragon": 1}, {}):
        refusal = post({"army": impossible})
        assert refusal.status_code == 422
        assert "army" in refusal.json()["errors"][0]["field"]


def test_games_that_differ_in_army_or_edition_alone_are_told_apart(owner):
    usual = record(opponent="Dad", captured="scout:2")
    legends = record(opponent="Dad", colour="red", ruleset="other", edition="Legends")
    records = [HANDICAP, usual, JUNIOR, legends]
    assert len(set(map(fingerprint, records))) == 4
    assert len(set(map(facts, log_games(owner, records)))) == 4
    assert differences(usual, HANDICAP) == [("Dad’s army", "–", "Without the marshal")]
    assert differences(JUNIOR, legends) == [("Ruleset", "Junior", "Legends")]


def test_two_accounts_of_a_game_combine_to_the_one_with_the_army_or_the_name():
    assert fuller(record(opponent="Dad"), HANDICAP) == HANDICAP
    assert fuller(record(opponent="Dad", ruleset="other"), JUNIOR) == JUNIOR


def test_a_friends_copy_has_the_army_and_the_edition(owner, signed_in):
    dad = UserFactory(username="Dad")
    befriend(owner, dad)
    log_games(owner, [HANDICAP, JUNIOR])
    assert "Dad played without the marshal." in text_of(signed_in(dad).get(reverse("inbox")))
    for offer in Offer.objects.order_by("game"):
        press(signed_in(dad), offer)
    handicap, junior = games_of(dad)
    assert handicap.sides[1].army == NO_MARSHAL
    assert junior.edition == "Junior"


def test_a_game_without_either_has_the_hashes_that_0_2_0_stored(owner):
    (game,) = log_games(owner, [record()])
    as_strangers = {side.player_id: None for side in game.sides.all()}
    assert fingerprint(game.record()) == "92827ea07e9ba9693153c1019ac7beec"
    assert facts(game, as_strangers) == "e907d18241ce6ffd0b9a2a021f9af1e1"
