import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.formats.setup_text import TextFault, UnreadableSetupError, read_setup
from games.rules import Setup
from games.rules.pieces import MODERN_MARKS, OLD_US_MARKS
from games.rules.setups import LETTERS
from tests.setup_texts import ARMIES, READABLE, UNREADABLE, typed


@pytest.mark.parametrize("case", READABLE)
def test_a_set_up_is_read_as_people_type_it(case):
    text, setup = READABLE[case]
    assert read_setup(text, ARMIES[0], ARMIES).setup == setup


@pytest.mark.parametrize("case", UNREADABLE)
def test_a_text_that_cannot_be_read_is_refused_with_the_cause_and_the_place(case):
    text, fault, values = UNREADABLE[case]
    with pytest.raises(UnreadableSetupError) as refusal:
        read_setup(text, ARMIES[0], ARMIES)
    assert (refusal.value.fault, refusal.value.values) == (fault, values)


@given(
    army=st.sampled_from(ARMIES),
    marks=st.sampled_from([MODERN_MARKS, OLD_US_MARKS]),
    between=st.sampled_from(["", " ", ",", "\t"]),
    unknown=st.sets(st.integers(0, 39)),
    data=st.data(),
)
def test_a_possible_set_up_is_never_misread_and_only_a_partial_one_is_asked_about(
    army, marks, between, unknown, data
):
    whole = "".join(LETTERS[rank] for rank in army.pieces()).ljust(40, ".")
    squares = data.draw(st.permutations(whole))
    setup = Setup("".join("?" if spot in unknown else its for spot, its in enumerate(squares)))
    try:
        outcome = read_setup(typed(setup, marks, between), army, ARMIES).setup
    except UnreadableSetupError as error:
        outcome = error.fault
    assert outcome in ([setup, TextFault.EITHER_NUMBERING] if unknown else [setup])
