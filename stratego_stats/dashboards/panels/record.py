"""The answer first: the record, form and streaks."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rules import Result
from stratego_stats.dashboards.charts import Figure
from stratego_stats.dashboards.figures.tally import (
    Streak,
    Tally,
    best_streak,
    current_streak,
    tally,
)
from stratego_stats.dashboards.links import Links
from stratego_stats.dashboards.selection import Selection

FORM_GAMES = 10


@dataclass(frozen=True)
class Record:
    """A tally whose counts lead to their games."""

    name: str
    tally: Tally
    urls: Mapping[str, str]  # by result, and "all"

    @property
    def bar(self) -> list[tuple[str, str, str]]:
        """Each result with its start and width, in hundredths."""
        wins, draws, losses = (100 * count / self.tally.games for count in self.tally)
        parts = zip(Result, (0, wins, wins + draws), (wins, draws, losses), strict=True)
        return [(result, f"{start:.2f}", f"{width:.2f}") for result, start, width in parts if width]


@dataclass(frozen=True)
class Summary:
    record: Record
    form: list[Figure]  # results, oldest first
    streak: Streak
    streak_url: str
    best: Streak | None
    best_url: str


def record_of(links: Links, counts: Tally, name: str = "", **query: object) -> Record:
    urls = {result.value: links.to("games", result=result, **query) for result in Result}
    return Record(name, counts, {"all": links.to("games", **query), **urls})


def summary(selection: Selection, game_urls: Mapping[int, str]) -> Summary:
    def link(run: Streak | None) -> str:
        return selection.links.to("figure_games", first=run.first, last=run.last) if run else ""

    streak = current_streak(selection.plays)
    best = best_streak(selection.plays)
    return Summary(
        record=record_of(selection.links, tally(selection.plays)),
        form=[Figure(play.result, game_urls[play.game]) for play in selection.plays[-FORM_GAMES:]],
        streak=streak,
        streak_url=link(streak),
        best=best,
        best_url=link(best),
    )
