"""Each player's strength as a mean and a variance in log-odds, updated game by game.

One filter runs with two tunings. `SHOWN` moves a rating by results alone, so that a family can
follow it. `FORECAST` also knows how newcomers fare, and a club's forecast builds on it.
"""

import datetime
import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

START = 1500
POINTS = 400 / math.log(10)  # Elo's scale: 400 points are odds of ten to one
PROVISIONAL_ABOVE = 110  # points of standard deviation
_PI_EIGHTHS = math.pi / 8  # matches the logistic curve to the normal one
# The filter treats two ratings as independent. For two who play only each other that keeps both
# too uncertain, and their latest games would decide all. So a rematch tells at least this much.
_REMATCH_INFORMATION = 0.4


@dataclass(frozen=True, slots=True)
class Tuning:
    first_variance: float
    variance_a_year: float
    variance_a_game: float = 0
    # A player's n-th game adds learning / (n + learning_games).
    learning: float = 0
    learning_games: float = 1
    # Beginners come back better: a year away adds growth * growth_games / (n + growth_games).
    growth: float = 0
    growth_games: float = 1
    # People tend to be paired with their like, which tells something before the game is played.
    debut_share: float = 0
    first_meeting_pull: float = 0
    confidence: float = 1


SHOWN = Tuning(first_variance=2, variance_a_year=0.4, variance_a_game=0.001)
FORECAST = Tuning(
    first_variance=4.5,
    variance_a_year=0.161,
    learning=2.0,
    learning_games=21.7,
    growth=2.94,
    growth_games=2.18,
    debut_share=0.161,
    first_meeting_pull=0.0171,
    confidence=0.97,
)


class Rating(NamedTuple):
    points: int
    deviation: int

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE


@dataclass(slots=True)
class _Belief:
    mean: float
    variance: float
    games: int = 0
    day: datetime.date | None = None
    met: dict[Hashable, int] = field(default_factory=dict)

    def copy(self) -> "_Belief":
        return _Belief(self.mean, self.variance, self.games, self.day, self.met.copy())


class Ratings:
    """Feed it games in order of play. A game without a date lets no time pass."""

    def __init__(self, tuning: Tuning) -> None:
        self._tuning = tuning
        self._beliefs: dict[Hashable, _Belief] = {}

    def copy(self) -> "Ratings":
        twin = Ratings(self._tuning)
        twin._beliefs = {player: belief.copy() for player, belief in self._beliefs.items()}
        return twin

    @property
    def player_count(self) -> int:
        return len(self._beliefs)

    def rating(self, player: Hashable) -> Rating | None:
        if player not in self._beliefs:
            return None
        belief = self._beliefs[player]
        return Rating(round(START + POINTS * belief.mean), round(POINTS * belief.variance**0.5))

    def forecast(self, first: Hashable, second: Hashable, day: datetime.date | None) -> float:
        """The first player's expected score."""
        a = self._on(day, first, second)
        b = self._on(day, second, first)
        lead = (a.mean - b.mean) / math.sqrt(1 + _PI_EIGHTHS * (a.variance + b.variance))
        return 1 / (1 + math.exp(-self._tuning.confidence * lead))

    def play(
        self, first: Hashable, second: Hashable, score: float, day: datetime.date | None
    ) -> tuple[float, float, float, float]:
        """Learn the first player's score. Returns both means before the game, then after it."""
        tuning = self._tuning
        beliefs = self._beliefs
        a = beliefs.get(first)
        b = beliefs.get(second)
        if a is None or b is None:
            a = self._on(day, first, second)
            b = self._on(day, second, first)
            beliefs[first] = a
            beliefs[second] = b
        elif day is not None:
            if a.day != day:
                self._age(a, day, second)
            if b.day != day:
                self._age(b, day, first)
        mean_a = a.mean
        mean_b = b.mean
        variance = a.variance + b.variance

        # After an edit this may run for every game of a log, so it avoids calls such as max().
        slope = 1.0 / math.sqrt(1.0 + _PI_EIGHTHS * variance)
        expected = 1.0 / (1.0 + math.exp(slope * (mean_b - mean_a)))
        information = expected * (1.0 - expected) * slope * slope
        damping = 1.0 / (1.0 + information * variance)
        step = (score - expected) * slope * damping
        meetings = a.met.get(second, 0)
        a.met[second] = b.met[first] = meetings + 1
        if meetings:
            fewest_games = a.games if a.games < b.games else b.games
            least = _REMATCH_INFORMATION * (meetings / fewest_games)
            if information < least:
                information = least
        else:
            step -= tuning.first_meeting_pull * (mean_a - mean_b)
        narrowing = information / (1.0 + information * variance)

        a.mean += a.variance * step
        b.mean -= b.variance * step
        a.variance += tuning.variance_a_game - a.variance * a.variance * narrowing
        b.variance += tuning.variance_a_game - b.variance * b.variance * narrowing
        if tuning.learning:
            a.mean += tuning.learning / (a.games + tuning.learning_games)
            b.mean += tuning.learning / (b.games + tuning.learning_games)
        a.games += 1
        b.games += 1
        return mean_a, mean_b, a.mean, b.mean

    def _on(self, day: datetime.date | None, player: Hashable, opponent: Hashable) -> _Belief:
        """What is believed of the player on that day, leaving what is kept as it is."""
        tuning = self._tuning
        known = self._beliefs.get(player)
        if known is None:
            other = self._beliefs.get(opponent)
            mean = tuning.debut_share * other.mean if other else 0.0
            return _Belief(mean, tuning.first_variance, day=day)
        if day is None or day == known.day:
            return known
        later = _Belief(known.mean, known.variance, known.games, known.day, known.met)
        self._age(later, day, opponent)
        return later

    def _age(self, belief: _Belief, day: datetime.date, opponent: Hashable) -> None:
        """Let the time up to that day pass."""
        tuning = self._tuning
        if belief.day and day <= belief.day:
            return
        days = (day - belief.day).days if belief.day else 0
        # About the years that passed; a very long break counts as two.
        years = -2 * math.expm1(-days / 730)
        drift = years * tuning.variance_a_year
        if meetings := belief.met.get(opponent):
            # Two who play mostly each other age together, which says little about the gap.
            drift *= (1 - meetings / min(belief.games, self._beliefs[opponent].games)) ** 2
        youth = tuning.growth_games / (belief.games + tuning.growth_games)
        belief.mean += years * tuning.growth * youth
        belief.variance = min(belief.variance + drift, tuning.first_variance)
        belief.day = day
