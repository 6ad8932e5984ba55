"""A game's story, for its page and its card: a verdict, a graph and the strikes that turned it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import GameRecord, SideRecord, Strike
from games.rules.chance import ChanceModel, chance_model
from games.rules.story import (
    Plot,
    Verdict,
    strike_moves,
    turning_points,
    verdict_of_pieces,
    verdict_of_strikes,
)
from games.timeline import Step, timeline
from games.wording import story as words


class Point(NamedTuple):
    """From the graph's top left corner, as shares of its width and height."""

    x: float
    y: float

    @property
    def left(self) -> str:
        return f"{self.x:.2%}"

    @property
    def top(self) -> str:
        return f"{self.y:.2%}"


@dataclass(frozen=True)
class Turn:
    at: int
    point: Point
    when: str  # "Move 84"
    what: str  # "Sam's spy took your marshal"
    swing: str  # "71% to 38%"
    size: float


@dataclass(frozen=True)
class Graph:
    above: SideRecord  # whose chance it is
    below: SideRecord
    length: int  # in moves, or in strikes where the moves are unknown
    first_chance: str
    points: list[Point]
    turns: list[Turn]

    @property
    def title(self) -> str:
        return words.chance_title(self.above)

    @property
    def line(self) -> str:
        """The points of an SVG polyline, in a square of 1,000."""
        return " ".join(f"{1000 * x:.0f},{1000 * y:.0f}" for x, y in self.points)


@dataclass(frozen=True)
class Story:
    """Each part is empty where the record does not tell it."""

    verdict: str = ""
    final_chance: str = ""  # the figure behind a verdict on the final pieces
    is_estimate: bool = False
    graph: Graph | None = None
    steps: list[Step] = field(default_factory=list)


def story(record: GameRecord) -> Story:
    """Told from the reader's side if they played, and else from the first."""
    if record.is_party:
        return Story()
    record = record.swapped() if record.sides[1].me else record
    model = chance_model(record.rules, record.armies)
    if record.strikes:
        return _story_of_strikes(record, model)
    if model and (verdict := verdict_of_pieces(record, model)):
        return Story(
            verdict=words.verdict_sentence(record, verdict),
            final_chance=_final_chance(record, verdict),
            is_estimate=model.is_estimate,
        )
    return Story()


def _story_of_strikes(record: GameRecord, model: ChanceModel | None) -> Story:
    moves = strike_moves(record)
    moments = moves or range(1, len(record.strikes) + 1)
    if model is None:
        return Story(steps=timeline(record, moments, chances=()))
    chances = model.along(record.strikes)
    verdict = verdict_of_strikes(record, chances)
    length = record.moves if moves and record.moves else moments[-1]
    above, below = record.sides
    graph = Graph(
        above=above,
        below=below,
        length=length,
        first_chance=words.chance_text(chances[0]),
        points=_points(moments, chances, length),
        turns=[
            _turn(record, index, chances, moments[index], length)
            for index in turning_points(record.strikes, chances, moves)
        ],
    )
    return Story(
        verdict=words.verdict_sentence(record, verdict),
        final_chance=_final_chance(record, verdict) if verdict.plot is Plot.WON_FROM_BEHIND else "",
        is_estimate=model.is_estimate,
        graph=graph,
        steps=timeline(record, moments, chances),
    )


def _final_chance(record: GameRecord, verdict: Verdict) -> str:
    if verdict.chance is None:
        return ""
    return words.final_chance_sentence(record.sides[verdict.seat], verdict.chance)


def _points(moments: Sequence[int], chances: Sequence[float], length: int) -> list[Point]:
    """The line is level until the move before a strike."""
    chance_at = {0: chances[0]}
    for index, at in enumerate(moments):
        chance_at[at - 1] = chances[index]
        chance_at[at] = chances[index + 1]
    chance_at[length] = chances[-1]
    return [Point(at / length, 1 - chance) for at, chance in chance_at.items()]


def _turn(record: GameRecord, index: int, chances: Sequence[float], at: int, length: int) -> Turn:
    strike = record.strikes[index]
    assert isinstance(strike, Strike)  # noqa: S101 - a game with rescues has no chance
    before, after = chances[index : index + 2]
    figures = {"before": words.chance_text(before), "after": words.chance_text(after)}
    return Turn(
        at=at,
        point=Point(at / length, 1 - after),
        when=(_("Move %(number)s") if record.board else _("Strike %(number)s")) % {"number": at},
        what=words.strike_clause(record, strike),
        swing=_("%(before)s to %(after)s") % figures,
        size=abs(after - before),
    )
