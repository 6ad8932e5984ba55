"""The findings that pass the guard against luck, in words."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext as _

from players.counts import Count
from stratego_stats.dashboards.insights.findings.circumstances import (
    Comparison,
    comparisons,
)
from stratego_stats.dashboards.insights.findings.counting import (
    HabitCount,
    comparable,
    count_habits,
)
from stratego_stats.dashboards.insights.findings.habits import Habit
from stratego_stats.dashboards.selection import Selection

FEWEST_GAMES = 6  # in which a habit could have shown
GAMES_TO_TELL = 20  # with fewer, the page says that it is early days
SMALLEST_GAP = 0.15
# The chances that luck alone yields any finding of each kind. Together they stay below 1 in 20.
FALSE_HABITS = 0.02
FALSE_CIRCUMSTANCES = 0.01
MOST_HABITS = 3
MOST_CIRCUMSTANCES = 2

_Tried = TypeVar("_Tried", HabitCount, Comparison)


@dataclass(frozen=True)
class Finding:
    sentence: str
    url: str
    habit: Habit | None = None  # None for a circumstance


@dataclass(frozen=True)
class HabitRow:
    habit: Habit
    count: int
    games: int
    usual: int
    url: str


@dataclass(frozen=True)
class Report:
    found: list[Finding]
    rows: list[HabitRow]  # every habit that could be counted, unusual or not
    games_compared: int
    has_tracked_games: bool

    @property
    def is_early(self) -> bool:
        return self.games_compared < GAMES_TO_TELL


def findings(selection: Selection) -> Report:
    compared = comparable(selection.plays)
    counts = [count for count in count_habits(compared).values() if count.games >= FEWEST_GAMES]
    habits = _beyond_luck(counts, FALSE_HABITS, lambda c: c.habit.subject)
    tried = comparisons(selection.plays, selection.archived)
    circumstances = _beyond_luck(tried, FALSE_CIRCUMSTANCES, lambda c: c.dimension.key)
    return Report(
        found=[
            *(_of_habit(selection, count) for count in habits[:MOST_HABITS]),
            *(_of_circumstance(selection, each) for each in circumstances[:MOST_CIRCUMSTANCES]),
        ],
        rows=[_row(selection, count) for count in counts],
        games_compared=len(compared),
        has_tracked_games=any(play.strikes for play in compared),
    )


def _beyond_luck(
    tried: Sequence[_Tried], false_alarms: float, subject: Callable[[_Tried], Hashable]
) -> list[_Tried]:
    """The strongest first, and one a subject."""
    # Bonferroni's correction: the more comparisons are tried, the rarer one must be.
    rare = [c for c in tried if c.gap >= SMALLEST_GAP and c.chance * len(tried) <= false_alarms]
    strongest: dict[Hashable, _Tried] = {}
    for each in sorted(rare, key=lambda c: c.chance):
        strongest.setdefault(subject(each), each)
    return list(strongest.values())


def _row(selection: Selection, count: HabitCount) -> HabitRow:
    url = selection.links.to("figure_games", habit=count.habit.key)
    return HabitRow(count.habit, len(count.shown_in), count.games, round(count.usual), url)


def _of_habit(selection: Selection, count: HabitCount) -> Finding:
    habit = count.habit
    row = _row(selection, count)
    sentence = habit.of_you if selection.player == selection.reader else habit.of_another
    values = {
        "name": selection.name,
        "games": habit.scope.words % {"count": row.count, "total": row.games},
        "usual": _("%(count)s of %(total)s") % {"count": row.usual, "total": row.games},
    }
    return Finding(sentence % values, row.url, habit)


def _of_circumstance(selection: Selection, comparison: Comparison) -> Finding:
    dimension = comparison.dimension
    if selection.player == selection.reader:
        result = _("You won %(wins)s of %(games)s games %(which)s.")
    else:
        result = _("%(name)s won %(wins)s of %(games)s games %(which)s.")
    if dimension.key == "opponent":
        yardstick = _("Going by the ratings, that would be about %(expected)s.")
    else:
        yardstick = _(
            "Going by all games against those opponents, that would be about %(expected)s."
        )
    values = {
        "name": selection.name,
        "which": dimension.which(comparison.group, selection.names),
        "wins": Count(comparison.wins),
        "games": Count(comparison.games),
        "expected": Count(round(comparison.expected)),
    }
    url = selection.links.to("figure_games", by=dimension.key, group=str(comparison.group))
    return Finding(f"{result % values} {yardstick % values}", url)
