import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

HEADER = "round,player_a,player_b,score_a\n"
TWO_ROUNDS = HEADER + "1,Ada,Ben,1\n1,Cas,,1\n2,Cas,Ada,0.5\n2,Ben,,\n"


@pytest.fixture
def tournament(tmp_path):
    def run(text, *flags):
        (path := tmp_path / "event.csv").write_text(text)
        call_command("tournament", path, *flags, stdout=(out := StringIO()), stderr=StringIO())
        return json.loads(out.getvalue()) if "--json" in flags else out.getvalue()

    return run


def test_it_gives_the_table_and_the_next_round(tournament):
    assert tournament(TWO_ROUNDS, "--rounds", "3", "--json") == {
        "standings": [
            {"rank": 1, "player": "Cas", "score": 9, "buchholz": 16, "median": 0},
            {"rank": 2, "player": "Ada", "score": 9, "buchholz": 11, "median": 0},
            {"rank": 3, "player": "Ben", "score": 7, "buchholz": 16, "median": 0},
        ],
        "next": [["Ben", "Cas"], ["Ada", None]],
    }
    assert tournament(TWO_ROUNDS, "--rounds", "2", "--json")["next"] is None
    assert tournament(TWO_ROUNDS).endswith("Round 3, Red first\n  1  Ben - Cas\nbye  Ada\n")


def test_a_sheet_as_people_save_it_reads_the_same(tournament):
    saved = "Cup\n\nRound;Player A;Player B;Score A\n"
    saved += "1;Ada;Ben;1\n1;Cas;BYE;\n\n2;cas ;ADA;0,5\nR2;Ben.;-;1"
    assert tournament(saved, "--json") == tournament(TWO_ROUNDS, "--json")


def test_points_and_system_and_who_plays_can_be_chosen(tournament):
    flags = ["--points", "1-0.5-0", "--system", "round_robin", "--json"]
    answer = tournament(TWO_ROUNDS, *flags, "--add", "Dirk", "--without", "ada", "--without", "Ben")
    assert [row["score"] for row in answer["standings"]] == [1.5, 0.5, 0, 0]
    assert [sorted(table) for table in answer["next"]] == [["Cas", "Dirk"]]


def test_a_round_robin_with_twice_the_rounds_is_double(tournament):
    flags = ["--system", "round_robin", "--rounds", "2", "--json"]
    assert tournament(HEADER + "1,Ada,Ben,1", *flags)["next"] == [["Ben", "Ada"]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,Ada,Ben,2", "row 2.*score_a"),
        ("1,Ada,Ben,", "row 2.*score_a"),
        ("1,Ada,,0", "row 2.*player_b"),
        ("final,Ada,Ben,1", "row 2.*round"),
        ("0,Ada,Ben,1", "row 2.*round"),
        ("1,Ada,Ben,1\n1,ada,Cas,0", "row 3: ada plays twice in round 1"),
        ("1,Ada,Ada,1", "row 2: Ada plays twice"),
        ("4,Ada,Ben,1", "row 2: There is no round 4 in an event of 3 rounds"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(tournament, rows, message):
    with pytest.raises(CommandError, match=message) as refusal:
        tournament(HEADER + rows, "--rounds", "3")
    assert refusal.value.returncode == 2
