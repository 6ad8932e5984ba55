"""A player's milestones, for the includes in templates/dashboards/milestones."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.text import Truncator
from django.utils.translation import gettext

from games.forms.filters import GameFilter
from stratego_stats.dashboards.figures.milestones.catalogue import (
    MILESTONES,
    Earned,
    Milestone,
    UnderWay,
    collect,
)
from stratego_stats.dashboards.figures.milestones.rules import Progress, Trophy
from stratego_stats.dashboards.selection import Selection

IN_THE_STRIP = 4
WITHIN_REACH = 3
LONGEST_NAME = 24


@dataclass(frozen=True)
class Medal:
    """A milestone in the reader's language, earned or not."""

    key: str
    name: str
    line: str
    date: datetime.date | None = None
    url: str = ""  # of the game or tournament that earned it
    earlier: int = 0  # how many other people it was earned against
    earlier_trophies: int = 0
    progress: Progress | None = None


def medal(milestone: Milestone, opponent: str = "") -> Medal:
    name = gettext(milestone.name)
    if milestone.name_against and opponent:
        name = gettext(milestone.name_against) % {"name": Truncator(opponent).chars(LONGEST_NAME)}
    return Medal(milestone.key, name, gettext(milestone.line))


def trophy_medal(milestone: Milestone, trophy: Trophy) -> Medal:
    return replace(medal(milestone, trophy.event), url=trophy.url)


class Shelf:
    """What the selection's player has earned in all their games, whatever its filter.

    Each part is worked out when a template first asks for it.
    """

    size = len(MILESTONES)

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._collection = collect(selection.career, selection.trophies())

    @property
    def count(self) -> int:
        return len(self._by_milestone)

    @property
    def url(self) -> str:
        filters = dict.fromkeys(GameFilter.base_fields.keys() - {"player"})
        return self._selection.links.to("milestones", **filters)

    @cached_property
    def newest(self) -> list[Medal]:
        latest = [times[0] for times in self._by_milestone[:IN_THE_STRIP]]
        return [self._earned_medal(one) for one in latest]

    @cached_property
    def earned(self) -> list[Medal]:
        return self._dated(self._by_milestone)

    def earned_in_selection(self) -> list[Medal]:
        """Those from the games that pass the selection's filter."""
        games = {play.game for play in self._selection.plays}
        earned = [one for one in self._collection.earned if one.play.game in games]
        return self._dated(_by_milestone(earned))

    @property
    def within_reach(self) -> list[Medal]:
        return self._to_earn[:WITHIN_REACH]

    @property
    def further_off(self) -> list[Medal]:
        return self._to_earn[WITHIN_REACH:]

    @cached_property
    def _by_milestone(self) -> list[list[Earned]]:
        return _by_milestone(self._collection.earned)

    @cached_property
    def _to_earn(self) -> list[Medal]:
        """The nearest first, and every milestone that is not earned."""
        nearest: dict[str, UnderWay] = {}
        for one in sorted(self._collection.under_way, key=_share_done, reverse=True):
            if one.progress.opponent not in self._selection.archived:
                nearest.setdefault(one.milestone.key, one)
        medals = [
            replace(self._medal(milestone, progress.opponent), progress=progress)
            for milestone, progress in nearest.values()
        ]
        shown = {*nearest, *(one.milestone.key for one in self._collection.earned)}
        return medals + [medal(other) for other in MILESTONES if other.key not in shown]

    def _dated(self, by_milestone: Sequence[Sequence[Earned]]) -> list[Medal]:
        urls = self._selection.links.games([times[0].play.game for times in by_milestone])
        medals = []
        for latest, *earlier in by_milestone:
            dated = replace(self._earned_medal(latest), date=latest.play.date)
            if isinstance(latest.play, Trophy):
                medals.append(replace(dated, earlier_trophies=len(earlier)))
            else:
                medals.append(replace(dated, url=urls[latest.play.game], earlier=len(earlier)))
        return medals

    def _earned_medal(self, earned: Earned) -> Medal:
        if isinstance(earned.play, Trophy):
            return trophy_medal(earned.milestone, earned.play)
        return self._medal(earned.milestone, earned.play.opponent)

    def _medal(self, milestone: Milestone, opponent: int | None) -> Medal:
        if opponent is None or opponent in self._selection.archived:
            return medal(milestone)
        return medal(milestone, self._selection.names[opponent])


def _by_milestone(earned: Sequence[Earned]) -> list[list[Earned]]:
    groups: dict[str, list[Earned]] = {}
    for one in earned:
        groups.setdefault(one.milestone.key, []).append(one)
    return list(groups.values())


def _share_done(one: UnderWay) -> float:
    return one.progress.done / one.progress.goal
