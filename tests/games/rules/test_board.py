import datetime
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import BOARD_RULES, RULESETS, Ending, Fault, MoveRecord, Rules, validate
from games.rules.board import BoardFault, IllegalError, Outcome
from games.rules.playing import play_out
from games.rules.replay import replay, settle
from tests.move_records import board_with, play, square

TODAY = datetime.date(2025, 1, 1)
RED = "Fa1 Bb1 9a4 9c4 1b4"
BLUE = "Fj10 Bi10 9a8 9j7 1b7"


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("e4-e5", BoardFault.NO_OWN_PIECE),
        ("a8-a7", BoardFault.NO_OWN_PIECE),
        ("b1-b2", BoardFault.PIECE_CANNOT_MOVE),
        ("a4-b5", BoardFault.NOT_A_STRAIGHT_LINE),
        ("a4-a5 j7-a8", BoardFault.NOT_A_STRAIGHT_LINE),
        ("c4-c5", BoardFault.INTO_A_LAKE),
        ("a4-b4", BoardFault.ONTO_OWN_PIECE),
        ("b4-b6", BoardFault.TOO_FAR),
        ("c4-c7", BoardFault.PATH_BLOCKED),
        ("a4-a9", BoardFault.PATH_BLOCKED),
        (
            "a4-a5 j7-j1 a5-a6 j1-c1 a6-a5 c1-c2 a5-a6 c2-a2 a6-a5 a2-a1 b4-b5",
            BoardFault.GAME_IS_OVER,
        ),
    ],
)
def test_an_illegal_move_is_named_and_changes_nothing(moves, fault):
    board = board_with(RED, BLUE)
    (*before, last) = moves.split()
    play(board, " ".join(before))
    squares = list(board.squares)
    with pytest.raises(IllegalError) as error:
        play(board, last)
    assert (error.value.fault, error.value.move, board.squares) == (fault, len(before) + 1, squares)


def test_a_scout_runs_up_to_a_lake_a_friend_or_a_foe():
    names = {"a2", "a3", "a5", "a6", "a7", "a8"}
    assert set(board_with(RED, BLUE).targets(square("a4"))) == set(map(square, names))
    tame = board_with(RED, BLUE, "no_scout_strike")
    assert set(tame.targets(square("a4"))) == set(map(square, names - {"a8"}))
    assert board_with(RED, BLUE, "movable_bombs").targets(square("b1"))


@pytest.mark.parametrize(("limit", "refused_at"), [(3, 7), (5, 11), (None, None)])
def test_the_two_squares_limit_is_an_option(limit, refused_at):
    board = board_with(RED, BLUE, two_squares_limit=limit)
    refused = None
    try:
        play(board, "b4-b5 j7-j6 b5-b4 j6-j5 b4-b5 j5-j4 b5-b4 j4-j3 b4-b5 j3-j2 b5-b4")
    except IllegalError as error:
        refused = error.move
    assert (refused, board.first_repetition) == (refused_at, None if limit == 3 else 7)


def test_the_endings_that_the_board_decides():
    def after(red, blue, moves):
        play(board := board_with(red, blue), moves)
        return board.outcome()

    assert after("Fb1 9a4", "Fa10 9j7", "") is None
    assert after("Fb1 9a4", "Fa10 9j7", "a4-a10") == (Ending.FLAG, 0)
    assert after("Fb1 9a4", "Fb10 9a7", "a4-a7") == (Ending.BOTH_IMMOBILE, None)
    assert after("Fb1 Bb2 9a4", "Fb10 Ba7 9j7", "a4-a7") == (Ending.IMMOBILIZATION, 1)
    assert after("Fb1 Bb2 9a4", "Fb10 Ba9 9a10", "a4-a5") == (Ending.IMMOBILIZATION, 0)


def test_a_side_that_is_boxed_in_may_be_judged_before_its_turn():
    board = board_with("Fb1 Bb2 9a4", "Fb10 Ba9 9a10")
    assert settle(board, Outcome(Ending.IMMOBILIZATION, 0)) == (Ending.IMMOBILIZATION, 0)
    assert settle(board, Outcome(Ending.IMMOBILIZATION, 1)) is None


@pytest.mark.parametrize("blue", ["Fj10 Bi10 9a8 9j7 2b7", "Fj10 Bi10 9a8 9j6 1b7"])
def test_a_set_up_is_the_army_in_its_own_rows(blue):
    with pytest.raises(IllegalError) as error:
        board_with(RED, blue)
    assert (error.value.fault, error.value.seat) == (BoardFault.WRONG_ARMY, 1)


@given(
    st.sampled_from(["barrage", "duel", "compact"]),
    st.frozensets(st.sampled_from(BOARD_RULES)),
    st.integers(),
)
def test_a_played_game_is_valid_from_either_seat_and_only_as_played(key, house_rules, seed):
    game = play_out(Rules(RULESETS[key], house_rules), ["A", "B"], random.Random(seed), 200)
    assert validate(game, today=TODAY) == validate(game.swapped(), today=TODAY) == []
    shorter = replace(game, board=MoveRecord(game.board.setup, game.board.moves[:-2]))
    assert [problem.code for problem in validate(shorter, today=TODAY)] == [Fault.MOVES_DISAGREE]


@pytest.mark.parametrize(
    ("scout", "repeated_at"),
    [
        ("a4-a7 a7-a3 a3-a6 a6-a2", 7),
        ("a4-a7 a7-a6 a6-a7 a7-a2", 7),
        ("a4-a6 a6-a4 a4-a5 a5-a3", 7),
        ("a4-a6 a6-a5 a5-a4 a4-a6", None),
        ("a4-a6 a6-a4 a4-a6 a6-a7", None),
    ],
)
def test_a_scout_repeats_itself_by_crossing_one_border_again(scout, repeated_at):
    board = board_with(RED, BLUE)
    for red, blue in zip(scout.split(), ("j7-j6", "j6-j5", "j5-j4", "j4-j3"), strict=True):
        play(board, f"{red} {blue}")
    assert board.first_repetition == repeated_at


def test_a_side_that_the_two_squares_rule_leaves_no_move_has_lost():
    game = play_out(Rules(RULESETS["classic"]), ["Ada", "Ben"], random.Random(92))
    assert game.ending is Ending.IMMOBILIZATION
    assert replay(game.rules, game.board).outcome() is None  # without that rule it could move
    assert validate(game, today=TODAY) == []
