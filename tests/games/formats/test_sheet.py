import datetime
import random
import uuid
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.formats import DateOrder, FileFault, Options, UnreadableFileError
from games.formats.csv_text import decode, write_table
from games.formats.sheet import read_sheet
from games.formats.sheet_export import ARMY_COLUMNS, COLUMNS, EDITION_COLUMNS, sheet_rows
from games.formats.workbook import write_workbook
from games.rules import RULESETS, Rules
from players.names import name_key
from tests.records import record, simulate_with_any_armies

CLEAN = "date,opponent,winner,ending,player_lost,moves\n2024-03-19,Zoë,Ada,flag,scout:3,1298\n"
GAME = record(
    "win", "flag", opponent="Zoë", date=datetime.date(2024, 3, 19), lost="scout:3", moves=1298
)


def read(text, **options):
    return read_sheet(
        text if isinstance(text, bytes) else text.encode(), Options("Ada", **options)
    ).entries


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Our games\n\n" + CLEAN + ",,,,,\nTotal,,1,,,1298\n",
        CLEAN.replace("player_lost", "Player Lost").replace("flag", "FLAG").replace("Ada", "ada"),
        CLEAN.replace("scout:3", "Scouts: 3"),
        *(CLEAN.replace("1298", moves) for moves in ('"1,298"', "1.298", "1298.0")),
        *(
            CLEAN.replace("2024-03-19", date)
            for date in (
                *("19-3-2024", "19.03.24", "3/19/2024", "2024/3/19", "20240319", "45370"),
                *("19 March 2024", '"Tue, Mar 19th, 2024"', "2024-03-19T23:30:00-08:00"),
            )
        ),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(saved):
    assert [entry.record for entry in read(saved)] == [GAME]


def test_day_and_month_are_never_guessed():
    text = CLEAN.replace("2024-03-19", "03/04/2024")
    with pytest.raises(UnreadableFileError) as refusal:
        read(text)
    assert (refusal.value.problem.code, refusal.value.place.number) == (
        FileFault.AMBIGUOUS_DATES,
        2,
    )
    assert read(text, date_order=DateOrder.MONTH_FIRST)[0].record.date.month == 3
    assert read(text + "13/04/2024,Ben,Ben\n")[0].record.date.month == 4


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", FileFault.NO_HEADER),
        (b"a,b\n1,2\n", FileFault.NO_HEADER),
        (b"\x89PNG\0\0", FileFault.NOT_TEXT),
        (b'opponent,winner\n"Ben,Ben\nCas,Cas\n', FileFault.BROKEN_CSV),
        (b"opponent,winner,Winner\n", FileFault.REPEATED_COLUMN),
        pytest.param(b" " * 50_000_001, FileFault.TOO_LARGE, id="large"),
        pytest.param(
            b"opponent,winner\n" + b"B,B\n" * 100_001, FileFault.TOO_MANY_GAMES, id="many"
        ),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_whole(data, fault):
    with pytest.raises(UnreadableFileError) as refusal:
        read(data)
    assert refusal.value.problem.code is fault


def test_all_of_a_rows_faults_come_at_once():
    header = "date,opponent,winner,ending,player_lost,opponent_lost,moves\n"
    (entry,) = read(header + "soon,,Ada,boredom,3 scouts,10:1 spy:1 spy:1,1.5,more\n")
    assert {problem.code for problem in entry.problems} == {
        FileFault.BAD_DATE,
        FileFault.MISSING_CELL,
        FileFault.BAD_CHOICE,
        FileFault.BAD_LOSSES,
        FileFault.UNKNOWN_RANK,
        FileFault.REPEATED_RANK,
        FileFault.BAD_NUMBER,
        FileFault.EXTRA_CELLS,
    }


texts = st.text(st.characters(codec="utf-8") | st.sampled_from("'\"=+-@,;\n"), max_size=12)
names = texts.filter(lambda name: name_key(name) not in ("", "ada"))


@given(st.sampled_from(list(RULESETS.values())), st.integers(), names, texts, texts)
def test_a_game_survives_writing_and_reading(ruleset, seed, name, place, notes):
    game = simulate_with_any_armies(Rules(ruleset), ["Ada", name], random.Random(seed))
    sides = (replace(game.sides[0], me=True), game.sides[1])
    game = replace(game, sides=sides, place=place, notes=notes, strikes=()).completed()
    rows = list(
        sheet_rows([(str(uuid.UUID(int=1)), game)], (*COLUMNS, *ARMY_COLUMNS, *EDITION_COLUMNS))
    )
    for written in ("".join(write_table(rows)), write_workbook(rows)):
        assert [entry.record for entry in read(written)] == [game]


@given(st.integers(0, len(CLEAN)), st.integers(0, 5), st.binary(max_size=6))
def test_a_mangled_sheet_is_read_or_refused_and_never_crashes(start, length, noise):
    data = CLEAN.encode()
    with suppress(UnreadableFileError):
        entries = read(data[:start] + noise + data[start + length :])
        assert all(entry.record or entry.problems for entry in entries)


@pytest.mark.parametrize(
    ("notes", "encoding"),
    [("½–½ °±§", "cp1252"), ("🎉🎉🔥", "utf-8"), ("½–½", "utf-8-sig"), ("Иван", "utf-16")],
)
def test_a_sheet_is_decoded_however_little_it_looks_like_prose(notes, encoding):
    text = "#;opponent;winner;notes\r\n" + f"1;ÉMILE;ÉMILE;{notes}\r\n" * 5
    assert decode(text.encode(encoding)) == text
