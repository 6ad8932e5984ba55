"""What can be measured. To add one, add it to METRICS and to docs/methods.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import filterfalse
from operator import attrgetter
from typing import Literal, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules import Rank
from games.wording import Words
from stratego_stats.dashboards import numbers
from stratego_stats.dashboards.figures import leads, material, strikes
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.rating_run import SCORES
from stratego_stats.dashboards.insights import gaps
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS, Dimension


class Kind(Enum):
    TOTAL = auto()
    CHANGE = auto()  # a total with its sign
    MEAN = auto()
    ROUND_MEAN = auto()
    RATING = auto()  # a round mean that is written as ratings are
    RATIO = auto()
    SHARE = auto()  # a mean of fractions
    RATE = auto()  # how often something happened, which gets an interval
    LOWEST = auto()  # the smallest of some fractions


_TEXTS: dict[Kind, Callable[[float], str]] = {
    Kind.TOTAL: lambda value: numbers.decimal(value, 0),
    Kind.CHANGE: numbers.signed,
    Kind.MEAN: numbers.decimal,
    Kind.ROUND_MEAN: lambda value: numbers.decimal(value, 0),
    Kind.RATING: lambda value: f"{value:.0f}",
    Kind.RATIO: lambda value: numbers.decimal(value, 2),
    Kind.SHARE: numbers.percent,
    Kind.RATE: numbers.percent,
    Kind.LOWEST: numbers.percent,
}


class Need(NamedTuple):
    """What a game must have before a metric looks at it. Those without are counted apart."""

    key: str  # in links
    is_met: Callable[[Play], object]
    gap: Words


_NEEDS_OF_A_CHANCE = (
    Need("strikes", attrgetter("strikes"), gaps.STRIKES),
    Need("chance", leads.extremes, gaps.NO_CHANCE),
)


class LeftOut(NamedTuple):
    key: str
    gap: Words
    plays: Sequence[Play]


@dataclass(frozen=True)
class Metric:
    key: str
    label: Words
    meaning: Words
    statement: Words  # a sentence, to fill with `who`, `value` and `games`
    value_of: Callable[[Play], float | None]  # None leaves the game out
    kind: Kind = Kind.MEAN
    gap: Words = ""
    per: Callable[[Play], float | None] = lambda play: 1
    mix_of: Dimension | None = None  # measured once for each of that dimension's groups
    better: Literal["", "more", "fewer"] = ""  # where it says how well a game went
    needs: Sequence[Need] = ()
    usual: float | None = None  # among the players on gravon.de

    def split(self, plays: Sequence[Play]) -> tuple[list[Play], list[Play]]:
        """The games that can be measured, and the others."""
        measured = []
        unmeasured = []
        for play in plays:
            if self.value_of(play) is None or self.per(play) is None:
                unmeasured.append(play)
            else:
                measured.append(play)
        return measured, unmeasured

    def lacking(self, plays: Sequence[Play]) -> tuple[list[LeftOut], Sequence[Play]]:
        """The games that lack a need, under the first that they lack; and the other games."""
        lacking = []
        for key, is_met, gap in self.needs:
            lacking.append(LeftOut(key, gap, list(filterfalse(is_met, plays))))
            plays = list(filter(is_met, plays))
        return lacking, plays

    def left_out(self, unmeasured: Sequence[Play]) -> list[LeftOut]:
        lacking, others = self.lacking(unmeasured)
        return [*lacking, LeftOut("metric", self.gap, others)]

    def over(self, plays: Sequence[Play]) -> float | None:
        if self.kind is Kind.LOWEST:
            return min((self.value_of(play) or 0 for play in plays), default=None)
        total = sum(self.value_of(play) or 0 for play in plays)
        if self.kind in (Kind.TOTAL, Kind.CHANGE):
            return total
        divisor = sum(self.per(play) or 0 for play in plays)
        return total / divisor if divisor else None

    @property
    def is_percentage(self) -> bool:
        return self.kind in (Kind.SHARE, Kind.RATE, Kind.LOWEST)

    def text(self, value: float | None) -> str:
        return "–" if value is None else _TEXTS[self.kind](value)


_ALL = (
    Metric(
        "games",
        _("Games"),
        _("How many games were played."),
        _("%(who)s played %(games)s."),
        lambda play: 1,
        Kind.TOTAL,
    ),
    Metric(
        "win_rate",
        _("Win rate"),
        _("The share of games that were won. A draw is no win."),
        _("%(who)s won %(value)s of %(games)s."),
        lambda play: play.result == "win",
        Kind.RATE,
        better="more",
    ),
    Metric(
        "score",
        _("Score"),
        _("The share of the points, where a win is one point and a draw is half."),
        _("%(who)s took %(value)s of the points in %(games)s."),
        lambda play: SCORES[play.result],
        Kind.RATE,
        better="more",
    ),
    Metric(
        "endings",
        _("Ending mix"),
        _("The share of games that ended in each way."),
        _("The most common ending of %(games)s was %(value)s."),
        lambda play: None if play.ending == "unknown" else 1,
        Kind.RATE,
        gaps.ENDING,
        mix_of=DIMENSIONS["ending"],
    ),
    Metric(
        "captured",
        _("Pieces captured"),
        _("The opponent’s fallen pieces in an average game, the flag included."),
        _("%(who)s captured %(value)s pieces on average in %(games)s."),
        lambda play: material.count(play.captured),
        gap=gaps.PIECES,
        better="more",
    ),
    Metric(
        "lost",
        _("Pieces lost"),
        _("One’s own fallen pieces in an average game, the flag included."),
        _("%(who)s lost %(value)s pieces on average in %(games)s."),
        lambda play: material.count(play.lost),
        gap=gaps.PIECES,
        better="fewer",
    ),
    Metric(
        "exchange",
        _("Exchange ratio"),
        _("Pieces captured for each piece lost. Above 1 is a good trade."),
        _("%(who)s captured %(value)s pieces for each one lost in %(games)s."),
        lambda play: material.count(play.captured),
        Kind.RATIO,
        gaps.PIECES,
        per=lambda play: material.count(play.lost),
    ),
    Metric(
        "material",
        _("Material left"),
        _("The share of the army’s worth that was still standing at the end."),
        _("%(who)s kept %(value)s of the army’s worth in %(games)s."),
        material.material_left,
        Kind.SHARE,
        gaps.ARMY,
        better="more",
    ),
    Metric(
        "bombs",
        _("Bombs defused"),
        _("The opponent’s bombs that miners removed in an average game."),
        _("%(who)s defused %(value)s bombs on average in %(games)s."),
        material.bombs_defused,
        gap=gaps.BOMBS,
        better="more",
    ),
    Metric(
        "marshal",
        _("Marshal survival"),
        _("How often the marshal was still standing at the end."),
        _("%(who)s kept the marshal to the end in %(value)s of %(games)s."),
        lambda play: material.survived(play, Rank.MARSHAL),
        Kind.RATE,
        gaps.ARMY,
        better="more",
    ),
    Metric(
        "spy",
        _("Spy survival"),
        _("How often the spy was still standing at the end."),
        _("%(who)s kept the spy to the end in %(value)s of %(games)s."),
        lambda play: material.survived(play, Rank.SPY),
        Kind.RATE,
        gaps.ARMY,
        better="more",
    ),
    Metric(
        "miners",
        _("Miners left"),
        _("The miners still standing at the end of an average game."),
        _("%(who)s had %(value)s miners left on average in %(games)s."),
        lambda play: material.left(play, Rank.MINER),
        gap=gaps.ARMY,
        better="more",
    ),
    Metric(
        "moves",
        _("Moves"),
        _("Both players’ moves in an average game."),
        _("The average was %(value)s moves in %(games)s."),
        attrgetter("moves"),
        Kind.ROUND_MEAN,
        gaps.LENGTH,
    ),
    Metric(
        "minutes",
        _("Minutes"),
        _("How long an average game took."),
        _("The average was %(value)s minutes in %(games)s."),
        attrgetter("minutes"),
        Kind.ROUND_MEAN,
        gaps.LENGTH,
    ),
    Metric(
        "rating_change",
        _("Rating change"),
        _("The rating points won or lost in these games together."),
        _("The rating changed by %(value)s in %(games)s."),
        attrgetter("rating_change"),
        Kind.CHANGE,
        gaps.RATING,
    ),
    Metric(
        "opponent_rating",
        _("Opponent’s rating"),
        _("The opponent’s rating before an average game."),
        _("The opponent was rated %(value)s on average in %(games)s."),
        attrgetter("opponent_rating"),
        Kind.RATING,
        gaps.RATING,
    ),
    Metric(
        "first_capture",
        _("First capture"),
        _("How often the first strike that was no even trade was won."),
        _("%(who)s made the first capture in %(value)s of %(games)s."),
        strikes.captured_first,
        Kind.RATE,
        gaps.STRIKES,
        better="more",
    ),
    Metric(
        "comebacks",
        _("Comebacks"),
        _("How often a game was won after the chance of winning had fallen to 1 in 4 or less."),
        _("%(who)s fell far behind in %(games)s, and still won %(value)s of the time."),
        leads.came_back,
        Kind.RATE,
        gaps.NOT_BEHIND,
        better="more",
        needs=_NEEDS_OF_A_CHANCE,
        usual=leads.USUAL_COMEBACKS,
    ),
    Metric(
        "greatest_comeback",
        _("Greatest comeback"),
        _("The lowest chance of winning from which a game was still won. Lower is greater."),
        _("%(who)s won from a chance of only %(value)s, and came back in %(games)s."),
        leads.comeback_from,
        Kind.LOWEST,
        gaps.NO_COMEBACK,
        needs=_NEEDS_OF_A_CHANCE,
    ),
    Metric(
        "leads_kept",
        _("Leads kept"),
        _("How often a game was won after the chance of winning had reached 3 in 4."),
        _("%(who)s had a clear lead in %(games)s, and won %(value)s of the time."),
        leads.kept_lead,
        Kind.RATE,
        gaps.NOT_AHEAD,
        better="more",
        needs=_NEEDS_OF_A_CHANCE,
        usual=leads.USUAL_LEADS_KEPT,
    ),
    Metric(
        "leads_thrown_away",
        _("Leads thrown away"),
        _("How often a game was lost or drawn after the chance of winning had reached 3 in 4."),
        _("%(who)s had a clear lead in %(games)s, and threw it away %(value)s of the time."),
        leads.threw_lead_away,
        Kind.RATE,
        gaps.NOT_AHEAD,
        needs=_NEEDS_OF_A_CHANCE,
        usual=1 - leads.USUAL_LEADS_KEPT,
    ),
    Metric(
        "spy_strikes",
        _("Marshals taken by one’s spy"),
        _("How many times the spy struck the opposing marshal."),
        _("%(who)s took the marshal with the spy in %(value)s of %(games)s."),
        lambda play: strikes.marshals_taken_by_spy(play, play.seat),
        Kind.TOTAL,
        gaps.STRIKES,
    ),
    Metric(
        "spy_losses",
        _("Marshals lost to a spy"),
        _("How many times the opposing spy struck one’s marshal."),
        _("%(who)s lost the marshal to the spy in %(value)s of %(games)s."),
        lambda play: strikes.marshals_taken_by_spy(play, 1 - play.seat),
        Kind.TOTAL,
        gaps.STRIKES,
    ),
)
METRICS = {metric.key: metric for metric in _ALL}
