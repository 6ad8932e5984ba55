"""The validator accepts exactly the outcomes that some sequence of strikes reaches."""

import datetime
import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import (
    BOARD_RULES,
    RULESETS,
    Ending,
    GameRecord,
    Rank,
    Result,
    Rules,
    SideRecord,
    resolve_strike,
    validate,
)
from games.rules.simulation import simulate_game
from tests.records import simulate_with_any_armies

TODAY = datetime.date(2025, 1, 1)


class Search:
    """All pairs of loss tables, (winner's, loser's), that strikes lead to. Flags are left out."""

    def __init__(self, key):
        self.rules = Rules(RULESETS[key])
        self.army = {r: n for r, n in self.rules.ruleset.army.items() if r is not Rank.FLAG}
        self.tables = list(product(*(range(count + 1) for count in self.army.values())))
        ranks = list(self.army)
        # For each table: the ranks still standing, each with the table after losing one more.
        self.standing = {
            table: [
                (rank, (*table[:i], table[i] + 1, *table[i + 1 :]))
                for i, rank in enumerate(ranks)
                if table[i] < self.army[rank]
            ]
            for table in self.tables
        }
        self.movable = {
            table: [piece for piece in pieces if piece[0] is not Rank.BOMB]
            for table, pieces in self.standing.items()
        }
        self.falls = {
            (a, d): (result.attacker_falls, result.defender_falls)
            for a, d in product(ranks, ranks)
            if a is not Rank.BOMB and (result := resolve_strike(a, d, self.rules))
        }

    def strikes(self, own, other):
        for attacker, own_after in self.movable[own]:
            for defender, other_after in self.standing[other]:
                attacker_falls, defender_falls = self.falls[attacker, defender]
                yield own_after if attacker_falls else own, other_after if defender_falls else other

    def wins(self):
        start = (self.tables[0], self.tables[0])
        seen = {start}
        todo = [start]
        flag = {start}
        immobilized = set()
        while todo:
            winner, loser = todo.pop()
            by_winner = set(self.strikes(winner, loser))
            by_loser = {(w, lo) for lo, w in self.strikes(loser, winner)}
            for state in by_winner | by_loser:
                if not self.movable[state[0]]:
                    continue
                if not self.movable[state[1]]:
                    immobilized.add(state)
                    if state in by_loser:  # the winner is to move, and may still take the flag
                        flag.add(state)
                elif state not in seen:
                    seen.add(state)
                    flag.add(state)
                    todo.append(state)
        return {Ending.FLAG: flag, Ending.IMMOBILIZATION: immobilized}

    def accepted(self, ending):
        def sides(name, result):
            return [
                (table, SideRecord(name, result, lost=dict(zip(self.army, table, strict=True))))
                for table in self.tables
            ]

        return {
            (w, lo)
            for (w, winner), (lo, loser) in product(sides("A", Result.WIN), sides("B", Result.LOSS))
            if not validate(
                GameRecord(ruleset=self.rules.ruleset.key, ending=ending, sides=(winner, loser)),
                today=TODAY,
            )
        }


@pytest.mark.parametrize(
    ("ruleset", "flag_wins", "immobilizations"), [("barrage", 9_024, 188), ("duel", 46_008, 639)]
)
def test_the_validator_accepts_exactly_what_strikes_can_reach(ruleset, flag_wins, immobilizations):
    search = Search(ruleset)
    reached = search.wins()
    assert [len(states) for states in reached.values()] == [flag_wins, immobilizations]
    for ending, states in reached.items():
        assert search.accepted(ending) == states


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@given(house_rules=st.frozensets(st.sampled_from(BOARD_RULES)), seed=st.integers())
def test_a_simulated_game_is_never_refused_or_doubted(ruleset, house_rules, seed):
    rules = Rules(ruleset, house_rules if ruleset.has_board else frozenset())
    game = simulate_with_any_armies(rules, ["A", "B"], random.Random(seed))
    assert validate(game, today=TODAY) == []


def test_simulated_games_end_in_every_known_way():
    rng = random.Random(1)
    barrage = Rules(RULESETS["barrage"])
    endings = {simulate_game(barrage, ["A", "B"], rng).ending for _ in range(1000)}
    assert endings == set(Ending) - {Ending.UNKNOWN}
