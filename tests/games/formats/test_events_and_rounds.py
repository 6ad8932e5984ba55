"""A game's event and round in files. Ada is the user, and | ends a row."""

import json
import uuid
from dataclasses import replace

import pytest

from games.formats.csv_text import write_table
from games.formats.game_json import game_as_json
from games.formats.sheet_export import COLUMNS, EVENT_COLUMNS, sheet_rows
from games.formats.sheets.events import round_in
from tests.games.formats.test_what_the_cells_show import read, told


def occasions(file):
    assert not file.refused
    return [(game.record.event, game.record.round) for game in file.games]


@pytest.mark.parametrize(
    "text",
    [
        "event,round,player,opponent,winner|Open,1,Ada,Ben,Ada|Open,2,Cas,Ada,Cas",
        "Tournament,Rd.,Red,Blue,Result|Open,R1,Ada,Ben,1-0|Open,R2,Cas,Ada,1-0",
        "Toernooi;Ronde;Tafel;Wit;Zwart;Uitslag|Open;1e;4;Ada;Ben;1-0|Open;Ronde 2;3;Cas;Ada;1-0",
        "event,round,player_a,player_b,score_a|Open,1,Ada,Ben,1|Open,2,Cas,Ada,1",
        "Event name,Round #,Opponent,W/L|Open,1,Ben,W|Open,2,Cas,L",
    ],
)
def test_the_columns_are_read_as_people_title_them(text):
    file = read(text)
    assert told(file) == "Ada>Ben Cas>Ada"
    assert occasions(file) == [("Open", 1), ("Open", 2)]


@pytest.mark.parametrize(
    "text", ["3", "3.0", "R3", "Rd. 3", "#3", "3rd round", "3 of 7", "Derde ronde", "Round three"]
)
def test_a_round_is_read_as_people_write_it(text):
    assert round_in(text) == 3


@pytest.mark.parametrize("text", ["Final", "1/4", "1/2 finale", "Last 16", "3.2", "2024", "0"])
def test_a_round_that_is_no_number_is_kept_in_the_notes(text):
    (game,) = read(f"Event,Round,Opponent,Result,Notes|Open,{text},Ben,W,Close").games
    assert (game.record.event, game.record.round) == ("Open", None)
    assert game.record.notes == f"Round: {text}\nClose"
    assert "is kept in the notes" in game.warnings[0]


def test_a_title_does_not_make_an_event_of_something_else():
    assert occasions(read("Tournament?,Opponent,Result|yes,Ben,W|no,Cas,L")) == [("", None)] * 2
    games = read("Event,Opponent,Result|Stratego,Ben,W|Chess,Cas,L")
    assert occasions(games) == [("", None)]
    (game,) = read("Event,Opponent,Result|Barrage,Ben,W").games
    assert (game.record.ruleset, game.record.event) == ("barrage", "")


def test_an_event_may_be_named_after_the_game():
    file = read("Event,Opponent,Result|Stratego Open 2024,Ben,W|Stratego Barrage Cup,Cas,L")
    assert [event for event, _round in occasions(file)] == [
        "Stratego Open 2024",
        "Stratego Barrage Cup",
    ]
    assert [game.record.ruleset for game in file.games] == ["classic", "barrage"]


def test_the_return_game_of_another_round_is_not_the_same_game_from_the_other_side():
    file = read("Round,Player,Opponent,Result|1,Ada,Ben,W|2,Ben,Ada,L")
    assert told(file) == "Ada>Ben Ada>Ben"


@pytest.mark.parametrize("event", ["Stratego", "=Open", "Yes", "2024-03-09"])
def test_an_exported_sheet_gives_the_same_event_back(event):
    (game,) = read("opponent,winner|Ben,Ada").games
    record = replace(game.record, event=event, round=4)
    rows = sheet_rows([(str(uuid.UUID(int=1)), record)], (*COLUMNS, *EVENT_COLUMNS))
    assert [game.record for game in read("".join(write_table(rows))).games] == [record]


def test_games_that_differ_only_in_their_round_have_different_keys():
    (first,) = read("Round,Opponent,Result|1,Ben,W").games
    (second,) = read("Round,Opponent,Result|2,Ben,W").games
    assert first.source_key not in (second.source_key, *second.other_keys)


def test_a_sheet_is_known_by_the_keys_that_it_had_without_these_columns():
    before = read("Opponent,Result|Ben,W|Ben,W|Ben,W").games
    now = read("Event,Round,Opponent,Result|Open,1,Ben,W|,,Ben,W|Open,Final,Ben,W").games
    assert now[0].other_keys == [before[0].source_key]
    assert now[1].source_key == before[1].source_key
    assert now[2].other_keys == [before[2].source_key]


def test_json_has_them_too_and_keeps_its_earlier_key():
    (plain,) = read("opponent,winner|Ben,Ada").games
    game = game_as_json(plain.record) | {"event": "Open", "round": 2}
    file = read(json.dumps({"version": 1, "games": [game]}))
    assert occasions(file) == [("Open", 2)]
    (before,) = read(json.dumps({"version": 1, "games": [game_as_json(plain.record)]})).games
    assert file.games[0].other_keys == [before.source_key]


MERGED = "Event,Round,Red,Blue,Result|Open,1,Ada,Ben,1-0|,,Cas,Dee,1-0|,2,Ada,Cas,1-0|,,Ben,Dee,1-0"


def test_an_event_and_a_round_may_be_written_once_for_all_their_games():
    file = read(MERGED)
    assert occasions(file) == [("Open", 1), ("Open", 1), ("Open", 2), ("Open", 2)]
    assert "Row 3 leaves its tournament or round empty" in file.remarks[-1]
    as_written = read(MERGED, readings=frozenset({"empty-is-none"}))
    assert occasions(as_written) == [("Open", 1), ("", None), ("", 2), ("", None)]


def test_ones_games_at_home_do_not_join_the_tournament_above_them():
    file = read("Event,Round,Opponent,Result|Open,1,Ben,W|,2,Cas,W|,,Dee,L")
    assert occasions(file) == [("Open", 1), ("Open", 2), ("", None)]
