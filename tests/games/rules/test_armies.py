import datetime
import pickle
import random
from dataclasses import replace

import pytest

from games.models import Game
from games.rules import (
    RULESETS,
    Army,
    Ending,
    Fault,
    GameRecord,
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
from games.services import ImpossibleGameError, add_game
from games.survivors import survivors
from games.viewer import viewer
from games.wording.problems import explain
from players.access import own_player

BARRAGE = RULESETS["barrage"]
BOMBERS = Army({Rank.MAJOR: 1, Rank.SCOUT: 3, Rank.BOMB: 8, Rank.FLAG: 1})


def game(army=BOMBERS, lost=None, **fields):
    ada = SideRecord("Ada", Result.WIN, lost=lost, me=True, army=army)
    return GameRecord(sides=(ada, SideRecord("Ben", Result.LOSS)), ruleset="barrage", **fields)


def faults(record):
    """Apart from the one that says that such an army cannot be stored."""
    problems = validate(record, today=datetime.date(2025, 1, 1))
    return [p.code for p in problems if p.code is not Fault.UNUSUAL_ARMY and not p.is_warning]


def test_an_army_is_a_value():
    army = Army({Rank.FLAG: 1, Rank.SPY: 0, Rank.GENERAL: 2})
    assert list(army.items()) == [(Rank.GENERAL, 2), (Rank.FLAG, 1)]
    assert army == {"general": 2, "flag": 1}
    assert {army, pickle.loads(pickle.dumps(army))} == {Army(dict(army))}
    assert (army.size, army.worth) == (3, 60)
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


def test_an_unusual_army_is_refused_and_never_dropped(owner):
    with pytest.raises(ImpossibleGameError) as refusal:
        add_game(me=own_player(owner), record=game())
    (problem,) = refusal.value.problems
    assert "is not the ruleset’s" in explain(problem, game())
    assert not Game.objects.exists()
    add_game(me=own_player(owner), record=game(army=BARRAGE.army))
