import datetime
from dataclasses import replace

import pytest

from games.rules import Colour, Fault, Rank, Result, validate
from tests.records import BARRAGE_MOVABLE, record, strikes

TODAY = datetime.date(2025, 6, 1)


def with_second_side(game, **changes):
    return replace(game, sides=(game.sides[0], replace(game.sides[1], **changes)))


FAULTY = {
    Fault.UNKNOWN_RULESET: (record(ruleset="chess"), "ruleset", None),
    Fault.NOT_TWO_SIDES: (replace(record(), sides=record().sides[:1]), "sides", None),
    Fault.RESULTS_DISAGREE: (with_second_side(record(), result=Result.WIN), "result", 1),
    Fault.NO_NAME: (record(opponent=" "), "name", 1),
    Fault.SAME_PLAYER: (record(opponent=" aDa"), "name", 1),
    Fault.SAME_COLOUR: (with_second_side(record(colour="red"), colour=Colour.RED), "colour", 1),
    Fault.FUTURE_DATE: (record(date=datetime.date(2025, 6, 2)), "date", None),
    Fault.ANCIENT_DATE: (record(date=datetime.date(24, 6, 2)), "date", None),
    Fault.TOO_LONG: (record(place="x" * 121), "place", None),
    Fault.OUT_OF_RANGE: (record(minutes=-1), "minutes", None),
    Fault.WINNER_IN_DRAW: (record("win", "agreed_draw"), "ending", None),
    Fault.NO_WINNER: (record("draw", "resignation"), "ending", None),
    Fault.DECK_HAS_NO_COLOURS: (record(ruleset="dvorak", colour="red"), "colour", 0),
    Fault.DECK_HAS_NO_HOUSE_RULES: (
        record(ruleset="dvorak", house_rules="rescue"),
        "house_rules",
        None,
    ),
    Fault.DECK_HAS_NO_IMMOBILIZATION: (
        record("draw", "both_immobile", ruleset="dvorak"),
        "ending",
        None,
    ),
    Fault.NEGATIVE_LOSS: (record(lost="scout:-1"), "lost", 0),
    Fault.RANK_NOT_IN_ARMY: (record(ruleset="duel", captured="major:1"), "lost", 1),
    Fault.MORE_THAN_ARMY: (record(captured="bomb:7"), "lost", 1),
    Fault.TOO_MANY_CARDS: (record(ruleset="dvorak", captured="bomb:256"), "lost", 1),
    Fault.WINNER_LOST_FLAG: (record(lost="flag:1"), "lost", 0),
    Fault.FLAG_LOST_IN_DRAW: (record("draw", captured="flag:1"), "lost", 1),
    Fault.FLAG_LOST_OTHER_ENDING: (record("win", "time", captured="flag:1"), "lost", 1),
    Fault.WINNER_CANNOT_MOVE: (record(ruleset="barrage", lost=BARRAGE_MOVABLE), "lost", 0),
    Fault.TOO_FEW_MOVES: (record("win", "flag", captured="scout:2", moves=2), "moves", None),
    Fault.STRIKE_AFTER_THE_END: (record(strikes=strikes("0 spy+flag, 0 spy=spy")), "strikes", None),
    Fault.STRIKE_AGAINST_THE_RULES: (record(strikes=strikes("0 scout+miner")), "strikes", None),
    Fault.STRIKE_WITH_FALLEN_PIECE: (
        record(strikes=strikes("0 spy-bomb, 0 spy+marshal")),
        "strikes",
        None,
    ),
    Fault.STRUCK_PIECE_UNKNOWN: (record(strikes=strikes("0 spy-?")), "strikes", None),
    Fault.IMPOSSIBLE_RESCUE: (record(strikes=strikes("0 spy-bomb, 0 ^spy")), "strikes", None),
    Fault.STRIKES_DISAGREE: (
        record(strikes=strikes("0 spy-bomb"), lost="scout:1"),
        "strikes",
        None,
    ),
    Fault.OPTION_NEEDS_DECK: (record(house_rules="no_memory"), "house_rules", None),
    Fault.NEEDS_THREE_PLAYERS: (
        record(ruleset="dvorak", house_rules="private_attacks"),
        "house_rules",
        None,
    ),
    Fault.BOXED_IN: (record("win", "immobilization", captured="scout:2"), "lost", 1),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_each_fault_is_found_alone_and_placed(fault):
    game, field, side = FAULTY[fault]
    (problem,) = validate(game, today=TODAY)
    assert (problem.code, problem.field, problem.side) == (fault, field, side)
    assert problem.is_warning == (fault is Fault.BOXED_IN)


def test_all_problems_come_at_once():
    game = record(
        "win",
        "move_limit",
        lost="flag:1 spy:2",
        opponent="ada",
        moves=1,
        date=datetime.date(2560, 1, 1),
    )
    assert {problem.code for problem in validate(game, today=TODAY)} == {
        Fault.FUTURE_DATE,
        Fault.SAME_PLAYER,
        Fault.WINNER_IN_DRAW,
        Fault.MORE_THAN_ARMY,
        Fault.WINNER_LOST_FLAG,
        Fault.TOO_FEW_MOVES,
    }


@pytest.mark.parametrize(
    "game",
    [
        record("win", "flag", lost="", captured="flag:1", moves=1, date=TODAY),
        record("win", "resignation", ruleset="barrage", captured=BARRAGE_MOVABLE),
        record("win", "unknown", captured="flag:1"),
        record("draw", "unknown"),
        record("win", "immobilization"),
        record("win", "flag", ruleset="barrage", house_rules="movable_bombs", lost=BARRAGE_MOVABLE),
        record(
            "win", "flag", ruleset="dvorak", lost="marshal:2 scout:11", captured="bomb:9 flag:2"
        ),
        record(player="Zoë", opponent="Zoe"),
    ],
)
def test_possible_games_pass_without_a_word(game):
    assert validate(game, today=TODAY) == []


def test_a_draw_by_immobility_asks_about_each_side_that_could_move():
    game = record(
        "draw", "both_immobile", ruleset="barrage", lost="spy:1", captured=BARRAGE_MOVABLE
    )
    assert [(p.side, p.values["count"]) for p in validate(game, today=TODAY)] == [(0, 5)]


def test_the_captured_flag_joins_recorded_losses_only():
    assert record("win", "flag", captured="spy:1 scout:0").completed().sides[1].lost == {
        Rank.SPY: 1,
        Rank.FLAG: 1,
    }
    assert record("win", "flag").completed().sides[1].lost is None


@pytest.mark.parametrize(
    ("house_rules", "text", "fault"),
    [
        ("silent_defense", "0 spy-?", None),
        ("silent_defense", "0 general+?", Fault.STRUCK_PIECE_UNKNOWN),
        (
            "silent_defense",
            "0 marshal=marshal, 0 miner+bomb, 0 general-?",
            Fault.STRIKE_AGAINST_THE_RULES,
        ),
        ("rescue", "0 spy-bomb, 0 ^spy, 0 spy-bomb, 0 ^spy", None),
        ("rescue", "0 spy-bomb, 0 ^spy, " * 3, Fault.IMPOSSIBLE_RESCUE),
        ("rescue", "0 miner+bomb, 1 ^bomb", Fault.IMPOSSIBLE_RESCUE),
        ("rescue", "0 ^scout", Fault.IMPOSSIBLE_RESCUE),
        ("", "0 bomb+scout", Fault.STRIKE_AGAINST_THE_RULES),
    ],
)
def test_strikes_are_replayed_by_the_games_own_rules(house_rules, text, fault):
    game = record(ruleset="barrage", house_rules=house_rules, strikes=strikes(text))
    assert [problem.code for problem in validate(game, today=TODAY)] == ([fault] if fault else [])


@pytest.mark.parametrize(
    ("field", "last_allowed", "first_refused"),
    [
        ("date", datetime.date(1900, 1, 1), datetime.date(1899, 12, 31)),
        ("opponent", "x" * 80, "x" * 81),
        ("place", "x" * 120, "x" * 121),
        ("notes", "x" * 5000, "x" * 5001),
        ("moves", 100_000, 100_001),
        ("minutes", 1_000_000, 1_000_001),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_limit_lies_exactly_where_the_manual_says(field, last_allowed, first_refused):
    assert validate(record(**{field: last_allowed}), today=TODAY) == []
    assert len(validate(record(**{field: first_refused}), today=TODAY)) == 1


def test_the_user_cannot_be_on_both_sides_under_two_names():
    (problem,) = validate(with_second_side(record(), me=True), today=TODAY)
    assert problem.code is Fault.SAME_PLAYER
