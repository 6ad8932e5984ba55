import json

import pytest

from games.player_notes import notes_of, write_note
from games.services import add_game, note_setups
from games.setups.noted import record_with_setups
from games.setups.saved import change_setup, save_setup
from players.access import own_player
from players.services import add_player
from tests.commands import run
from tests.factories import GameFactory, UserFactory
from tests.games.importing.steps import add, bring, upload
from tests.games.rules.test_setups import GRAVON_GAME
from tests.records import record
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER, with_typed
from tests.support import text_of


@pytest.fixture
def eva(db):
    return UserFactory(username="Eva")


@pytest.fixture
def checked(tmp_path):
    def report(content):
        (tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        return json.loads(run("check_games", tmp_path / "file", "--json")[1])

    return report


def setups_of(user):
    """For each game, the set-ups by the name of their side."""
    games = user.own_log.games.counted().in_order_of_play()
    records = [record_with_setups(game, own_player(user)) for game in games]
    return [{"me" if s.me else s.name: r.setup_of(s) for s in r.sides} for r in records]


def download(client, kind):
    return client.get(f"/games/export.{kind}").getvalue()


def test_a_move_record_is_reported_with_both_setups(checked):
    (game,) = checked(GRAVON_GAME)["games"]
    assert [side["setup"] for side in game["sides"]] == [
        "2........2/........../S39M....../FB........",
        "2........F/........../......M93S/........2B",
    ]


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx", "zip"])
def test_setups_come_back_whole_from_every_export(ada, owner, eva, signed_in, kind):
    me = own_player(owner)
    add_game(me=me, record=with_typed(record(), CLASSIC, FLAG_IN_THE_CORNER).swapped())
    add_game(me=me, record=with_typed(record(ruleset="barrage"), None, BARRAGE))
    GameFactory(owner=owner, opponent="Cas")
    bring(signed_in(eva), download(ada, kind), {"me": "Ada"} if kind in ("csv", "xlsx") else None)
    assert setups_of(eva) == setups_of(owner)
    assert setups_of(eva)[0] == {"me": CLASSIC, "Ben": FLAG_IN_THE_CORNER}


def test_a_sheet_without_setups_has_no_columns_for_them(ada, owner):
    GameFactory(owner=owner)
    assert b"setup" not in download(ada, "csv")


def test_the_library_and_the_notes_come_back_and_only_once(ada, owner, eva, signed_in):
    saved = save_setup(owner, "Fortress", CLASSIC, "Marshal left")
    change_setup(saved, "Fortress", CLASSIC.mirrored(), "Marshal right")
    write_note(user=owner, player=add_player(log=owner.own_log, name="Cas"), text="Bluffs\n\nOften")
    client = signed_in(eva)
    url = upload(client, download(ada, "json"))
    assert "Add the set-ups" in text_of(client.get(url))
    assert "Your set-ups are added" in text_of(add(client, url))
    assert "Add the set-ups" not in text_of(client.get(upload(client, download(ada, "json"))))
    bring(client, download(ada, "json"))
    columns = ("name", "squares", "notes", "earlier_squares")
    assert list(eva.own_log.saved_setups.values_list(*columns)) == [
        ("Fortress", CLASSIC.mirrored().squares, "Marshal right", [CLASSIC.squares])
    ]
    assert [(note.player.name, note.text) for note in notes_of(eva)] == [("Cas", "Bluffs\n\nOften")]


def test_a_bad_entry_of_the_library_is_named_and_the_rest_is_read(ada, owner):
    setups = [{"name": "Half", "setup": str(FLAG_IN_THE_CORNER)}, 7]
    setups.append({"name": "Whole", "setup": str(BARRAGE)})
    url = upload(ada, json.dumps({"version": 1, "games": [], "setups": setups}))
    assert "“setups.0” cannot be read" in text_of(ada.get(url))
    add(ada, url)
    assert [saved.name for saved in owner.own_log.saved_setups.all()] == ["Whole"]


def test_a_sheet_that_gained_setups_fills_only_those_that_are_missing(ada, owner):
    bring(ada, "date,opponent,winner\n2024-03-09,Ben,me\n")
    game = owner.own_log.games.get()
    note_setups(me=own_player(owner), game=game, setups=(CLASSIC, None))
    header = "date,opponent,winner,My set-up,Their set-up"
    bring(ada, f"{header}\n2024-03-09,Ben,me,{CLASSIC.mirrored()},{FLAG_IN_THE_CORNER}\n")
    assert setups_of(owner) == [{"me": CLASSIC, "Ben": FLAG_IN_THE_CORNER}]


def test_an_export_brings_back_a_setup_that_was_removed(ada, owner):
    game, _ = add_game(me=own_player(owner), record=with_typed(record(), CLASSIC))
    export = download(ada, "json")
    note_setups(me=own_player(owner), game=game, setups=(None, None))
    bring(ada, export)
    assert setups_of(owner) == [{"me": CLASSIC, "Ben": None}]


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        (str(CLASSIC)[1:], "in the column “player_setup” is not four rows of ten"),
        (str(CLASSIC).replace("M", "B"), "Your set-up has 7 bombs, and the army has only 6 bombs"),
    ],
)
def test_a_bad_setup_in_a_sheet_refuses_its_row(checked, cell, reason):
    (refused,) = checked(f"opponent,winner,player_setup\nBen,me,{cell}\n")["refused"]
    assert (refused["where"], reason in refused["reasons"][0]) == ("row 2", True)


def test_a_column_with_the_names_of_setups_is_left_out_with_a_remark(checked):
    report = checked("opponent,winner,My set-up\nBen,me,Fortress 2\nCas,Cas,Open flag\n")
    assert len(report["games"]) == 2
    assert "My set-up" in json.dumps(report["remarks"])
