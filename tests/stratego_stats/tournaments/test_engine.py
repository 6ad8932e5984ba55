import functools
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import Result
from stratego_stats.tournaments.engine.colours import surplus_of_red
from stratego_stats.tournaments.engine.history import History, Meeting, Points, System
from stratego_stats.tournaments.engine.pairing import next_round
from stratego_stats.tournaments.engine.round_robin import rounds_needed
from stratego_stats.tournaments.engine.standings import score_of, standings
from tests.real_events import read_real_events

WIN, DRAW, LOSS = Result


def begun(system=System.SWISS, *meetings):
    rounds = max((meeting[0] for meeting in meetings), default=0)
    return History(system, Points(), rounds, tuple(Meeting(*meeting) for meeting in meetings))


def after(history, tables, chance):
    number = history.rounds + 1
    played = tuple(
        Meeting(number, red, blue, None if blue is None else chance.choice([WIN, WIN, DRAW, LOSS]))
        for red, blue in tables
    )
    return replace(history, rounds=number, meetings=history.meetings + played)


def assert_legal(history, present, tables):
    assert sorted(p for table in tables for p in table if p is not None) == sorted(present)
    games = [table for table in tables if table.blue is not None]
    assert all(history.times_met(*game) < history.system.meetings for game in games)
    if history.system is System.SWISS:
        assert len(games) == len(present) // 2
        assert not any(history.times_met(red, None) for red, blue in tables if blue is None)


def playable_rounds(history, players, at_most):
    """By trying everything, and with none of the engine's code. Nobody is 0, the bye."""
    field = frozenset(players) | ({0} if len(players) % 2 else set())

    def rounds(unseated, allowed):
        if not unseated:
            yield frozenset()
            return
        first = min(unseated)
        for other in unseated:
            if (first, other) in allowed:
                for rest in rounds(unseated - {first, other}, allowed):
                    yield rest | {(first, other)}

    @functools.cache
    def can_play(allowed, count):
        return count == 0 or any(can_play(allowed - r, count - 1) for r in rounds(field, allowed))

    pairs = combinations(sorted(field), 2)
    allowed = frozenset((a, b) for a, b in pairs if not history.times_met(b, a or None))
    fewest = min(sum(player in pair for pair in allowed) for player in field)
    return next(n for n in range(min(at_most, fewest), -1, -1) if can_play(allowed, n))


@pytest.fixture(scope="module")
def real_events(reference_data):
    return read_real_events(reference_data)


def test_every_published_table_is_reproduced(real_events):
    assert len(real_events) == 544
    for event in real_events:
        players = sorted(player for player, *_ in event.published)
        ours = {row.player: row for row in standings(event.history, players)}
        rows = [ours[player] for player, *_ in event.published]
        assert [(r.player, r.score, r.buchholz, r.median) for r in rows] == event.published
        assert [row.rank for row in rows] == sorted(row.rank for row in rows)


def test_our_swiss_rounds_are_closer_in_score_than_real_ones(real_events):
    """A sample. `python -m benchmarks.tournaments` pairs them all."""
    swiss = [event for event in real_events if event.history.system is System.SWISS][::20]
    gaps = [e.squared_gaps(n) for e in swiss for n in range(2, e.history.rounds + 1)]
    real, ours = map(sum, zip(*filter(None, gaps), strict=True))
    assert 0 < ours < real


def test_a_table_worked_out_by_hand():
    history = begun(
        System.SWISS,
        *[(1, 1, 2, WIN), (1, 3, None)],
        *[(2, 3, 1, DRAW), (2, 2, 4, LOSS)],
        *[(3, 1, 4, LOSS), (3, 2, 3, WIN)],
    )
    table = standings(history, [1, 2, 3, 4])
    # As opponents they are worth 10, 8, 7.5 and 15.5, and the stand-in 10.5.
    assert [(row.rank, row.player, *row.figures) for row in table] == [
        (1, 4, 13, 10, 28.5),
        (2, 3, 10, 10, 28.5),
        (3, 1, 10, 8, 31),
        (4, 2, 8, 10, 33),
    ]


def test_the_game_between_two_decides_last_and_a_circle_shares_its_rank():
    games = [(1, 1, 2, LOSS), (1, 3, 4, WIN), (2, 1, 3, WIN), (2, 2, 4, LOSS)]
    table = standings(begun(System.ROUND_ROBIN, *games), [1, 2, 3, 4])
    assert [row.rank for row in table] == [1, 1, 1, 1]
    games += [(3, 1, 4, WIN), (3, 2, 3, WIN)]
    table = standings(begun(System.ROUND_ROBIN, *games), [1, 2, 3, 4])
    assert [(row.rank, row.player) for row in table] == [(1, 2), (2, 1), (3, 3), (4, 4)]


def test_a_game_in_play_gives_nothing_yet():
    history = begun(System.SWISS, (1, 1, 2, None), (1, 3, None))
    assert [(row.player, row.score) for row in standings(history, [1, 2, 3, 4])] == [
        (3, 6),
        (4, 1),
        (1, 0),
        (2, 0),
    ]


