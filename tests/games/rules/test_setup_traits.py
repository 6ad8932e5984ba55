"""Set-ups are drawn with the front row on top. The lakes lie before columns 3, 4, 7 and 8."""

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games.rules import RULESETS, Army, Rank, Setup
from games.rules.setup_traits import PLACES, TRAITS, Cover, blocked_lanes, flag_cover
from games.rules.setups import BLANK, EMPTY, LETTERS, SPOTS, UNKNOWN
from games.wording.setup_traits import TRAIT_WORDS, short_name
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER

# So many bombs make sealed flags and blocked lanes common.
MINEFIELD = Army({Rank.FLAG: 1, Rank.BOMB: 18, Rank.SCOUT: 8, Rank.SPY: 1, Rank.GENERAL: 1})


def drawn(text):
    return Setup.parse("/".join(text.split()))


def traits_of(setup):
    return {key: trait.of(setup) for key, trait in TRAITS.items()}


@st.composite
def whole_setups(draw):
    army = draw(st.sampled_from([RULESETS["classic"].army, RULESETS["barrage"].army, MINEFIELD]))
    letters = "".join(LETTERS[rank] for rank in army.pieces()).ljust(len(SPOTS), EMPTY)
    return Setup("".join(draw(st.permutations(letters))))


def test_a_whole_set_up_has_every_trait():
    setup = drawn("""
        6225M26292
        5872S63853
        4B736752B3
        B4B2443BFB
    """)
    assert traits_of(setup) == {
        "flag_place": "back_right",
        "flag_cover": Cover.SEALED,
        "blocked_lanes": "none",
        "marshal_place": "front_middle",
        "general_place": "front_right",
        "spy_place": "second_middle",
        "spy_beside_general": False,
        "scouts_in_front": 5,
    }


def test_a_flag_alone_settles_only_its_place():
    settled = {key: v for key, v in traits_of(FLAG_IN_THE_CORNER).items() if v is not None}
    assert settled == {"flag_place": "back_left"}
    assert set(traits_of(BLANK).values()) == {None}


@pytest.mark.parametrize(
    ("cover", "text"),
    [
        (
            Cover.SEALED,  # by the board's edges
            """
            ??????????
            ??????????
            B?????????
            FB????????
            """,
        ),
        (
            Cover.SEALED,  # by the lake
            """
            .BFB......
            ..B.......
            ..........
            ..........
            """,
        ),
        (
            Cover.PARTLY_SEALED,  # the lane leads straight to it
            """
            ...BFB....
            ....B.....
            ..........
            ..........
            """,
        ),
        (
            Cover.PARTLY_SEALED,  # whatever the unknown square holds
            """
            ??????????
            ??????????
            ????4?????
            ???BF?????
            """,
        ),
        (
            Cover.OPEN,  # a bomb at a corner does not touch it, nor one at the row's other end
            """
            ..........
            ..........
            .B.......B
            F........B
            """,
        ),
        (
            None,
            """
            ??????????
            ??????????
            ????B?????
            ???BF?????
            """,
        ),
    ],
)
def test_bombs_seal_a_flag_when_only_a_miner_can_reach_it(cover, text):
    assert flag_cover(drawn(text)) is cover


@pytest.mark.parametrize(
    ("lanes", "text"),
    [
        (
            "left_right",
            """
            BB......BB
            ..........
            ..........
            F.........
            """,
        ),
        (
            "left",  # by a slanting wall
            """
            ..B.......
            .B........
            B.........
            F.........
            """,
        ),
        (
            "middle",
            """
            ...B..B...
            ....BB....
            ..........
            F.........
            """,
        ),
        (
            "none",  # there is a way round, behind the lake
            """
            ........B.
            BB........
            ..........
            F.........
            """,
        ),
        (
            "left_middle_right",
            """
            BB??BB??BB
            ??????????
            ??????????
            ??????????
            """,
        ),
        (
            None,
            """
            B?........
            ..........
            ..........
            F.........
            """,
        ),
    ],
)
def test_a_lane_is_blocked_when_every_way_in_leads_over_a_bomb(lanes, text):
    assert blocked_lanes(drawn(text)) == lanes


@pytest.mark.parametrize(
    ("is_beside", "text"),
    [
        (True, "...9S..... .......... .......... F........."),
        (True, "...9...... ...S...... .......... F........."),
        (False, "...9...... ....S..... .......... F........."),
        (False, ".........9 S......... .......... F........."),
        (None, "...9...... .......... .......... F........."),
    ],
)
def test_the_spy_is_beside_the_general_when_one_move_away(is_beside, text):
    assert traits_of(drawn(text))["spy_beside_general"] is is_beside


def test_an_army_with_two_marshals_has_no_place_for_the_marshal():
    assert traits_of(drawn("M........M .......... .......... F........."))["marshal_place"] is None


@given(whole_setups())
def test_mirroring_exchanges_left_and_right_and_changes_nothing_else(setup):
    def words(value):
        return set(str(value).split("_"))

    other_way = {"left": "right", "right": "left"}
    for trait in TRAITS.values():
        expected = {other_way.get(word, word) for word in words(trait.of(setup))}
        assert words(trait.of(setup.mirrored())) == expected


@given(whole_setups(), st.sets(st.sampled_from(SPOTS)))
def test_a_partial_set_up_never_contradicts_its_completion(whole, hidden):
    partial = Setup("".join(UNKNOWN if at in hidden else whole.squares[at] for at in SPOTS))
    for trait in TRAITS.values():
        assert trait.of(partial) in (None, trait.of(whole))
        assert trait.of(whole) in (None, *trait.values)


@pytest.mark.parametrize("language", ["en", "nl"])
def test_each_value_of_each_trait_has_words_of_its_own(language):
    assert len(PLACES) == 12
    with translation.override(language):
        for key, trait in TRAITS.items():
            said = [TRAIT_WORDS[key].values[value] for value in trait.values]
            assert len({str(words) for ways in said for words in ways}) == 3 * len(said)


def test_a_set_up_is_named_after_its_flag():
    names = [short_name(setup) for setup in (CLASSIC, BARRAGE, FLAG_IN_THE_CORNER, BLANK)]
    assert names == [
        "Flag back right, sealed",
        "Flag back right, partly sealed",
        "Flag back left",
        "Flag not seen",
    ]
