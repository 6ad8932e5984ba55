import csv
import datetime
import io
import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from games.demo import demo_games
from games.models import Game
from games.services import change_game, delete_game
from players.access import own_player
from players.models import User
from tests.commands import run
from tests.factories import GameFactory, UserFactory, log_games
from tests.records import record

HEADER = "date,player,opponent,winner,notes\n"


@pytest.fixture
def sheet(tmp_path):
    def write(rows, header=HEADER):
        path = tmp_path / "games.csv"
        path.write_text(header + rows)
        return path

    return write


def report(*args):
    status, output = run(*args, "--json")
    return status, json.loads(output)


def imported(path, *args):
    counts = report("import_games", path, "--user", "ada", *args)[1]
    return counts["added"], counts["already_there"]


def records(user):
    games = Game.objects.counted().filter(log=user.own_log).in_order_of_play()
    return [game.record(own_player(user)) for game in games]


def test_checking_needs_no_database_and_gives_the_public_shape(sheet):
    path = sheet(
        "2024-03-09,Ben,red,Ada,flag,scout:3 spy:0,298\n",
        header="date,opponent,colour,winner,ending,player_lost,moves\n",
    )
    status, found = report("check_games", path, "--me", "Ada")
    assert (status, found["refused"], found["skipped"]) == (0, [], [])
    assert (
        found["games"][0].items()
        >= {
            "date": "2024-03-09",
            "ruleset": "classic",
            "house_rules": [],
            "ending": "flag",
            "moves": 298,
            "sides": [
                {"name": "Ada", "me": True, "colour": "red", "result": "win", "lost": {"scout": 3}},
                {"name": "Ben", "me": False, "colour": "blue", "result": "loss", "lost": None},
            ],
            "file": str(path),
            "warnings": [],
        }.items()
    )


def test_the_exit_status_tells_refused_from_unreadable(sheet, tmp_path):
    path = sheet(",Ada,Ben,Ada,\n,Ada,Ben,Cas,\n")
    status, output = run("check_games", path)
    assert status == 1
    assert "row 3: refused: The winner, Cas, is neither Ada nor Ben." in output
    status, found = report("check_games", path, tmp_path / "absent.csv")
    assert (status, len(found["games"]), len(found["refused"])) == (2, 1, 2)


def test_each_impossible_row_is_refused_for_its_own_reason(reference_data):
    status, found = report("check_games", reference_data / "sheets/impossible.csv")
    reasons = [
        "Blue has only 6 bombs",
        "Blue has no colonel in Barrage",
        "Red won, and so cannot have lost the flag",
        "The ending cannot be “Resignation”",
        "Blue has no piece left that can move",
        "Blue has no piece left that can move",
        "“Flag captured” has a winner",
        "“Neither could move” is a draw",
        "Ada is in this game twice",
        "The winner, Cas, is neither",
        "11 March 2999 has not come yet",
        "“2024-02-30” is not a day",
        "Losing 12 pieces takes as many moves, and this game has 9",
        "Red cannot have lost -1 scouts",
        "“dragon” in the column “player_lost” is not the name of a piece",
        "With the card deck, nobody is left without a move",
    ]
    assert (status, found["games"]) == (1, [])
    for row, (refusal, reason) in enumerate(zip(found["refused"], reasons, strict=True), 2):
        (given,) = refusal["reasons"]
        assert refusal["where"] == f"row {row}"
        assert reason in given


def test_every_unusual_row_is_accepted(owner, reference_data):
    status, found = report("import_games", reference_data / "sheets/unusual.csv")
    assert (status, found["added"]) == (0, 13)
    assert [game["where"] for game in found["games"] if game["warnings"]] == ["row 5"]


def test_a_real_league_is_added_once(owner, reference_data):
    path = reference_data / "sheets/bot-league.csv"
    assert imported(path, "--me", "hunter") == (125, 0)
    assert imported(path, "--me", "hunter") == (0, 125)


def test_only_new_plays_are_added_after_edits_and_deletions(owner, sheet):
    rows = "2024-01-01,Ada,Ben,Ada,\n" * 2 + "2024-01-02,Ada,Ben,Ben,\n"
    assert imported(sheet(rows)) == (3, 0)
    first, _, third = Game.objects.order_by("pk")
    change_game(me=own_player(owner), game=first, record=record("draw"), version=1)
    delete_game(game=third)
    assert imported(sheet(rows)) == (0, 3)
    assert imported(sheet(rows + "2024-01-01,Ada,Ben,Ada,\n2024-01-03,Ada,Cas,Ada,\n")) == (2, 3)


