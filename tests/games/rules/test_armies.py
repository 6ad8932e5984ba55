import datetime
import pickle
import random
from dataclasses import replace

import pytest

from games.rules import (
    RULESETS,
    Army,
    Ending,
    Fault,
    GameRecord,
    HouseRule,
    Rank,
    Result,
    Rules,
    Ruleset,
    SideRecord,
    Strike,
    StrikeResult,
    validate,
)
from games.rules.playing import play_out
from games.survivors import survivors
from games.viewer import viewer
from games.wording.problems import explain
from tests.records import party, record, strikes

BARRAGE = RULESETS["barrage"]
BOMBERS = Army({Rank.MAJOR: 1, Rank.SCOUT: 3, Rank.BOMB: 8, Rank.FLAG: 1})


def game(army=BOMBERS, lost=None, **fields):
    ada = SideRecord("Ada", Result.WIN, lost=lost, me=True, army=army)
    return GameRecord(sides=(ada, SideRecord("Ben", Result.LOSS)), ruleset="barrage", **fields)


def faults(record):
    problems = validate(record, today=datetime.date(2025, 1, 1))
    return [p.code for p in problems if not p.is_warning]


def test_an_army_is_a_value():
    army = Army({Rank.FLAG: 1, Rank.SPY: 0, Rank.GENERAL: 2})
    assert list(army.items()) == [(Rank.GENERAL, 2), (Rank.FLAG, 1)]
    assert army == {"general": 2, "flag": 1}
    assert {army, pickle.loads(pickle.dumps(army))} == {Army(dict(army))}
    assert (army.size, army.worth) == (3, 36)
    with pytest.raises(TypeError):
        army[Rank.SPY] = 1


@pytest.mark.parametrize("counts", [{"dragon": 1}, {Rank.SPY: -1}])
def test_an_army_has_only_real_pieces(counts):
    with pytest.raises(ValueError, match="cannot have"):
        Army(counts)


def test_a_ruleset_takes_a_plain_mapping_for_its_army():
    assert Ruleset("tiny", {Rank.SCOUT: 2, Rank.FLAG: 1}).army.size == 3


def test_a_side_without_an_army_of_its_own_has_the_rulesets():
    assert game().armies == (BOMBERS, BARRAGE.army)
    assert game().swapped().armies == (BARRAGE.army, BOMBERS)


@pytest.mark.parametrize(
    ("lost", "expected"),
    [
        ({Rank.BOMB: 8}, []),
        ({Rank.BOMB: 9}, [Fault.MORE_THAN_ARMY]),
        ({Rank.MARSHAL: 1}, [Fault.RANK_NOT_IN_ARMY]),
        ({Rank.MAJOR: 1, Rank.SCOUT: 3}, [Fault.WINNER_CANNOT_MOVE]),
    ],
)
def test_losses_are_held_to_the_sides_own_army(lost, expected):
    assert faults(game(lost=lost)) == expected


def test_strikes_are_held_to_the_sides_own_army():
    strike = Strike(0, Rank.MAJOR, Rank.FLAG, StrikeResult.ATTACKER_WINS)
    assert faults(game(strikes=(strike,), ending=Ending.FLAG)) == []
    usual = game(army=None, strikes=(strike,), ending=Ending.FLAG)
    assert Fault.STRIKE_WITH_FALLEN_PIECE in faults(usual)


def test_two_different_armies_play_on_the_board():
    armies = (BARRAGE.army, BOMBERS)
    played = play_out(Rules(BARRAGE), ["Ada", "Ben"], random.Random(1), armies=armies)
    assert played.armies == armies
    assert faults(played) == faults(played.swapped()) == []
    assert len(viewer(played).game["pieces"]) == 8 + 13
    usual = replace(played, sides=tuple(replace(side, army=None) for side in played.sides))
    assert "wrong_army" in faults(usual)


def test_a_side_is_drawn_with_its_own_army():
    own, _ = survivors(game(lost={Rank.BOMB: 7}))
    assert (own.standing, own.fallen) == (6, 7)


def reasons(record):
    return [explain(p, record) for p in validate(record, today=datetime.date(2025, 1, 1))]


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ({"scout": 1}, "Your side has 0 flags, and needs exactly one."),
        ({"scout": 1, "flag": 2}, "Your side has 2 flags, and needs exactly one."),
        ({"bomb": 3, "flag": 1}, "Your side needs at least one piece that can move."),
        ({"scout": 40, "flag": 1}, "Your side has 41 pieces, and there is room for 40."),
    ],
)
def test_an_army_has_one_flag_a_movable_piece_and_at_most_forty(counts, reason):
    assert reasons(game(army=Army(counts))) == [reason]


def test_the_largest_army_and_one_of_movable_bombs_can_play():
    assert faults(game(army=Army({"scout": 39, "flag": 1}))) == []
    bombs = Army({"bomb": 3, "flag": 1})
    assert faults(game(army=bombs, house_rules=frozenset({HouseRule.MOVABLE_BOMBS}))) == []


def test_a_piece_that_was_left_in_the_box_cannot_be_lost():
    assert reasons(game(lost={Rank.MARSHAL: 1})) == [
        "Your side played without any marshal, and so cannot have lost one."
    ]


def test_the_card_deck_has_no_armies():
    assert faults(replace(game(), ruleset="dvorak")) == [Fault.DECK_HAS_NO_ARMY]


def test_another_edition_has_colours_and_any_ending_and_its_pieces_are_not_checked():
    played = record("win", "immobilization", colour="red", lost="bomb:99", ruleset="other")
    assert reasons(played) == []
    assert played.completed().sides[0].lost is None


@pytest.mark.parametrize(
    ("played", "fault"),
    [
        (record(edition="Legends"), Fault.EDITION_NEEDS_OTHER),
        (record(ruleset="other", edition="x" * 81), Fault.TOO_LONG),
        (record(ruleset="other", strikes=strikes("0 spy+marshal")), Fault.EDITION_HAS_NO_STRIKES),
        (record(ruleset="other", house_rules="multi_deck"), Fault.OPTION_NEEDS_DECK),
        (record("draw", "flag", ruleset="other"), Fault.NO_WINNER),
        (party("first_flag", "WLL", "100", ruleset="other"), Fault.NOT_TWO_SIDES),
    ],
)
def test_what_another_edition_cannot_have_is_refused(played, fault):
    assert faults(played) == [fault]
