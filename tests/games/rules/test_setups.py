import datetime
import zipfile
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.formats import Options
from games.formats.gravon import read
from games.rules import RULESETS, Army, Rank, Setup, validate
from games.rules.setups import BLANK, LETTERS, SPOTS, setup_problems
from games.wording.problems import explain
from tests.records import losses, record
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER, with_typed

TODAY = datetime.date(2024, 3, 9)
GRAVON_GAME = b"""<stratego><game type="barrage">
<field content="MBAAAAAAAACEKLAAAAAAAAAAAAAAAADAAAAAAAADAA__AA__AAAA__AA__AAYAAAAAAAAPAAAAAAAAAAOQWXAAAAAANPAAAAAAAA"/>
<move id="1" source="K4" target="K5"/>
<player id="1">Ada</player><player id="2">Ben</player><result type="3" winner="1"/>
</game></stratego>"""  # noqa: E501


def recorded(data=GRAVON_GAME):
    (entry,) = read(data, Options(me="Ada")).entries
    return entry.record


def faults(game):
    return [explain(problem, game) for problem in validate(game, today=TODAY)]


def test_a_setup_is_read_as_it_is_written():
    setup = Setup.parse(" ??????????/??????????/?b????????/bfb??????. ")
    assert str(setup) == "??????????/??????????/?B????????/BFB??????."
    assert str(setup.mirrored()) == "??????????/??????????/????????B?/.??????BFB"
    assert setup.spots_of(Rank.BOMB) == [21, 30, 32]
    assert setup.pieces() == losses("bomb:3 flag:1")


@pytest.mark.parametrize("text", ["", "?" * 40, str(BLANK)[:-1], str(BLANK)[:-1] + "1", "?" * 10])
def test_anything_else_is_no_setup(text):
    with pytest.raises(ValueError, match="not a set-up"):
        Setup.parse(text)


@given(
    st.dictionaries(st.sampled_from([Rank.SCOUT, Rank.BOMB, Rank.FLAG]), st.integers(0, 2)),
    st.lists(st.sampled_from("2BF.???"), max_size=5),
    st.randoms(),
)
def test_exactly_the_partial_setups_that_can_be_completed_are_accepted(counts, marks, rng):
    army = Army(counts)
    squares = marks + ["."] * (len(SPOTS) - len(marks))
    rng.shuffle(squares)
    wanted = Counter(LETTERS[rank] for rank in army.pieces())
    completions = product(*("2BF." if mark == "?" else mark for mark in marks))
    can_be_completed = any(
        Counter(letter for letter in filled if letter != ".") == wanted for filled in completions
    )
    assert (not any(setup_problems(Setup("".join(squares)), army))) == can_be_completed


@given(st.permutations(CLASSIC.squares), st.sets(st.sampled_from(SPOTS)))
def test_whatever_is_remembered_of_a_whole_setup_is_accepted(squares, forgotten):
    setup = Setup("".join("?" if spot in forgotten else squares[spot] for spot in SPOTS))
    assert not any(setup_problems(setup, RULESETS["classic"].army))


@pytest.mark.parametrize(
    ("ruleset", "setup", "sentence"),
    [
        ("classic", "BBBBBBB".ljust(40, "?"), "has 7 bombs, and the army has only 6 bombs."),
        ("barrage", "77".ljust(40, "?"), "has 2 majors, and the army has none."),
        ("barrage", BARRAGE.squares.replace("2", "."), "lacks 2 scouts, and has too few squares"),
        ("dvorak", FLAG_IN_THE_CORNER.squares, "The card deck has no board"),
    ],
)
def test_an_impossible_setup_is_refused_with_the_rank_and_the_count(ruleset, setup, sentence):
    fault, *_ = faults(with_typed(record(ruleset=ruleset), Setup(setup)))
    assert sentence in fault


def test_a_move_record_gives_each_setup_as_its_owner_saw_it():
    game = recorded()
    assert [str(game.setup_of(side)) for side in game.sides] == [
        "2........2/........../S39M....../FB........",
        "2........F/........../......M93S/........2B",
    ]


def test_a_typed_setup_must_agree_with_the_move_record():
    assert with_typed(recorded(), FLAG_IN_THE_CORNER).completed() == recorded().completed()
    (fault,) = faults(with_typed(recorded(), FLAG_IN_THE_CORNER.mirrored()))
    assert fault == "Your set-up is not the one in the game’s moves."


@pytest.mark.slow
def test_no_real_setup_is_refused(gravon_games):
    for game in gravon_games:
        for text in game.setups:
            assert not any(setup_problems(Setup.parse(text), game.record.rules.ruleset.army))


@pytest.mark.slow
def test_real_records_give_the_setups_that_the_table_has(gravon_games, reference_data):
    with zipfile.ZipFile(reference_data / "gravon/strados2014-4.zip") as archive:
        games = [recorded(archive.read(name)) for name in archive.namelist() if name[-1] != "/"]
    found = {
        tuple(str(game.setup_of(side)) for side in game.sides)
        for game in games
        if game and game.board
    }
    in_the_table = {game.setups for game in gravon_games if game.month == (2014, 4)}
    assert len(in_the_table) > 800
    assert in_the_table <= found