def test_the_first_round_sets_the_stronger_half_against_the_weaker():
    players = range(1, 8)
    assert next_round(begun(), players, later=players, rounds=3) == [
        (1, 4),
        (5, 2),
        (3, 6),
        (7, None),
    ]


def test_the_bye_goes_to_a_loser_and_not_to_who_has_just_arrived():
    history = begun(System.SWISS, (1, 1, 3, WIN), (1, 4, 2, LOSS))
    players = range(1, 6)
    assert next_round(history, players, later=players, rounds=3)[-1] in [(3, None), (4, None)]


@pytest.mark.parametrize("size", range(2, 11))
def test_a_small_swiss_field_plays_every_possible_round(size):
    players = range(1, size + 1)
    rounds = System.SWISS.most_rounds(size)
    for seed in range(12):
        chance = random.Random(seed)
        history = begun()
        for _ in range(rounds):
            tables = next_round(history, players, later=players, rounds=rounds)
            assert_legal(history, players, tables)
            history = after(history, tables, chance)
        assert next_round(history, players, later=players, rounds=None) is None


def test_a_large_field_meets_equal_scores_and_evens_out_its_colours():
    players = range(1, 66)
    chance = random.Random(1)
    history = begun()
    for _ in range(6):
        tables = next_round(history, players, later=players, rounds=6)
        assert_legal(history, players, tables)
        scores = [(score_of(history, red), score_of(history, blue)) for red, blue in tables[:-1]]
        assert sum(red == blue for red, blue in scores) >= 20
        history = after(history, tables, chance)
    assert max(abs(surplus_of_red(history, player)) for player in players) <= 2


@given(st.integers(2, 8), st.integers(1, 8), st.randoms(use_true_random=True))
def test_an_untidy_swiss_event_has_no_illegal_round_and_no_needless_dead_end(size, rounds, chance):
    remaining = list(range(1, size + 1))
    late = list(range(size + 1, 9))
    history = begun()
    for left in range(rounds, 0, -1):
        if late and chance.random() < 0.3:
            remaining.append(late.pop())
        if len(remaining) > 2 and chance.random() < 0.2:
            remaining.remove(chance.choice(remaining))
        present = [player for player in remaining if chance.random() > 0.05]
        tables = next_round(history, present, later=remaining, rounds=rounds)
        if len(present) < 2 or not playable_rounds(history, present, 1):
            assert tables is None
            return
        assert_legal(history, present, tables)
        possible = playable_rounds(history, remaining, left)
        history = after(history, tables, chance)
        if present == remaining:
            assert playable_rounds(history, remaining, left - 1) == possible - 1


@pytest.mark.parametrize("system", [System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN])
@pytest.mark.parametrize("size", [2, 3, 4, 5, 8, 11, 32])
def test_a_round_robin_takes_the_fewest_rounds_and_evens_out_the_colours(system, size):
    players = range(1, size + 1)
    chance = random.Random(1)
    history = begun(system)
    for left in range(system.most_rounds(size), 0, -1):
        assert rounds_needed(history, players) == left
        tables = next_round(history, players, later=players, rounds=None)
        assert_legal(history, players, tables)
        history = after(history, tables, chance)
    assert next_round(history, players, later=players, rounds=None) is None
    assert {history.times_met(*pair) for pair in combinations(players, 2)} == {system.meetings}
    assert max(abs(surplus_of_red(history, p)) for p in players) <= system.meetings % 2


def test_a_real_round_robin_is_finished_on_time_from_any_round(real_events):
    chance = random.Random(1)
    finished = 0
    for event in real_events:
        players = [player for player, *_ in event.published]
        is_single = len(event.history.meetings) == len(players) * (len(players) - 1) // 2
        is_tidy = event.history.rounds == System.ROUND_ROBIN.most_rounds(len(players))
        if event.history.system is System.ROUND_ROBIN and is_single and is_tidy:
            history = event.before(chance.randint(2, event.history.rounds))
            while tables := next_round(history, players, later=players, rounds=None):
                history = after(history, tables, chance)
            assert history.rounds == event.history.rounds
            finished += 1
    assert finished > 30


@given(st.integers(3, 7), st.sampled_from(list(System)[1:]), st.randoms(use_true_random=True))
def test_in_an_untidy_round_robin_all_who_stay_meet(size, system, chance):
    remaining = list(range(1, size + 1))
    history = begun(system)
    for number in range(1, 4):
        if chance.random() < 0.3:
            remaining.append(size + number)
        if chance.random() < 0.2 and len(remaining) > 2:
            remaining.remove(chance.choice(remaining))
        present = [player for player in remaining if chance.random() > 0.1]
        if tables := next_round(history, present, later=remaining, rounds=None):
            assert_legal(history, present, tables)
            history = after(history, tables, chance)
    latest = history.rounds + rounds_needed(history, remaining) + 2
    while tables := next_round(history, remaining, later=remaining, rounds=None):
        assert_legal(history, remaining, tables)
        history = after(history, tables, chance)
    met = Counter(history.times_met(*pair) for pair in combinations(remaining, 2))
    assert list(met) == [system.meetings]
    assert history.rounds <= latest
