import datetime
import io
import json
import zipfile
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.formats import Options
from games.formats.json_files import write_export
from games.formats.sheets.columns import ROLES
from games.formats.workbook import write_workbook
from games.importing.checking import check_file
from games.wording.columns import COLUMN_NAMES
from tests.commands import run
from tests.records import party, record

TODAY = datetime.date(2026, 1, 1)
REASONS = {
    "other_game": "another game",
    "ignored": "ignored",
    "incomplete": "incomplete",
    "no_result": "no result",
    "not_two_players": "two players",
    "duplicate": "twice",
}
BGG = """<plays username="ada_k" userid="7" total="3"><play id="5" date="2024-03-09" quantity="2">
<item name="Stratego" objectid="1917"/><players><player userid="7" name="A" color="Rood" win="1"/>
<player name="Ben" win="0"/></players></play></plays>"""
BG_STATS = json.dumps(
    {
        "userInfo": {"meRefId": 4},
        "games": [{"id": 1, "name": "Mine", "bggId": 1917}],
        "players": [{"id": 4, "name": "A"}, {"id": 5, "name": "Ben"}],
        "plays": [
            {
                "uuid": "AB",
                "bggId": 5,
                "gameRefId": 1,
                "playDate": "2024-03-09 23:30:00",
                "playerScores": [{"playerRefId": 4, "winner": 1}, {"playerRefId": 5}],
            }
        ],
    }
)
OWN = "".join(
    write_export([("a", record(lost="spy:1")), ("b", party("first_flag", "WLL", "100"))], {})
)
WORKBOOK = write_workbook([["Date", "Opponent", "Result"], [datetime.date(2024, 3, 9), "Ben", "W"]])


def check(data, me="Ada", **options):
    data = data if isinstance(data, bytes) else data.encode()
    return check_file("f", data, Options(me, is_me_said=False, **options), today=TODAY)


def test_the_files_of_other_trackers_give_what_is_expected(reference_data):
    folder = reference_data / "trackers"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        status, output = run(
            "check_games",
            folder / name,
            "--json",
            *(["--me", expected["me"]] if expected["me"] else []),
        )
        report = json.loads(output)
        own = Counter(
            side["result"] for game in report["games"] for side in game["sides"] if side["me"]
        )
        dates = sorted(game["date"] for game in report["games"] if game["date"])
        skipped = [entry["reasons"][0] for entry in report["skipped"]]
        left_out = Counter(
            key for key, words in REASONS.items() for reason in skipped if words in reason
        )
        found = {
            "me": expected["me"],
            "games": len(report["games"]),
            **{
                key: own[result]
                for key, result in (("wins", "win"), ("draws", "draw"), ("losses", "loss"))
            },
            "undated": len(report["games"]) - len(dates),
            "first": dates[0],
            "last": dates[-1],
            "left_out": left_out,
        }
        assert (status, found) == (0, expected), name


@pytest.mark.parametrize(
    "sheet",
    [
        "Datum;Sieger;Verlierer\n19. März 2024;Ada;Ben\n20.3.24;Ben;Ada",
        "Datum;Gegner;Ergebnis;Dauer (min)\n19.3.24;Ben;Sieg;\n20.3.24;Ben;N;",
        "Datum,Tegenstander,Uitslag\n19 mrt 2024,Ben,gewonnen\n20 maart 2024,Ben,V",
        "Timestamp,Date,SpelerA,SpelerB,Winnaar\n1/1/2025,2024-03-19,Ada,Ben,ik\n1/1/2025,2024-03-20,Ben,Ada,ben",
        "Played,Player 1,Score,Player 2,Score\n2024-03-19,Ada,12,Ben,9\n2024-03-20,Ben,1,Ada,0",
        "Date;Vs;Our Score;Opponent Score\n2024-03-19;Ben;1,5;0,5\n2024-03-20;Ben;0;1",
        "Date,player1,player2,Result\n2024-03-19,Ben,Ada,0-1\n2024-03-20,Ben,Ada,1–0\n2024-03-21,Ben,Ada,0-0",
        "Scores\n\nDate,Ada,Ben\n2024-03-19,1,\n2024-03-20,3,4\nTotal,4,4",
    ],
)
def test_home_made_layouts_give_the_same_games(sheet):
    file = check(sheet)
    seen = [
        (g.record.date.day, {(s.name, s.result, s.me) for s in g.record.sides}) for g in file.games
    ]
    assert (seen, file.refused) == (
        [
            (19, {("Ada", "win", True), ("Ben", "loss", False)}),
            (20, {("Ada", "loss", True), ("Ben", "win", False)}),
        ],
        [],
    )


def test_at_home_a_bad_detail_is_a_warning_and_a_bad_result_a_refusal():
    file = check("Date,Opponent,Result,Minutes\n#VALUE!,Ben,W,1:05\n2024-03-19,Ben,maybe,")
    assert (file.games[0].record.minutes, "is left empty" in file.games[0].warnings[0]) == (
        65,
        True,
    )
    assert file.refused[0].reasons == ["“maybe” in the column “Result” does not say who won."]


def test_a_play_that_both_trackers_have_is_added_once(owner, tmp_path):
    for name, text, words in (("a", BG_STATS, "1 added"), ("b", BGG, "1 added, 1 already there")):
        (tmp_path / name).write_text(text)
        output = run("import_games", tmp_path / name)[1]
        assert words in output
    assert "has 1 of the 3 plays" in output


def far_off_cell():
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as source, zipfile.ZipFile(packed, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'r="C2"', b'r="XFD1000000"'))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (BGG.replace('quantity="2"', 'quantity="999999999999"'), "at most 100 games"),
        ("<!DOCTYPE a>" + BGG, "DOCTYPE"),
        (BGG.replace('username="ada_k"', ""), "not one user’s plays"),
        ("<div class='messagebox error'>Invalid object or user</div>", "not one user’s plays"),
        ('{"a":' * 100_000, "cut off or broken"),
        (OWN.replace('"version": 1', '"version": 2'), "version 2"),
        (OWN.replace('"spy"', '"dragon"'), "“sides.lost”"),
        (WORKBOOK[:900], "damaged"),
        (far_off_cell(), "five million cells"),
        ("Opponent,Result\n" + "x" * 200_000 + ",W", "a cell is huge"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_taken_is_refused_by_name(data, words):
    assert words in check(data).refused[0].reasons[0]


@settings(max_examples=400)
@given(
    st.sampled_from([BGG.encode(), BG_STATS.encode(), OWN.encode(), WORKBOOK]),
    st.floats(0, 1),
    st.integers(0, 6),
    st.binary(max_size=2)
    | st.sampled_from([b"null", b"[]", b"{}", b"-1", b'""', b"1e999", b"\\ud800"]),
)
def test_no_mangled_file_raises(data, where, length, noise):
    start = int(len(data) * where)
    file = check(data[:start] + noise + data[start + length :])
    assert all(refusal.reasons for refusal in (*file.refused, *file.skipped))


def test_every_role_of_a_column_has_a_name():
    assert set(COLUMN_NAMES) == {"", *ROLES}
