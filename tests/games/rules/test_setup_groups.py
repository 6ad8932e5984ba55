"""Mirror images and near copies make one group."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import Setup
from games.rules.setup_groups import distance, group_setups, most_differences
from games.rules.setups import SPOTS
from tests.setups import BARRAGE, CLASSIC, REVERSED, swapped

FIVE_SWAPS = [(0, 1), (2, 3), (4, 5), (6, 7), (10, 11)]


@st.composite
def variations(draw):
    """Each is a few swaps from an earlier one, and perhaps mirrored."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    setups = [CLASSIC, BARRAGE]
    for _ in range(draw(st.integers(0, 30))):
        swaps = [rng.sample(SPOTS, 2) for _ in range(rng.randrange(7))]
        setup = swapped(rng.choice(setups), *swaps)
        setups.append(rng.choice([setup, setup.mirrored()]))
    return setups


def assert_as_if_all_pairs_were_compared(setups):
    head_of = group_setups(setups)
    heads = set(head_of.values())
    for setup in setups:
        of_its_army = [head for head in heads if sorted(head.squares) == sorted(setup.squares)]
        nearest, *others = sorted(distance(setup, head) for head in of_its_army)
        assert distance(setup, head_of[setup]) == nearest <= most_differences(setup)
        if setup in heads:
            assert all(other > most_differences(setup) for other in others)


def test_the_most_played_heads_its_mirror_image_and_its_near_copies():
    near = swapped(CLASSIC, *FIVE_SWAPS[:4]).mirrored()
    heads = group_setups([near, CLASSIC.mirrored(), CLASSIC, CLASSIC, REVERSED])
    assert heads == {
        near: CLASSIC,
        CLASSIC.mirrored(): CLASSIC,
        CLASSIC: CLASSIC,
        REVERSED: REVERSED,
    }


@pytest.mark.parametrize(
    "far",
    [
        (CLASSIC, swapped(CLASSIC, *FIVE_SWAPS)),
        (BARRAGE, swapped(BARRAGE, (0, 1), (4, 5))),
        (CLASSIC, Setup(CLASSIC.squares.replace("M", "2"))),
    ],
)
def test_one_swap_too_many_or_another_army_makes_another_group(far):
    assert set(group_setups(far).values()) == set(far)


def test_a_saved_setup_heads_a_group_however_little_it_was_played():
    saved = swapped(CLASSIC, (0, 1))
    assert group_setups([CLASSIC] * 3, saved=[saved]) == {CLASSIC: saved}


@given(variations())
def test_each_is_with_its_nearest_head_and_no_two_heads_are_near(setups):
    assert_as_if_all_pairs_were_compared(setups)


@given(variations(), st.data())
def test_saving_a_head_moves_nothing(setups, data):
    heads = group_setups(setups)
    head = heads[data.draw(st.sampled_from(setups))]
    assert group_setups(setups, saved=[head]) == heads


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["classic", "barrage"])
def test_real_setups_are_grouped_as_if_all_pairs_were_compared(gravon_games, ruleset):
    games = [game for game in gravon_games if game.record.ruleset == ruleset][:200]
    setups = [Setup.parse(text) for game in games for text in game.setups]
    assert len(set(group_setups(setups).values())) < len(set(setups))
    assert_as_if_all_pairs_were_compared(setups)
