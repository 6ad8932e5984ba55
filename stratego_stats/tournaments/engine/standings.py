"""An event's table, by the formula of Stratego's published ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from games.rules import Result
from stratego_stats.tournaments.engine.history import History, System


class Term(NamedTuple):
    """What one round adds to a player's Buchholz."""

    round: int
    opponent: int | None  # None stands in for a bye or a missed round
    points: float


@dataclass(frozen=True)
class Standing:
    player: int
    score: float
    terms: tuple[Term, ...]
    rank: int = 1  # shared by those whom nothing separates
    # Wins less losses against those with the same score, median and Buchholz. None without any.
    between: int | None = None

    @property
    def buchholz(self) -> float:
        return sum(term.points for term in self.terms)

    @property
    def median(self) -> float:
        return sum(sorted(term.points for term in self.terms)[1:-1])

    @property
    def figures(self) -> tuple[float, float, float]:
        """In the order in which they decide."""
        return (self.score, self.median, self.buchholz)


def standings(history: History, players: Sequence[int]) -> list[Standing]:
    """Best first. Those who share a rank stay in the order of `players`."""
    worth = {player: _worth_as_opponent(history, player) for player in players}
    rows = [
        Standing(player, score_of(history, player), _terms(history, player, worth))
        for player in players
    ]
    rows.sort(key=lambda row: row.figures, reverse=True)
    table: list[Standing] = []
    for _figures, level in groupby(rows, key=lambda row: row.figures):
        table += _by_games_between(history, list(level), first_rank=len(table) + 1)
    return table


def score_of(history: History, player: int) -> float:
    score = _points_from_games(history, player)
    if history.system is System.SWISS:
        byes = history.times_met(player, None)
        score += byes * history.points.win + _missed(history, player) * history.points.loss
    return score


def _points_from_games(history: History, player: int) -> float:
    return sum(history.points.of(turn.result) for turn in history.turns_of(player) if turn.result)


def _missed(history: History, player: int) -> int:
    return history.rounds - len(history.turns_of(player))


def _worth_as_opponent(history: History, player: int) -> float:
    worth = _points_from_games(history, player)
    if history.system is System.SWISS:
        worth += (history.rounds - history.games_of(player)) * history.points.halfway
    return worth


def _terms(history: History, player: int, worth: dict[int, float]) -> tuple[Term, ...]:
    """A game that is still being played has none yet."""
    games = {turn.round: turn for turn in history.turns_of(player) if turn.opponent is not None}
    terms = []
    for number in range(1, history.rounds + 1):
        game = games.get(number)
        if game and game.opponent is not None and game.result:
            terms.append(Term(number, game.opponent, worth[game.opponent]))
        elif game is None and history.system is System.SWISS:
            terms.append(Term(number, None, history.rounds * history.points.halfway))
    return tuple(terms)


def _by_games_between(history: History, level: list[Standing], first_rank: int) -> list[Standing]:
    if len(level) == 1:
        return [replace(level[0], rank=first_rank)]
    tied = {row.player for row in level}
    balances = {}
    for player in tied:
        results = [turn.result for turn in history.turns_of(player) if turn.opponent in tied]
        balances[player] = results.count(Result.WIN) - results.count(Result.LOSS)
    ranked = []
    for row in sorted(level, key=lambda row: balances[row.player], reverse=True):
        balance = balances[row.player]
        ahead = sum(other > balance for other in balances.values())
        ranked.append(replace(row, rank=first_rank + ahead, between=balance))
    return ranked
