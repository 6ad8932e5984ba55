import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import RULESETS, Rules
from games.rules.chance import chance_model
from games.rules.playing import play_out
from games.rules.story import (
    Plot,
    strike_moves,
    turning_points,
    verdict_of_pieces,
    verdict_of_strikes,
)
from tests.records import record, strikes

ALL_MOVABLE = "marshal:1 general:1 miner:1 scout:2 spy:1"


def events_for(chances):
    """As many strikes as the chances need. A last chance of 0 or 1 is a captured flag."""
    last = {0: "1 scout+flag", 1: "0 scout+flag"}.get(chances[-1], "0 scout=scout")
    return strikes("0 scout=scout, " * (len(chances) - 2) + last)


def turns(*chances, moves=None):
    return turning_points(events_for(chances), chances, moves)


def final_verdict(result="win", **game):
    game = record(result, **game).completed()
    return verdict_of_pieces(game, chance_model(game.rules, game.armies))


def test_the_three_largest_swings_are_told_in_the_order_of_play():
    assert turns(0.5, 0.62, 0.63, 0.68, 0.69, 0.3, 0.29, 0.1) == [0, 4, 6]


def test_a_small_third_swing_is_not_told():
    assert turns(0.5, 0.7, 0.71, 0.77, 0.78, 0.83) == [0, 2]


def test_a_game_in_which_nothing_happened_has_no_turn():
    assert turns(0.5, 0.51, 0.52) == []


def test_an_even_exchange_is_no_turn():
    assert turns(0.5, 0.8, 0.52, 0.53, 0.65) == [3]


def test_a_bait_that_wins_far_more_than_it_cost_is_a_turn():
    assert 1 in turns(0.5, 0.4, 0.8)


def test_an_answer_that_comes_much_later_is_a_turn_of_its_own():
    assert turns(0.5, 0.8, 0.5, moves=[10, 11]) == []
    assert turns(0.5, 0.8, 0.5, moves=[10, 111]) == [0, 1]


def test_taking_the_flag_is_a_turn_only_from_far_behind():
    assert turns(0.5, 0.4, 1) == [0]
    assert turns(0.5, 0.6, 0) == [0]
    assert turns(0.5, 0.2, 1) == [0, 1]
    assert turns(0.5, 0.8, 0) == [0, 1]


@pytest.mark.parametrize(
    ("result", "chances", "plot", "seat", "chance"),
    [
        ("win", [0.5, 0.25, 0.8, 1], Plot.COMEBACK, 0, 0.25),
        ("win", [0.5, 0.125, 1], Plot.SNATCHED_FLAG, 0, 0.125),
        ("win", [0.5, 0.125], Plot.WON_FROM_BEHIND, 0, 0.125),
        ("win", [0.5, 0.375, 0.75, 1], Plot.TURNED_AROUND, 0, 0.375),
        ("win", [0.5, 0.45, 0.9], Plot.NEVER_BEHIND, 0, None),
        ("win", [0.8, 0.7, 0.9], Plot.AHEAD_FROM_THE_START, 0, None),
        ("win", [0.5, 0.7, 1], Plot.CLOSE_THROUGHOUT, 0, None),
        ("win", [0.5, 0.3, 0.7, 1], Plot.BACK_AND_FORTH, 0, None),
        ("win", [0.5, 1], Plot.STILL_EVEN, 0, None),
        ("loss", [0.5, 0.875, 0.2, 0], Plot.COMEBACK, 1, 0.125),
        ("draw", [0.5, 0.6, 0.125, 0.5], Plot.LEAD_DRAWN, 1, 0.875),
        ("draw", [0.5, 0.7, 0.5], Plot.CLOSE_THROUGHOUT, 0, None),
    ],
)
def test_the_verdict_follows_the_winners_chance(result, chances, plot, seat, chance):
    verdict = verdict_of_strikes(record(result, strikes=events_for(chances)), chances)
    assert (verdict.plot, verdict.seat, verdict.chance) == (plot, seat, chance)


@pytest.mark.parametrize(
    ("chances", "plot"),
    [
        ([0.5, 0.45, 0.55, 1], Plot.STILL_EVEN),
        ([0.5, 0.3, 0.7, 1], Plot.BACK_AND_FORTH),
        ([0.5, 0.125, 1], Plot.COMEBACK),
    ],
)
def test_taking_the_last_movable_piece_ends_a_game_and_is_no_lead(chances, plot):
    game = record(strikes=strikes(", ".join(["0 scout=scout"] * (len(chances) - 1))))
    assert verdict_of_strikes(game, chances).plot is plot


@pytest.mark.parametrize(
    ("result", "lost", "captured", "plot"),
    [
        ("win", "marshal:1 general:1 colonel:2", "scout:1", Plot.WON_FROM_BEHIND),
        ("win", "scout:1", "marshal:1 general:1 colonel:2", Plot.NEVER_CLOSE),
        ("win", "major:1", "major:1", Plot.CLOSE),
        ("loss", "scout:1", "marshal:1 general:1 colonel:2", Plot.WON_FROM_BEHIND),
        ("draw", "scout:1", "marshal:1 general:1 colonel:2", Plot.DRAWN_FROM_BEHIND),
    ],
)
def test_the_final_pieces_are_judged_with_the_flag_put_back(result, lost, captured, plot):
    ending = "agreed_draw" if result == "draw" else "flag"
    assert final_verdict(result, ending=ending, lost=lost, captured=captured).plot is plot


def test_a_side_left_without_a_movable_piece_gets_one_back_and_no_figure():
    game = {"ruleset": "barrage", "ending": "immobilization", "captured": ALL_MOVABLE}
    narrow = final_verdict(lost="marshal:1 general:1 miner:1 scout:1 spy:1", **game)
    assert (narrow.plot, narrow.chance) == (Plot.CLOSE, None)
    assert final_verdict(lost="scout:1", **game).plot is Plot.NEVER_CLOSE


def test_pieces_that_were_not_recorded_or_never_fell_say_nothing():
    assert final_verdict(lost="marshal:1") is None
    assert final_verdict(ending="flag", lost="", captured="") is None


@settings(max_examples=10)
@given(st.integers())
def test_a_game_turns_on_the_same_moves_from_either_seat(seed):
    rng = random.Random(seed)
    game = play_out(Rules(RULESETS["barrage"]), ["Ada", "Ben"], rng)
    moves = strike_moves(game)
    assert moves == strike_moves(game.swapped())
    assert [(move - 1) % 2 for move in moves] == [strike.seat for strike in game.strikes]
    chances = [0.5, *(rng.random() for _ in moves)]
    mirrored = [1 - chance for chance in chances]
    assert turning_points(game.strikes, chances, moves) == turning_points(
        game.swapped().strikes, mirrored, moves
    )
    assert strike_moves(replace(game, board=None)) is None
