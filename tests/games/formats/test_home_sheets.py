"""Marks and layouts that are easily taken for something else."""

import datetime
import io
import zipfile

import pytest

from games.formats import DateOrder, Options
from games.formats.workbook import write_workbook
from games.importing.checking import check_file


def read(text, **options):
    data = text if isinstance(text, bytes) else text.replace("|", "\n").encode()
    return check_file("f", data, Options(me="Ada", **options), today=datetime.date(2026, 1, 1))


@pytest.mark.parametrize(
    ("sheet", "winners", "refused", "skipped"),
    [
        ("Gegner;Ergebnis|Oma;G|Oma;V", "Ada Oma", 0, 0),
        ("Tegen;Uitslag|Oma;W|Oma;G|Oma;V", "Ada = Oma", 0, 0),
        ("Tegen;Uitslag|Oma;G|Oma;V", "Oma", 1, 0),
        ("Red,Blue,Result|Ada,Ben,R|Ada,Ben,B", "Ada Ben", 0, 0),
        ("Opponent,Result|Ben,W|Ben,-", "Ada", 0, 1),
        ("Opponent,Result|Ben,+|Ben,-", "Ada Ben", 0, 0),
        ("Tegenstander;Punten|Ben;3|Ben;1|Ben;0", "Ada = Ben", 0, 0),
        ("Opponent,Result|Ben,1|Ben,0|Sum,W", "Ada Ben Ada", 0, 0),
        ("Winner,Loser,Result|Ada,Ben,draw|Ich,Ben,|Remis,Ada,", "= Ada", 1, 0),
        ("Player,Opponent,Result|Ben,Ada,Win (Ada)|Ben,Ada,Ada won", "Ada", 1, 0),
        ("Speler 1;Speler 2;Winnaar|Ada;Ben;2|Ada;idem;1", "Ben", 1, 0),
        ("Game,Opponent,Result|1,Ben,W", "Ada", 0, 0),
        ("Date,Ada,Ben|2024-01-01,1,0|Total wins,1,0|Stand,3,1|,4,2", "Ada", 0, 1),
        ("Date,Ada,Ben|2024-01-01,1,0|2024-01-02,2,0|2024-01-03,2,1", "", 1, 0),
        ("Date,Ada,Ben|2024-01-01,,0|2024-01-02,,1", "Ben", 1, 0),
        ("#reason,Date,Ada,Ben|Why,2024-01-01,0,1", "Ben", 0, 0),
        ("Date,Rival,Result,Room|2024-01-01,Ben,W,Attic", "Ada", 0, 0),
    ],
)
def test_who_won(sheet, winners, refused, skipped):
    file = read(sheet)
    found = [next((s.name for s in g.record.sides if s.result == "win"), "=") for g in file.games]
    assert (" ".join(found), len(file.refused), len(file.skipped)) == (winners, refused, skipped)


@pytest.mark.parametrize("dates", ["03/04/2024 31/02/2024", "24-03-09 24-03-10"])
def test_dates_that_prove_nothing_are_asked_about(dates):
    sheet = "Date,Opponent,Result" + "".join(f"|{date},Ben,W" for date in dates.split())
    assert read(sheet).needs_date_order


def test_the_year_can_come_first_and_hours_are_not_minutes():
    sheet = "Date,Opponent,Result,Duration (hours)|24-03-09,Ben,W,2"
    (game,) = read(sheet, date_order=DateOrder.YEAR_FIRST).games
    assert (game.record.date, game.record.minutes) == (datetime.date(2024, 3, 9), None)


@pytest.mark.parametrize(
    "rows",
    [
        '<row r="1000000">' + "<c><v>1</v></c>" * 9 + "</row>",
        '<row><c t="s"><v>0</v></c></row>' * 5000,
    ],
    ids=["far cells without a reference", "one long text in many cells"],
)
def test_a_small_workbook_that_would_fill_the_memory_is_refused(rows):
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 32_000}</t></si></sst>",
    }
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(write_workbook([["a"]]))) as plain,
        zipfile.ZipFile(file, "w") as changed,
    ):
        for name, part in ({n: plain.read(n) for n in plain.namelist()} | parts).items():
            changed.writestr(name, part)
    (reason,) = read(file.getvalue()).refused[0].reasons
    assert reason.startswith(("The workbook unpacks", "The file holds far more"))


def test_json_of_countless_objects_is_refused_unparsed():
    assert "Split it" in read(b'{"games":[' + b"{}," * 2_000_000).refused[0].reasons[0]
