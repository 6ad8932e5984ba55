"""A player's habits, counted beside what is usual in such games."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from games.rules import RULESETS, Result
from games.rules.chance import VOIDED_BY
from stratego_stats.dashboards.figures.chance import chance_of_at_least
from stratego_stats.dashboards.figures.material import ending_shown
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.insights.findings.facts import Facts
from stratego_stats.dashboards.insights.findings.habits import HABITS, Habit
from stratego_stats.dashboards.insights.findings.usual import (
    ENDINGS_KNOWN,
    RULESETS_KNOWN,
    usual_rates,
)

LATEST_GAMES = 500  # a habit that was dropped long ago is no news
RATING_STEP = 50  # points; a gap is rounded to it, so that a small change in rating costs no work


@dataclass
class HabitCount:
    habit: Habit
    shown_in: list[Play] = field(default_factory=list)
    usual_rates: list[float] = field(default_factory=list)  # one for each game that counts

    @property
    def games(self) -> int:
        return len(self.usual_rates)

    @property
    def usual(self) -> float:
        return sum(self.usual_rates)

    @property
    def gap(self) -> float:
        return (len(self.shown_in) - self.usual) / self.games

    @functools.cached_property
    def chance(self) -> float:
        return chance_of_at_least(len(self.shown_in), self.usual_rates)


def comparable(plays: Sequence[Play]) -> list[Play]:
    """The latest games that have their like in the reference, in order of play."""
    return list(islice(filter(_is_comparable, reversed(plays)), LATEST_GAMES))[::-1]


def count_habits(plays: Sequence[Play]) -> dict[str, HabitCount]:
    counts = {key: HabitCount(habit) for key, habit in HABITS.items()}
    for play in comparable(plays):
        lead = RATING_STEP * round((play.lead or 0) / RATING_STEP)
        for key, is_shown, rate in _habits_in(facts_of(play), play.house_rules, lead):
            counts[key].usual_rates.append(rate)
            if is_shown:
                counts[key].shown_in.append(play)
    return counts


def facts_of(play: Play) -> Facts:
    lost = play.lost or b""
    captured = play.captured or b""
    ending = ending_shown(play)
    return Facts(play.ruleset, play.result, ending, lost, captured, play.strikes, play.seat)


def _is_comparable(play: Play) -> bool:
    if play.lost is None or play.captured is None or play.ruleset not in RULESETS_KNOWN:
        return False
    army = RULESETS[play.ruleset].army
    return (
        play.result != Result.DRAW
        and play.ending in ENDINGS_KNOWN
        and play.army is army
        and play.opponent_army is army
        and not any(rule in VOIDED_BY for rule in play.house_rules.split())
    )


@functools.lru_cache(4 * LATEST_GAMES)
def _habits_in(game: Facts, house_rules: str, lead: int) -> list[tuple[str, bool, float]]:
    """For each habit that the game counts for: its key, whether it shows, and its usual rate."""
    rules = house_rules.split()
    rates = usual_rates(game, lead)
    return [
        (key, is_shown, rates[key])
        for key, habit in HABITS.items()
        if habit.voided_by not in rules and (is_shown := habit.shows_in(game)) is not None
    ]
