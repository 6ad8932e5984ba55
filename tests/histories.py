"""Players' histories drawn from real games, to try the findings on."""

import datetime
import random
from collections import defaultdict
from dataclasses import dataclass
from operator import mul

from fitting.habits import sides_of
from games.rules import RULESETS, Ending
from games.rules.pieces import VALUES
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.rows import GameRow, SideRow
from stratego_stats.dashboards.insights.findings.facts import Facts
from stratego_stats.dashboards.insights.findings.report import findings
from stratego_stats.dashboards.selection import Selection

ME = 1
NAMES = dict(enumerate(["Ada", "Ben", "Cas", "Dee", "Eve"], ME))
A_MONDAY = datetime.date(2020, 1, 6)


@dataclass(frozen=True)
class Opponent:
    player: int
    chance: float = 0.5  # that I win
    weekdays: tuple[int, ...] = tuple(range(7))
    places: tuple[str, ...] = ("Home", "Club")


EQUALS = (Opponent(2), Opponent(3), Opponent(4))
STRONG_UNCLE = Opponent(2, 0.1, weekdays=(6,), places=("Uncle’s",))
UNEQUALS = (STRONG_UNCLE, Opponent(3), Opponent(4, 0.9, weekdays=(2, 5), places=("Home",)))


class Pool:
    """Both sides of the held-out games of one ruleset."""

    def __init__(self, games, ruleset="classic", ending=None):
        self._by_result = defaultdict(list)
        for game in games:
            record = game.record
            is_wanted = record.ruleset == ruleset and ending in (None, record.ending)
            if is_wanted and game.is_held_out and game.is_played_out and record.winner:
                for side in sides_of(record):
                    self._by_result[side.result].append(side)

    def draw(self, rng, chance):
        """A mismatch also shows in the pieces: it is the most one-sided of three games."""
        sides = self._by_result["win" if rng.random() < chance else "loss"]
        if chance == 0.5:
            return rng.choice(sides)
        most = max if chance > 0.5 else min
        return most(rng.choices(sides, k=3), key=_lead_in_worth)

    def with_habit(self, habit):
        """Half of the games without the habit give way to a like game with it, if there is one."""
        showing = defaultdict(list)
        for sides in self._by_result.values():
            for side in filter(habit.shows_in, sides):
                showing[_kind(side)].append(side)

        def draw(rng, chance):
            side = self.draw(rng, chance)
            if habit.shows_in(side) is False and rng.random() < 0.5:
                return rng.choice(showing[_kind(side)] or [side])
            return side

        return draw


def _lead_in_worth(side):
    worths = VALUES.values()
    return sum(map(mul, side.other_losses, worths)) - sum(map(mul, side.own_losses, worths))


def _kind(side):
    own_left, other_left = side.pieces_left
    return side.result, side.ending, (own_left + 7) // 8, (other_left + 7) // 8


def bare_result(rng, chance):
    result = "win" if rng.random() < chance else "loss"
    return Facts("classic", result, Ending.UNKNOWN, None, None, b"", rng.randrange(2))


def history(draw, size, rng, opponents=EQUALS):
    """`draw(rng, chance)` gives my side of a game. Red has the first seat."""
    rows = []
    for number in range(size):
        opponent = rng.choice(opponents)
        side = draw(rng, opponent.chance)
        army = RULESETS[side.ruleset].army
        colours = ("blue", "red") if side.seat else ("red", "blue")
        other_result = "loss" if side.result == "win" else "win"
        mine = SideRow(ME, side.result, colours[0], side.own_losses, army)
        theirs = SideRow(opponent.player, other_result, colours[1], side.other_losses, army)
        row = GameRow(
            game=number,
            date=A_MONDAY + datetime.timedelta(number // 5 * 7 + rng.choice(opponent.weekdays)),
            ruleset=side.ruleset,
            house_rules="",
            ending=side.ending,
            moves=None,
            minutes=None,
            place=rng.choice(opponent.places),
            strikes=side.strikes,
            win_condition="",
            sides=(theirs, mine) if side.seat else (mine, theirs),
        )
        rows.append(row)
    plays = History(sorted(rows, key=lambda row: row.date)).plays_of(ME)
    return Selection(ME, NAMES, plays, A_MONDAY, reader=ME)


def share_with_a_finding(draw, size, histories, opponents=EQUALS, habit=None):
    """With `habit`, only a finding of that kind about its piece counts."""
    rng = random.Random(size)
    hits = 0
    for _ in range(histories):
        found = findings(history(draw, size, rng, opponents)).found
        if habit:
            found = [f for f in found if f.habit and f.habit.subject == habit.subject]
        hits += bool(found)
    return hits / histories
