import json
from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from benchmarks.chance import calibration, forecasts, held_out, largest_gap, log_loss
from fitting.chance import learn
from games.rules import RANKS, RULESETS, Army, HouseRule, Rank, Rules
from games.rules.advantages import ADVANTAGES, advantages
from games.rules.chance import chance_model
from games.rules.learnt import TABLE
from games.rules.pieces import VALUES
from tests.records import losses, strikes

WITH_A_CHANCE = ("classic", "compact", "duel", "barrage")
CLASSIC = RULESETS["classic"].army


def model_of(ruleset="classic", house_rules="", armies=None):
    rules = Rules(RULESETS[ruleset], frozenset(map(HouseRule, house_rules.split())))
    return chance_model(rules, armies)


def chance(lost, other_lost, ruleset="classic"):
    return model_of(ruleset).chance(losses(lost), losses(other_lost))


@st.composite
def positions(draw):
    ruleset = draw(st.sampled_from(WITH_A_CHANCE))
    army = RULESETS[ruleset].army
    any_losses = st.fixed_dictionaries(
        {rank: st.integers(0, count) for rank, count in army.items() if rank is not Rank.FLAG}
    )
    return model_of(ruleset), Counter(draw(any_losses)), Counter(draw(any_losses))


@given(positions())
def test_the_two_sides_chances_add_up_to_one(position):
    model, lost, other_lost = position
    assert model.chance(lost, other_lost) + model.chance(other_lost, lost) == pytest.approx(1)


@given(positions(), st.data())
def test_losing_a_piece_never_raises_the_chance(position, data):
    model, lost, other_lost = position
    standing = Counter(model.armies[0]) - lost - Counter([Rank.FLAG])
    assume(standing)
    rank = data.draw(st.sampled_from(sorted(standing)))
    assert model.chance(lost + Counter([rank]), other_lost) <= model.chance(lost, other_lost)


def test_each_advantage_is_what_its_name_says():
    own, other = (
        [losses(left).get(rank, 0) for rank in RANKS]
        for left in ("general:1 major:2 spy:1 bomb:3 flag:1", "marshal:1 captain:1 miner:2 flag:1")
    )
    found = dict(zip(ADVANTAGES, advantages(own, other), strict=True))
    assert {name: value for name, value in found.items() if value} == {
        "each general": 1,
        "each major": 2,
        "each spy": 1,
        "each bomb": 3,
        "higher piece in place 2": True,
        "higher piece in place 3": True,
        "little to fear": pytest.approx(3 / 2 + 1 / 5),
        "pieces that can move": pytest.approx(1.386, abs=0.001),
        "a spy while their marshal stands": True,
        "bombs against their miners": 1,
    }


def test_a_spy_counts_for_more_while_their_marshal_stands():
    assert chance("spy:1", "") < chance("spy:1 marshal:1", "marshal:1") < 0.5


def test_a_high_piece_outweighs_several_low_ones():
    assert chance("scout:3 sergeant:1", "marshal:1") > 0.7


def test_pieces_that_end_the_game_leave_no_doubt():
    all_that_move = "marshal:1 general:1 miner:1 scout:2 spy:1"
    assert chance("marshal:1 general:1", "flag:1") == 1
    assert chance(all_that_move, "marshal:1", "barrage") == 0
    assert chance(all_that_move, f"{all_that_move} bomb:1", "barrage") == 0.5
    assert chance("flag:1", all_that_move, "barrage") == 0


def test_a_game_has_a_chance_before_its_first_strike_and_after_each():
    events = strikes("0 spy+marshal, 1 scout+spy, 1 scout+flag")
    assert model_of().along(events) == [
        0.5,
        chance("", "marshal:1"),
        chance("spy:1", "marshal:1"),
        0,
    ]


@pytest.mark.parametrize(
    ("ruleset", "house_rules", "own_army", "learnt_from", "is_estimate"),
    [
        ("classic", "", "", "classic", False),
        ("barrage", "", "", "barrage", False),
        ("compact", "", "", "classic", True),
        ("duel", "", "", "barrage", True),
        ("classic", "silent_defense", "", "classic", True),
        ("barrage", "", "general:1 scout:2 flag:1", "barrage", True),
        ("barrage", "", "colonel:1 scout:2 flag:1", "classic", True),
    ],
)
def test_other_armies_get_the_nearest_model_as_an_estimate(
    ruleset, house_rules, own_army, learnt_from, is_estimate
):
    usual = RULESETS[ruleset].army
    model = model_of(ruleset, house_rules, (Army(losses(own_army)) or usual, usual))
    assert (model.learnt_from, model.is_estimate) == (learnt_from, is_estimate)


def test_playing_without_the_marshal_is_like_having_lost_it():
    model = model_of(armies=(Army({**CLASSIC, Rank.MARSHAL: 0}), CLASSIC))
    assert model.chance({}, {}) == chance("marshal:1", "") < 0.3


@pytest.mark.parametrize(
    ("ruleset", "house_rules"),
    [
        ("dvorak", ""),
        ("other", ""),
        ("ultimate_lightning", ""),
        ("classic", "rescue"),
        ("classic", "movable_bombs"),
        ("classic", "one_time_bombs"),
        ("barrage", "aggressor_advantage"),
    ],
)
def test_some_rules_have_no_chance(ruleset, house_rules):
    assert model_of(ruleset, house_rules) is None


def test_the_manual_lists_the_learnt_worth_of_the_pieces(settings):
    manual = " ".join((settings.BASE_DIR / "docs/statistics.md").read_text().split())
    assert [rank for rank, worth in VALUES.items() if f"{rank} {worth}" not in manual] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "most_loss", "most_gap"), [("classic", 0.570, 0.01), ("barrage", 0.550, 0.035)]
)
def test_real_games_that_it_was_not_fitted_to_bear_the_chance_out(
    gravon_games, ruleset, most_loss, most_gap
):
    made = forecasts(held_out(gravon_games, ruleset))
    assert log_loss(made) < most_loss
    assert largest_gap(calibration(made)) < most_gap


@pytest.mark.slow
def test_the_script_gives_the_weights_that_are_shipped(gravon_games):
    learnt = learn(gravon_games)
    shipped = json.loads(TABLE.read_text())
    assert learnt["worth"] == shipped["worth"]
    for ruleset, weights in shipped["weights"].items():
        assert learnt["weights"][ruleset] == pytest.approx(weights, abs=0.002)
