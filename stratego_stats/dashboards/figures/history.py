"""A whole log in order of play, with the ratings that follow from it."""

import datetime
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from stratego_stats.dashboards.figures.forecast import Model, forecast_next
from stratego_stats.dashboards.figures.plays import Play, play_of
from stratego_stats.dashboards.figures.rating_run import RatingRun
from stratego_stats.dashboards.figures.ratings import POINTS, START, Ratings
from stratego_stats.dashboards.figures.rows import GameRow, order_of_play
from stratego_stats.dashboards.figures.tally import NO_GAMES, Tally, tally_of_counts

MOST_PLAYERS_KEPT = 8  # whose plays are kept: a game's page needs those of all its players


_EVEN = "even"  # the key of a history's part without handicaps; the other keys are rulesets


class _Part(NamedTuple):
    of_rows: Sequence[GameRow]  # the rows that it was picked from
    history: "History"


class _Plays(NamedTuple):
    """A run of games as one player saw it."""

    player: int
    run: RatingRun
    by_row: list[Play | None]  # None for a game that they did not play in
    plays: list[Play]


class History:
    """Its games never change once it is made, so threads can share it.

    Ratings and plays are worked out when they are first asked for, and only as far as they differ
    from those of the history that this one came from.
    """

    def __init__(self, rows: Sequence[GameRow]) -> None:
        """The rows are in order of play."""
        self.rows = rows
        self._last_run: RatingRun | None = None
        self._last_plays: Mapping[int, _Plays] = {}  # by player, the oldest first
        self._last_parts: Mapping[str, _Part] = {}
        self._forecasts: dict[tuple[type[Model], int, int], float] = {}

    def with_changes(self, changed: Container[int], fresh: Iterable[GameRow]) -> "History":
        """The history after those games changed. `fresh` has the ones of them that count now."""
        rows = [row for row in self.rows if row.game not in changed]
        for row in fresh:
            insort(rows, row, key=order_of_play)
        return self._followed_by(rows)

    def of_ruleset(self, ruleset: str) -> "History":
        """As if no other game had been played."""
        return self._part(ruleset, lambda: [row for row in self.rows if row.ruleset == ruleset])

    def without_handicaps(self) -> "History":
        """As if the games at a handicap had not been played."""
        return self._part(_EVEN, lambda: [row for row in self.rows if not row.is_at_a_handicap])

    @property
    def ratings(self) -> Ratings:
        return self._run().ratings

    @property
    def games_to_rate_again(self) -> int:
        """Because of changes since the ratings were last asked for. Asking does not rate them."""
        return self._last_run.games_behind(self.rows) if self._last_run else 0

    def points_after(self, play: Play) -> int | None:
        """The player's rating after that game, which has to be one of this history's."""
        position = bisect_left(self.rows, order_of_play(play), key=order_of_play)
        means = self._run().means[position]
        if means is None:
            return None
        _, _, first, second = means
        return START + round(POINTS * (second if play.seat else first))

    def plays_of(self, player: int) -> Sequence[Play]:
        run = self._run()
        last = self._last_plays.get(player)
        if last and last.run is run:
            return last.plays
        by_row = _still_true(last, run) if last else []
        done = len(by_row)
        for row, means in zip(run.rows[done:], run.means[done:], strict=True):
            by_row.append(play_of(player, row, means))
        plays = [play for play in by_row if play is not None]
        others = [kept for kept in self._last_plays.values() if kept.player != player]
        latest = [*others, _Plays(player, run, by_row, plays)][-MOST_PLAYERS_KEPT:]
        self._last_plays = {kept.player: kept for kept in latest}
        return plays

    def forecast(self, model: type[Model], player: int, opponent: int) -> float:
        """The player's expected score in their next board game. It takes a pass over all games."""
        key = (model, player, opponent)
        if key not in self._forecasts:
            self._forecasts[key] = forecast_next(self.rows, self.ratings, model(), player, opponent)
        return self._forecasts[key]

    def games_of_two(self) -> Iterator[GameRow]:
        return (row for row in self.rows if not row.win_condition)

    def games_of_two_between(self, first: datetime.date, last: datetime.date) -> Iterator[GameRow]:
        return (row for row in self.games_of_two() if row.date and first <= row.date <= last)

    def _followed_by(self, rows: Sequence[GameRow]) -> "History":
        history = History(rows)
        history._last_run = self._last_run
        history._last_plays = self._last_plays
        history._last_parts = self._last_parts
        return history

    def _part(self, key: str, pick: Callable[[], Sequence[GameRow]]) -> "History":
        """Some of the games as a history of their own, which goes on from that same part's last."""
        last = self._last_parts.get(key)
        if last and last.of_rows is self.rows:
            return last.history
        history = last.history._followed_by(pick()) if last else History(pick())
        self._last_parts = {**self._last_parts, key: _Part(self.rows, history)}
        return history

    def _run(self) -> RatingRun:
        run = self._last_run
        if run is None or run.rows is not self.rows:
            run = RatingRun(self.rows, earlier=run)
            self._last_run = run
        return run


def tallies_by_player(rows: Iterable[GameRow]) -> dict[int, Tally]:
    counts: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for row in rows:
        for side in row.sides:
            counts[side.player][side.result] += 1
    return {player: tally_of_counts(results) for player, results in counts.items()}


def tallies_against(player: int, games_of_two: Iterable[GameRow]) -> dict[int, Tally]:
    """The player's record against each of their opponents."""
    counts: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for row in games_of_two:
        first, second = row.sides
        if first.player == player:
            counts[second.player][first.result] += 1
        elif second.player == player:
            counts[first.player][second.result] += 1
    return {opponent: tally_of_counts(results) for opponent, results in counts.items()}


class HeadToHeads:
    """The games between each two players, from one pass over games of two."""

    def __init__(self, games_of_two: Iterable[GameRow]) -> None:
        self._by_seats: dict[tuple[int, int], list[GameRow]] = defaultdict(list)
        for row in games_of_two:
            first, second = row.sides
            self._by_seats[first.player, second.player].append(row)

    def games(self, one: int, other: int) -> list[GameRow]:
        """In no particular order."""
        return self._by_seats[one, other] + self._by_seats[other, one]

    def tally(self, player: int, opponent: int) -> Tally:
        return tallies_against(player, self.games(player, opponent)).get(opponent, NO_GAMES)


def _still_true(last: _Plays, run: RatingRun) -> list[Play | None]:
    """The plays up to the first game that was rated again, with any edited ones made anew."""
    kept = []
    for play, old_row, old_means, row, means in zip(
        last.by_row, last.run.rows, last.run.means, run.rows, run.means, strict=False
    ):
        if means is not old_means:
            break
        kept.append(play if row is old_row else play_of(last.player, row, means))
    return kept
