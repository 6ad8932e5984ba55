"""The ratings through a log's games, worked out again only from the first game that changed."""

from collections.abc import Sequence
from typing import NamedTuple

from stratego_stats.dashboards.figures.ratings import SHOWN, Ratings
from stratego_stats.dashboards.figures.rows import RATED_RULESETS, GameRow

SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
# A checkpoint copies every player's rating, so a large club has them further apart.
FEWEST_GAMES_A_CHECKPOINT = 250
GAMES_A_PLAYER_A_CHECKPOINT = 10

# What `Ratings.play` returns for a game, or None for one that is not rated.
Means = tuple[float, float, float, float] | None


class Checkpoint(NamedTuple):
    games: int
    ratings: Ratings  # after that many games


class RatingRun:
    """It never changes once it is made."""

    def __init__(self, rows: Sequence[GameRow], earlier: "RatingRun | None" = None) -> None:
        """`earlier` is the run through the same log before it was last changed."""
        self.rows = rows
        self.means: list[Means] = []  # for each row
        self._checkpoints = [Checkpoint(0, Ratings(SHOWN))]
        start = self._checkpoints[0]
        if earlier:
            unchanged = _rated_alike(earlier.rows, rows)
            self._checkpoints = [kept for kept in earlier._checkpoints if kept.games <= unchanged]
            start = self._checkpoints[-1]
            if unchanged == len(earlier.rows):
                start = Checkpoint(unchanged, earlier.ratings)
            self.means = earlier.means[: start.games]
        self.ratings: Ratings = start.ratings.copy()
        self._rate_the_rest()

    def games_behind(self, rows: Sequence[GameRow]) -> int:
        """How many of those rows, the same log's after a change, this run does not hold for."""
        return len(rows) - _rated_alike(self.rows, rows)

    def _rate_the_rest(self) -> None:
        while len(self.means) < len(self.rows):
            spacing = max(
                FEWEST_GAMES_A_CHECKPOINT, GAMES_A_PLAYER_A_CHECKPOINT * self.ratings.player_count
            )
            done = len(self.means)
            next_checkpoint = max(self._checkpoints[-1].games + spacing, done)
            self.means += rate(self.ratings, self.rows[done:next_checkpoint])
            if len(self.means) == next_checkpoint:
                self._checkpoints.append(Checkpoint(next_checkpoint, self.ratings.copy()))


def rate(ratings: Ratings, rows: Sequence[GameRow]) -> list[Means]:
    means: list[Means] = []
    for row in rows:
        if row.ruleset in RATED_RULESETS:
            first, second = row.sides
            means.append(ratings.play(first.player, second.player, SCORES[first.result], row.date))
        else:
            means.append(None)
    return means


def _rated_alike(old_rows: Sequence[GameRow], new_rows: Sequence[GameRow]) -> int:
    """How many games from the start do the same to the ratings in both."""
    for position, (old, new) in enumerate(zip(old_rows, new_rows, strict=False)):
        if old is not new and _what_is_rated(old) != _what_is_rated(new):
            return position
    return min(len(old_rows), len(new_rows))


def _what_is_rated(row: GameRow) -> object:
    return row.date, row.ruleset, [(side.player, side.result) for side in row.sides]
