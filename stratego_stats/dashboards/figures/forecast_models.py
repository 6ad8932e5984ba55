"""How far one player leads another, in log-odds, in the two kinds of log that there are.

In a club many people play each other, so a game says something about everyone. In an own log the
others have played only its owner, so the record between the two says most. A family is like that.
fitting/forecast.py fits the weights.
"""

import datetime
import math
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from stratego_stats.dashboards.figures.ratings import FORECAST, Ratings

# What a game still weighs after one more: a pair's record is mostly of their last 20 games, and a
# player's record against everyone of their last 100.
PAIR_MEMORY = 0.95
PLAYER_MEMORY = 0.99


@dataclass(frozen=True, slots=True)
class OwnWeights:
    # A record is smoothed by starting it with this many even games.
    even_pair_games: float
    even_other_games: float
    # In a rematch.
    record: float
    against_others: float
    regular: float  # an opponent who keeps coming back is stronger than the usual one
    good_day: float  # at an event winners meet winners, so whom you met on a good day is strong
    # In a first meeting.
    against_strangers: float
    stranger: float  # a new face is more often a beginner
    # Once both have played this many games against others, their ratings count for half.
    games_for_ratings: float


@dataclass(frozen=True, slots=True)
class ClubWeights:
    """In a rematch. A first meeting has the strengths alone."""

    strengths: float
    record: float


OWN_WEIGHTS = OwnWeights(
    even_pair_games=3,
    even_other_games=16.6,
    record=1.1,
    against_others=1.58,
    regular=0.126,
    good_day=4.22,
    against_strangers=1.26,
    stranger=0.432,
    games_for_ratings=2.61,
)
CLUB_WEIGHTS = ClubWeights(strengths=0.93, record=0.124)


@dataclass(slots=True)
class _Record:
    """Points and games, either of which may be fractions as old games fade."""

    points: float = 0
    games: float = 0

    def add(self, score: float, memory: float = 1) -> None:
        self.points = self.points * memory + score
        self.games = self.games * memory + 1

    def log_odds(self, even_games: float) -> float:
        half = even_games / 2
        return math.log((self.points + half) / (self.games - self.points + half))


@dataclass(slots=True)
class _Rivalry:
    """A player's games against one opponent."""

    record: _Record = field(default_factory=_Record)
    # How much better than usual the player's day had been going whenever the two met.
    good_days: float = 0
    # These games' part of the player's whole record, as it stood after `last_game` games.
    part: _Record = field(default_factory=_Record)
    last_game: int = 0


class _Career:
    """One player's games."""

    def __init__(self) -> None:
        self.rivalries: dict[Hashable, _Rivalry] = defaultdict(_Rivalry)
        self.first_meetings = _Record()
        self._record = _Record()
        self._games = 0
        self._day: datetime.date | None = None
        self._day_record = _Record()
        self._day_by_opponent: dict[Hashable, _Record] = defaultdict(_Record)

    def against_others(self, opponent: Hashable) -> _Record:
        rivalry = self.rivalries[opponent]
        faded = PLAYER_MEMORY ** (self._games - rivalry.last_game)
        return _Record(
            self._record.points - faded * rivalry.part.points,
            self._record.games - faded * rivalry.part.games,
        )

    def play(self, opponent: Hashable, score: float, day: datetime.date | None) -> None:
        rivalry = self.rivalries[opponent]
        if not rivalry.record.games:
            self.first_meetings.add(score, PLAYER_MEMORY)
        if day is None or day != self._day:
            self._day = day
            self._day_record = _Record()
            self._day_by_opponent.clear()
        rivalry.good_days = rivalry.good_days * PAIR_MEMORY + self._day_so_far(opponent)
        rivalry.record.add(score, PAIR_MEMORY)
        self._games += 1
        rivalry.part.add(score, PLAYER_MEMORY ** (self._games - rivalry.last_game))
        rivalry.last_game = self._games
        self._record.add(score, PLAYER_MEMORY)
        self._day_record.add(score)
        self._day_by_opponent[opponent].add(score)

    def _day_so_far(self, opponent: Hashable) -> float:
        """How far the day's rate of scoring against other people is above the usual one."""
        between_them = self._day_by_opponent[opponent]
        games = self._day_record.games - between_them.games
        if not games:
            return 0
        points = self._day_record.points - between_them.points
        others = self.against_others(opponent)
        # Both rates are smoothed with two more games, so that one result says little.
        usual = (others.points + 1) / (others.games + 2)
        return (points - usual * games) / (games + 2)


class OwnModel:
    """For an own log or a family's. It treats everyone alike, and need not know the owner."""

    def __init__(self, weights: OwnWeights = OWN_WEIGHTS) -> None:
        self._weights = weights
        self._careers: dict[Hashable, _Career] = defaultdict(_Career)

    def play(
        self, first: Hashable, second: Hashable, score: float, day: datetime.date | None
    ) -> None:
        self._careers[first].play(second, score, day)
        self._careers[second].play(first, 1 - score, day)

    def lead(self, first: Hashable, second: Hashable, by_ratings: float) -> float:
        by_records = self._claim(first, second) - self._claim(second, first)
        # Ratings add to the records only where both have played other people too.
        games = min(
            self._careers[first].against_others(second).games,
            self._careers[second].against_others(first).games,
        )
        share = games / (games + self._weights.games_for_ratings)
        return share * by_ratings + (1 - share) * by_records

    def _claim(self, player: Hashable, opponent: Hashable) -> float:
        """What speaks for the player. The lead is one's claim less the other's."""
        weights = self._weights
        career = self._careers[player]
        rivalry = career.rivalries[opponent]
        others = career.against_others(opponent)
        # From 0 for someone who is known by this opponent alone, to 1 for the log's owner.
        at_home = others.games / (others.games + weights.even_other_games)
        if not rivalry.record.games:
            against_strangers = career.first_meetings.log_odds(weights.even_other_games)
            return weights.against_strangers * against_strangers + weights.stranger * at_home

        smoothed_games = rivalry.record.games + weights.even_pair_games
        still_unknown = weights.even_pair_games / smoothed_games
        return (
            # Half, since the opponent's claim has the same record the other way round.
            weights.record * rivalry.record.log_odds(weights.even_pair_games) / 2
            + weights.against_others * others.log_odds(weights.even_other_games) * still_unknown
            - weights.regular * at_home
            - weights.good_day * rivalry.good_days / smoothed_games
        )


class ClubModel:
    """The rating filter with what tournaments teach about newcomers, and the pair's record."""

    _EVEN_GAMES = 2.5  # that a record starts with

    def __init__(self, weights: ClubWeights = CLUB_WEIGHTS) -> None:
        self._weights = weights
        self._strengths = Ratings(FORECAST)
        self._records: dict[tuple[Hashable, Hashable], _Record] = defaultdict(_Record)

    def play(
        self, first: Hashable, second: Hashable, score: float, day: datetime.date | None
    ) -> None:
        self._strengths.play(first, second, score, day)
        self._records[first, second].add(score, PAIR_MEMORY)
        self._records[second, first].add(1 - score, PAIR_MEMORY)

    def lead(self, first: Hashable, second: Hashable, by_ratings: float) -> float:
        by_strengths = log_odds(self._strengths.forecast(first, second, None))
        record = self._records[first, second]
        if not record.games:
            return by_strengths
        by_record = record.log_odds(self._EVEN_GAMES)
        return self._weights.strengths * by_strengths + self._weights.record * by_record


def log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))
