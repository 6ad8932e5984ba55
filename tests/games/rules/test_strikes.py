from itertools import product

import pytest

from games.rules import RANKS, RULESETS, HouseRule, Rank, Rules, StrikeResult, resolve_strike
from games.rules.events import balances
from games.rules.pieces import VALUES
from tests.records import strikes

WINS = StrikeResult.ATTACKER_WINS
LOSES = StrikeResult.DEFENDER_WINS
BOTH = StrikeResult.BOTH_FALL


def rules(*house_rules, ruleset="classic"):
    return Rules(RULESETS[ruleset], frozenset(map(HouseRule, house_rules)))


# Attackers down, defenders across, both from marshal on. + wins, - loses, = both fall.
STANDARD = """
=+++++++++-+
-=++++++++-+
--=+++++++-+
---=++++++-+
----=+++++-+
-----=++++-+
------=+++-+
-------=++++
--------=+-+
+--------=-+
"""


@pytest.mark.parametrize("ruleset", ["classic", "dvorak"])
def test_every_standard_strike(ruleset):
    signs = {WINS: "+", LOSES: "-", BOTH: "="}
    table = [
        "".join(signs[resolve_strike(a, d, rules(ruleset=ruleset))] for d in RANKS)
        for a in RANKS[:10]
    ]
    assert table == STANDARD.split()


@pytest.mark.parametrize(
    ("house_rules", "attacker", "defender", "result"),
    [
        ("aggressor_advantage", "major", "major", WINS),
        ("aggressor_advantage", "major", "colonel", LOSES),
        ("one_time_bombs", "marshal", "bomb", BOTH),
        ("one_time_bombs", "miner", "bomb", WINS),
        ("movable_bombs", "bomb", "marshal", WINS),
        ("movable_bombs", "bomb", "miner", LOSES),
        ("movable_bombs", "bomb", "bomb", BOTH),
        ("movable_bombs", "bomb", "flag", WINS),
        ("movable_bombs aggressor_advantage", "bomb", "bomb", WINS),
        ("movable_bombs one_time_bombs", "bomb", "scout", BOTH),
        ("movable_bombs one_time_bombs", "bomb", "flag", WINS),
        ("movable_bombs one_time_bombs aggressor_advantage", "bomb", "bomb", BOTH),
    ],
)
def test_house_rules_change_strikes(house_rules, attacker, defender, result):
    assert resolve_strike(Rank(attacker), Rank(defender), rules(*house_rules.split())) is result


@pytest.mark.parametrize("rule", ["silent_defense", "rescue", "no_scout_strike"])
def test_the_other_house_rules_leave_strikes_alone(rule):
    for pair in product(RANKS[:10], RANKS):
        assert resolve_strike(*pair, rules(rule)) is resolve_strike(*pair, rules())


def test_ultimate_lightning_brings_its_own_house_rules():
    lightning = rules(ruleset="ultimate_lightning")
    assert resolve_strike(Rank.SCOUT, Rank.SCOUT, lightning) is WINS
    assert resolve_strike(Rank.SCOUT, Rank.BOMB, lightning) is BOTH
    assert lightning.has(HouseRule.RESCUE)


@pytest.mark.parametrize("rank", [Rank.BOMB, Rank.FLAG])
def test_bombs_and_flags_cannot_strike(rank):
    with pytest.raises(ValueError, match="cannot strike"):
        resolve_strike(rank, Rank.SCOUT, rules())


def test_army_sizes():
    sizes = {key: sum(r.army.values()) for key, r in RULESETS.items() if r.has_board}
    assert sizes == {
        "classic": 40,
        "compact": 30,
        "ultimate_lightning": 20,
        "duel": 10,
        "barrage": 8,
    }


def test_the_balance_is_the_worth_taken_less_the_worth_lost():
    fight = strikes("0 spy+marshal, 1 scout+spy, 0 miner=miner")
    after_both = VALUES[Rank.MARSHAL] - VALUES[Rank.SPY]
    assert balances(fight, 0) == [VALUES[Rank.MARSHAL], after_both, after_both]
    assert balances(fight, 1) == [-lead for lead in balances(fight, 0)]
