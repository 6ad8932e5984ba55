"""Other editions, byes, and the same file as other programs save it."""

import json
import re

import pytest

from games.formats import FileFault, Options
from games.formats.readers import read_file
from tests.commands import run
from tests.games.formats.test_trackers import BG_STATS, BGG, OWN

LEGENDS = BGG.replace('"Stratego" objectid="1917"', '"Stratego: Legends" objectid="285"')


def read(data, **options):
    return read_file(data, Options("Ada", is_me_said=False, **options))


def test_another_edition_is_counted_and_skipped_with_the_way_to_keep_it(tmp_path):
    assert read(LEGENDS.encode()).editions == {"Stratego: Legends": 1}
    path = tmp_path / "plays.xml"
    path.write_text(LEGENDS)
    assert '--edition "Stratego: Legends"' in run("check_games", path)[1]
    found = json.loads(run("check_games", path, "--edition", "stratego: legends", "--json")[1])
    kept = [(game["ruleset"], game["edition"], game["notes"]) for game in found["games"]]
    assert kept == [("other", "Stratego: Legends", None)] * 2


@pytest.mark.parametrize("text", [BGG, BG_STATS], ids=["BGG", "BG Stats"])
@pytest.mark.parametrize(
    ("title", "ruleset"),
    [
        ("Stratego Waterloo", "other"),
        ("Stratego Junior", "other"),
        ("Duel Masters Stratego", "other"),
        ("Stratego: Star Wars (2002)", "other"),
        ("Stratego 50th Anniversary Edition", "classic"),
        ("Stratego Barrage", "barrage"),
    ],
)
def test_a_ticked_title_is_another_edition_unless_it_has_the_usual_pieces(text, title, ruleset):
    text = re.sub('"Stratego"|"Mine"', f'"{title}"', text).replace("1917", "285")
    game = read(text.encode(), editions=frozenset([title])).entries[0].record
    assert game.ruleset == ruleset
    assert game.edition == (title if ruleset == "other" else "")


def test_a_game_without_stratego_in_its_title_cannot_be_ticked_in():
    chess = LEGENDS.replace("Stratego: Legends", "Chess")
    reading = read(chess.encode(), editions=frozenset(["Chess"]))
    assert reading.editions == {}
    assert reading.entries[0].is_skipped


@pytest.mark.parametrize("text", [BGG, BG_STATS], ids=["BGG", "BG Stats"])
@pytest.mark.parametrize("name", ["Bye", "(vrij)", "FREILOS"])
def test_a_bye_is_no_game(text, name):
    (entry,) = read(text.replace("Ben", name).encode()).entries
    assert entry.is_skipped
    assert entry.problems[0].code is FileFault.BYE


@pytest.mark.parametrize("text", [BGG, BG_STATS, OWN], ids=["BGG", "BG Stats", "own"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_windows_saved_gives_the_same_games(text, encoding):
    text = text.replace("Ben", "Zoë")
    assert read(text.replace("\n", "\r\n").encode(encoding)) == read(text.encode())


@pytest.mark.parametrize("text", [BG_STATS, OWN], ids=["BG Stats", "own"])
@pytest.mark.parametrize("written", [float, str])
def test_numbers_with_a_point_or_as_text_give_the_same_games(text, written):
    text = text.replace('{"playerRefId": 5}', '{"playerRefId": 5, "winner": 0}')
    rewritten = json.dumps(json.loads(text, parse_int=written))
    assert read(rewritten.encode()) == read(text.encode())
