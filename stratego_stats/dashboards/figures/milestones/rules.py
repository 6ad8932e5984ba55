"""The ways to earn a milestone. Each stops at the game that earns it, as a log can be long."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from games.rules import RULESETS, Colour
from stratego_stats.dashboards.figures.plays import Play

_USUAL_ARMIES = {key: ruleset.army for key, ruleset in RULESETS.items()}


@dataclass(slots=True)
class Trophy:
    """A tournament that was won."""

    event: str
    url: str
    date: datetime.date | None
    game: int  # the winner's last in it; 0 in a log that has no copy of that game


class Career:
    """One player's games in order of play, sorted in one pass into what the rules look at."""

    def __init__(self, plays: Sequence[Play], trophies: Sequence[Trophy]) -> None:
        self.plays = plays
        self.trophies = trophies
        self.wins: list[Play] = []
        self.with_pieces: list[Play] = []  # losses are recorded, or a side has its own army
        # Without card games of three or more, where nobody beat anybody in particular.
        self.by_opponent: dict[int, list[Play]] = defaultdict(list)
        for play in plays:
            if play.result == "win":
                self.wins.append(play)
            has_usual_armies = play.army is play.opponent_army is _USUAL_ARMIES[play.ruleset]
            if play.lost or play.captured or not has_usual_armies:
                self.with_pieces.append(play)
            if play.opponent:
                self.by_opponent[play.opponent].append(play)

    @cached_property
    def tracked(self) -> list[Play]:
        return [play for play in self.with_pieces if play.strikes]


class Progress(NamedTuple):
    done: int
    goal: int
    opponent: int | None = None  # for a milestone that is earned against each person


class Finding(NamedTuple):
    earned_in: Sequence[Play | Trophy] = ()
    under_way: Sequence[Progress] = ()


Rule = Callable[[Career], Finding]
Test = Callable[[Play], bool]


def a_game(test: Test) -> Rule:
    return lambda career: _first(filter(test, career.plays))


def a_win(test: Test) -> Rule:
    return lambda career: _first(filter(test, career.wins))


def a_game_with_pieces(test: Test) -> Rule:
    return lambda career: _first(filter(test, career.with_pieces))


def a_win_with_pieces(test: Test) -> Rule:
    def rule(career: Career) -> Finding:
        wins = (play for play in career.with_pieces if play.result == "win")
        return _first(filter(test, wins))

    return rule


def a_tracked_game(test: Test) -> Rule:
    return lambda career: _first(filter(test, career.tracked))


def first_win(career: Career) -> Finding:
    return _first(career.wins)


def each_tournament_won(career: Career) -> Finding:
    """Nobody is said to be near it, as most players never enter one."""
    return Finding(earned_in=career.trophies)


def games_played(goal: int) -> Rule:
    def rule(career: Career) -> Finding:
        if len(career.plays) >= goal:
            return _earned(career.plays[goal - 1])
        return _under_way(len(career.plays), goal)

    return rule


def pieces_in_total(goal: int, amount: Callable[[Play], int]) -> Rule:
    def rule(career: Career) -> Finding:
        total = 0
        for play in career.with_pieces:
            total += amount(play)
            if total >= goal:
                return _earned(play)
        return _under_way(total, goal)

    return rule


def games_in_a_day(goal: int) -> Rule:
    def rule(career: Career) -> Finding:
        most = 0
        for day, plays in groupby(career.plays, attrgetter("date")):
            games = list(plays) if day else []
            if len(games) >= goal:
                return _earned(games[goal - 1])
            most = max(most, len(games))
        return _under_way(most, goal)

    return rule


def wins_in_a_row(goal: int) -> Rule:
    def rule(career: Career) -> Finding:
        run = 0
        for play in career.plays:
            run = run + 1 if play.result == "win" else 0
            if run == goal:
                return _earned(play)
        return _under_way(run, goal)

    return rule


def a_win_with_each_colour(career: Career) -> Finding:
    colours = set()
    for play in career.wins:
        if play.colour:
            colours.add(play.colour)
            if len(colours) == len(Colour):
                return _earned(play)
    return _under_way(len(colours), len(Colour))


def a_win_after_losing(losses: int) -> Rule:
    """That many in a row, to the same opponent."""

    def rule(career: Career) -> Finding:
        runs: dict[int, int] = defaultdict(int)
        for play in career.plays:
            if not play.opponent:
                continue
            if play.result == "win" and runs[play.opponent] >= losses:
                return _earned(play)
            runs[play.opponent] = runs[play.opponent] + 1 if play.result == "loss" else 0
        return _under_way(0, 1)

    return rule


def against_each(rule: Callable[[Sequence[Play]], Finding]) -> Rule:
    """`rule` is given the games against one opponent."""

    def for_all(career: Career) -> Finding:
        earned_in: list[Play | Trophy] = []
        under_way = []
        for opponent, plays in career.by_opponent.items():
            found = rule(plays)
            earned_in += found.earned_in
            under_way += [Progress(step.done, step.goal, opponent) for step in found.under_way]
        return Finding(earned_in, under_way)

    return for_all


def beats_them(plays: Sequence[Play]) -> Finding:
    return _first(play for play in plays if play.result == "win")


def takes_the_lead(plays: Sequence[Play]) -> Finding:
    """From behind. Someone who was never behind has no lead to take."""
    wins = 0
    losses = 0
    was_behind = False
    for play in plays:
        if play.result == "win":
            wins += 1
            if was_behind and wins > losses:
                return _earned(play)
        elif play.result == "loss":
            losses += 1
            if losses > wins:
                was_behind = True
    return _under_way(wins, losses + 1) if was_behind else Finding()


def _first(plays: Iterable[Play]) -> Finding:
    first = list(islice(plays, 1))
    return Finding(earned_in=first) if first else _under_way(0, 1)


def _earned(play: Play) -> Finding:
    return Finding(earned_in=[play])


def _under_way(done: int, goal: int) -> Finding:
    return Finding(under_way=[Progress(done, goal)])
