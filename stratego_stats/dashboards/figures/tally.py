from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from stratego_stats.dashboards.figures.plays import Play


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float:
        return self.points / self.games

    def of(self, result: str) -> int:
        return {"win": self.wins, "draw": self.draws, "loss": self.losses}[result]


NO_GAMES = Tally(0, 0, 0)


class Streak(NamedTuple):
    """A run of equal results. `first` and `last` count the games from 1."""

    result: str
    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1


def tally(plays: Iterable[Play]) -> Tally:
    wins = draws = losses = 0
    for play in plays:
        if play.result == "win":
            wins += 1
        elif play.result == "loss":
            losses += 1
        else:
            draws += 1
    return Tally(wins, draws, losses)


def tally_of_counts(games: Mapping[str, int]) -> Tally:
    """From the number of games with each result."""
    return Tally(games.get("win", 0), games.get("draw", 0), games.get("loss", 0))


def current_streak(plays: Sequence[Play]) -> Streak:
    result = plays[-1].result
    run = list(takewhile(lambda play: play.result == result, reversed(plays)))
    return Streak(result, first=len(plays) - len(run) + 1, last=len(plays))


def best_streak(plays: Sequence[Play]) -> Streak | None:
    """The longest run of wins; of two as long, the later."""
    length = best_length = best_last = 0
    for number, play in enumerate(plays, 1):
        length = length + 1 if play.result == "win" else 0
        if length >= best_length:
            best_length = length
            best_last = number
    if not best_length:
        return None
    return Streak("win", first=best_last - best_length + 1, last=best_last)