def test_a_row_number_identifies_nothing_and_an_id_does(owner, sheet):
    header = "id,opponent,winner\n"
    assert imported(sheet("1,Ben,Ada\nk7,Ben,Ben\n", header)) == (2, 0)
    assert imported(sheet("1,Cas,Ada\n2,Ben,Ada\nk7,Ben,draw\n", header)) == (1, 2)


def test_one_id_on_two_different_games_is_refused(sheet):
    found = report("check_games", sheet("a,Ben,Ben\na,Cas,Cas\n", "id,opponent,winner\n"))[1]
    assert "already belongs to another game" in found["refused"][0]["reasons"][0]


def test_a_file_that_runs_from_new_to_old_is_entered_oldest_first(owner, sheet):
    imported(sheet("2024-01-02,,Ben,Ben,c\n2024-01-01,,Ben,Ben,b\n2024-01-01,,Ben,Ben,a\n"))
    assert [game.notes for game in records(owner)] == ["a", "b", "c"]


def test_a_namesake_in_the_file_is_not_taken_for_the_user(owner, sheet):
    imported(sheet(",hunter,Ada,hunter,\n,Ben,ada,Ben,\n"), "--me", "hunter")
    assert records(owner) == [
        record(opponent="Ada (guest)"),
        record(player="Ben", me=False, opponent="Ada (guest)"),
    ]


def test_an_export_comes_back_whole_and_only_once(owner, tmp_path):
    log_games(owner, demo_games(40, me="Ada", today=datetime.date(2025, 1, 1)))
    GameFactory(owner=owner, opponent="=1+1", place="@home", notes="'=A1\n-2", colour="blue")
    GameFactory(owner=owner, opponent="Draw", result="draw")
    path = tmp_path / "export.csv"
    run("export_games", "--user", "Ada", "--format", "csv", "--output", path)
    cells = [cell for row in csv.reader(io.StringIO(run("export_games")[1])) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@", "-", "+"))]
    assert imported(path) == (0, 42)
    before = records(owner)
    owner.delete()
    twin = UserFactory(username="Ada")
    assert imported(path) == (42, 0)
    assert [set(map(repr, game.sides)) for game in records(twin)] == [
        set(map(repr, game.sides)) for game in before
    ]
    assert [replace(game, sides=(), strikes=(), board=None) for game in records(twin)] == [
        replace(game, sides=(), strikes=(), board=None) for game in before
    ]


@pytest.mark.parametrize(("args", "words"), [([], "--user"), (["--user", "x"], "no account “x”")])
def test_an_unclear_user_is_asked_for(owner, args, words):
    UserFactory()
    with pytest.raises(CommandError, match=words):
        call_command("export_games", *args)


def test_the_demo_user_can_sign_in_and_its_games_say_what_they_are(db):
    for _ in range(2):
        run("seed_demo", "--games", 30, "--password", "open sesame")
    assert User.objects.get(username="demo").check_password("open sesame")
    assert Game.objects.filter(notes__contains="generated").count() == Game.objects.count() == 30
    assert User.objects.get().own_log.players.exclude(face_emblem="").count() == 4


@pytest.mark.parametrize("has_games", [True, False])
def test_a_real_account_never_becomes_a_demo(db, has_games):
    user = UserFactory(username="Ada", email="" if has_games else "ada@example.com")
    log_games(user, [record()] * has_games)
    with pytest.raises(CommandError, match="own account"):
        call_command("seed_demo", "--user", "Ada")


def test_importing_again_with_the_right_name_mends_a_wrong_one(owner, sheet):
    path = sheet(",hunter,Ben,hunter,\n,Cas,Ben,Cas,\n")
    assert "Nobody in it is called huntr" in run("import_games", path, "--me", "huntr")[1]
    assert "1 game that was kept under hunter" in run("import_games", path, "--me", "hunter")[1]
    assert records(owner) == [record(), record(player="Cas", me=False)]


def test_a_sheet_without_a_player_column_is_the_same_under_any_name(owner, sheet):
    path = sheet("Ben,Ben\n", "opponent,winner\n")
    assert [imported(path), imported(path, "--me", "Ada King")] == [(1, 0), (0, 1)]


def test_nothing_in_a_sheet_is_dropped_without_a_word(owner, sheet):
    header = "id,date,opponent,winner,Player Losses\n"
    imported(sheet("g1,2023-01-01,Ben,Ben,\n", header))
    output = run("import_games", sheet("g1,2024-01-01,Kim,Kim,\n,,Sum Li,,\n", header))[1]
    for words in (
        "“Player Losses” is not known",
        "under another date",
        "row 3: skipped: It has no result",
    ):
        assert words in output
