"""A whole log in order of play, with the ratings that follow from it."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from games.rules import RULESETS
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.ratings import FORECAST, POINTS, SHOWN, START, Ratings

SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
RATED = frozenset(key for key, ruleset in RULESETS.items() if ruleset.has_board)

# A row is a game's key, its columns, and then the columns of each side.
GAME_COLUMNS = Play._fields[1 : Play._fields.index("player")]
SIDE_COLUMNS = ("player", "result", "colour", "lost")
Row = tuple[Any, ...]
Means = tuple[float, float, float, float] | None
_DATE, _RULESET, _FIRST = 1, 2, Play._fields.index("player")
_WIN_CONDITION = Play._fields.index("win_condition")
_SECOND = _FIRST + len(SIDE_COLUMNS)


class History:
    """Its games and ratings never change once it is made, so threads can share it."""

    def __init__(self, rows: Sequence[Row], before: "History | None" = None) -> None:
        """The rows alone, or those of `before` and then these."""
        self.ratings: Ratings = before.ratings.copy() if before else Ratings(SHOWN)
        self.rows: list[Row] = [*before.rows, *rows] if before else list(rows)
        self._means: list[Means] = (before._means if before else []) + _rate(self.ratings, rows)
        self.last_key: int = max([before.last_key if before else 0, *(row[0] for row in rows)])
        # The player who was last asked about, the number of rows seen then, and their plays.
        self._latest: tuple[int, int, list[Play]] = before._latest if before else (0, 0, [])

    def with_added(self, rows: Sequence[Row]) -> "History":
        """With games that were entered later, though perhaps played earlier."""
        if not rows:
            return self
        if self.rows and _day(rows[0]) < _day(self.rows[-1]):
            return History(sorted([*self.rows, *rows], key=_day))
        return History(rows, self)

    @property
    def players(self) -> set[int]:
        return {player for row in self.rows for player in row[_FIRST :: len(SIDE_COLUMNS)]}

    def results(self) -> Iterator[tuple[date | None, int, str, int]]:
        """Each game of two: its date, a player, their result and their opponent."""
        return (
            (row[_DATE], row[_FIRST], row[_FIRST + 1], row[_SECOND])
            for row in self.rows
            if not row[_WIN_CONDITION]
        )

    def plays_of(self, player: int) -> Sequence[Play]:
        latest, seen, plays = self._latest
        if latest != player:
            seen, plays = 0, []
        plays = plays + _plays(player, self.rows[seen:], self._means[seen:])
        self._latest = (player, len(self.rows), plays)
        return plays

    def forecast(self, player: int, opponent: int) -> float | None:
        """The player's expected score in their next board game, if both have played one."""
        ratings = Ratings(FORECAST)
        _rate(ratings, self.rows)
        if ratings.rating(player) and ratings.rating(opponent):
            return ratings.forecast(player, opponent, None)
        return None


def _day(row: Row) -> date:
    return row[_DATE] or date.min


def _rate(ratings: Ratings, rows: Sequence[Row]) -> list[Means]:
    return [
        ratings.play(row[_FIRST], row[_SECOND], SCORES[row[_FIRST + 1]], row[_DATE])
        if row[_RULESET] in RATED
        else None
        for row in rows
    ]


def _plays(player: int, rows: Sequence[Row], all_means: Sequence[Means]) -> list[Play]:
    plays = []
    for row, means in zip(rows, all_means, strict=True):
        if row[_WIN_CONDITION]:
            plays += _party_play(player, row)
            continue
        if row[_FIRST] == player:
            seat, seen = 0, (*row[: _SECOND + 1], row[-1])
        elif row[_SECOND] == player:
            seat, seen = 1, (*row[:_FIRST], *row[_SECOND:], row[_FIRST], row[_SECOND - 1])
        else:
            continue
        if means:
            before = round(POINTS * means[seat])
            opponent, after = round(POINTS * means[1 - seat]), round(POINTS * means[2 + seat])
            plays.append(
                Play._make((*seen, seat, START + before, START + opponent, after - before, ()))
            )
        else:
            plays.append(Play._make((*seen, seat, None, None, None, ())))
    return plays


def _party_play(player: int, row: Row) -> list[Play]:
    width = len(SIDE_COLUMNS)
    sides = [row[start : start + width] for start in range(_FIRST, len(row), width)]
    party = [(side[0], side[1]) for side in sides if side[0] != player]
    seen = [(*row[:_FIRST], *side, None, None) for side in sides if side[0] == player]
    return [Play(*fields)._replace(party=party) for fields in seen]
