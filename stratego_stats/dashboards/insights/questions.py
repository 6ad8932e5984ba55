"""Insights worth starting from, as a player would ask for them."""

from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules.setup_traits import Cover
from games.wording import Words
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS, Dimension
from stratego_stats.dashboards.insights.metrics import METRICS, Metric


class Stress(Enum):
    """What the answer's first sentence is about."""

    HIGHEST = auto()
    LOWEST = auto()
    WHOLE = auto()  # all groups together


class Question(NamedTuple):
    words: Words
    metric: Metric
    dimension: Dimension
    stress: Stress = Stress.HIGHEST
    about: str | None = None  # the group that the question names, which then leads the answer

    @property
    def query(self) -> dict[str, str]:
        return {"metric": self.metric.key, "by": self.dimension.key}


def _ask(
    words: Words, metric: str, by: str, stress: Stress = Stress.HIGHEST, about: str | None = None
) -> Question:
    return Question(words, METRICS[metric], DIMENSIONS[by], stress, about)


QUESTIONS = (
    _ask(_("Do I win more as Red?"), "win_rate", "colour"),
    _ask(_("Am I getting better?"), "score", "year"),
    _ask(_("Who gives me the most trouble?"), "score", "opponent", Stress.LOWEST),
    _ask(_("Do I keep my leads?"), "leads_kept", "opponent", Stress.WHOLE),
    _ask(_("Against whom do I throw a lead away?"), "leads_thrown_away", "opponent"),
    _ask(_("Can I win from behind?"), "comebacks", "opponent", Stress.WHOLE),
    _ask(_("What was my greatest comeback?"), "greatest_comeback", "opponent", Stress.WHOLE),
    _ask(_("How much does my marshal matter?"), "win_rate", "marshal"),
    _ask(_("Do I keep enough miners?"), "win_rate", "miners"),
    _ask(_("Does the first capture matter?"), "win_rate", "first_capture"),
    _ask(_("Do long games suit me?"), "win_rate", "length"),
    _ask(_("How do I win, and how do I lose?"), "endings", "result"),
    _ask(_("Do I trade well against stronger players?"), "exchange", "strength"),
    _ask(_("Do I do better with an open flag?"), "win_rate", "flag_cover", about=Cover.OPEN),
    _ask(_("Which place for my flag wins most?"), "win_rate", "flag_place"),
    _ask(_("Does blocking a lane pay off?"), "win_rate", "blocked_lanes"),
    _ask(_("Where does my marshal do best?"), "win_rate", "marshal_place"),
)


def question_of(metric: Metric, dimension: Dimension) -> Question:
    """The one in the list, or else one that goes by its two labels."""
    for question in QUESTIONS:
        if question.metric is metric and question.dimension is dimension:
            return question
    return Question(f"{metric.label} · {dimension.label}", metric, dimension)
