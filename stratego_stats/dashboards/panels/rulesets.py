"""The ratings by ruleset, where a page compares players."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.forms.filters import GameFilter
from games.wording.labels import RULESET_NAMES
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.selection import Selection


class Tab(NamedTuple):
    label: str
    query: str
    is_shown: bool


class RatingPair(NamedTuple):
    ruleset: str
    own: Rating | None
    opponents: Rating | None


def tabs(chosen: GameFilter, rulesets: Sequence[str], **query: object) -> list[Tab]:
    """Overall, and each ruleset with a rating of its own. Without any, there are no tabs."""
    if not rulesets:
        return []
    shown = chosen.active.get("ruleset", "")
    labels = {"": _("Overall")} | {key: str(RULESET_NAMES[key]) for key in rulesets}
    return [
        Tab(label, chosen.query(ruleset=key, **query), key == shown)
        for key, label in labels.items()
    ]


def side_by_side(selection: Selection) -> list[RatingPair]:
    own = dict(selection.ruleset_ratings)
    opponents = dict(selection.opponent_ruleset_ratings)
    return [RatingPair(key, own.get(key), opponents.get(key)) for key in own | opponents]
