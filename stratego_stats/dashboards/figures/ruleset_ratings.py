"""A rating for each ruleset, from its games alone, in a log that plays more than one."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.figures.rows import RATED_RULESETS

FEWEST_GAMES = 10  # of a ruleset, in the whole log
MOST_RATED_AGAIN_AT_ONCE = 1000  # games; a page does not wait for more


class RulesetRating(NamedTuple):
    ruleset: str
    rating: Rating


class RulesetRatings(Protocol):
    @property
    def is_far_behind(self) -> bool:
        """Whether asking for them now would take long."""

    def of(self, player: int, among: Container[str]) -> list[RulesetRating]:
        """The player's present ratings in those rulesets, the log's most played first."""

    def after(self, play: Play) -> int | None:
        """The player's points in that game's ruleset after it, if that has a rating of its own."""


class LiveRatings:
    """A ruleset is rated only once it is asked for, so a page that shows none pays nothing."""

    def __init__(self, history: History) -> None:
        self._history = history

    @cached_property
    def rulesets(self) -> list[str]:
        """Those with a rating of their own, the most played first."""
        played = Counter([row.ruleset for row in self._history.rows]).most_common()
        enough = [key for key, games in played if key in RATED_RULESETS and games >= FEWEST_GAMES]
        return enough if len(enough) > 1 else []

    @property
    def is_far_behind(self) -> bool:
        """As after a change to an old game of a very large log."""
        parts = map(self._history.of_ruleset, self.rulesets)
        return sum(part.games_to_rate_again for part in parts) > MOST_RATED_AGAIN_AT_ONCE

    def of(self, player: int, among: Container[str]) -> list[RulesetRating]:
        return [
            RulesetRating(ruleset, rating)
            for ruleset in self.rulesets
            if ruleset in among
            and (rating := self._history.of_ruleset(ruleset).ratings.rating(player))
        ]

    def after(self, play: Play) -> int | None:
        if play.ruleset not in self.rulesets:
            return None
        return self._history.of_ruleset(play.ruleset).points_after(play)


@dataclass(frozen=True)
class FrozenRatings:
    """As a frozen link kept them, or none at all."""

    by_player: Mapping[int, Sequence[RulesetRating]] = field(default_factory=dict)
    by_game: Mapping[int, int | None] = field(default_factory=dict)
    is_far_behind = False

    def of(self, player: int, among: Container[str]) -> list[RulesetRating]:
        return [kept for kept in self.by_player.get(player, ()) if kept.ruleset in among]

    def after(self, play: Play) -> int | None:
        return self.by_game.get(play.game)
