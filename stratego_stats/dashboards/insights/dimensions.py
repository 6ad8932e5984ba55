"""The ways to group games. To add one, add it to DIMENSIONS and to docs/methods.md."""

import datetime
import functools
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from games.rules import Ending, Rank, Result
from games.rules.setup_traits import TRAITS, Trait
from games.wording import Words, labels
from games.wording.setup_traits import TRAIT_WORDS
from players.names import name_key
from stratego_stats.dashboards.figures import material, strikes
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.rows import order_of_play
from stratego_stats.dashboards.insights import gaps
from stratego_stats.dashboards.numbers import day_text


class Split(NamedTuple):
    groups: dict[Any, list[Play]]  # those that have games, in order
    unknown: list[Play]  # the games that are in no group


@dataclass(frozen=True)
class Dimension:
    key: str
    label: Words
    # A game's group; None if that is not known, and a set if it is in several.
    group_of: Callable[[Play], Any]
    # The groups' names in their order; or a function of a group and the players' names.
    names: Mapping[Any, Words] | Callable[[Any, Mapping[int, str]], str]
    gap: Words = ""
    # What follows "12 games" to say that they are a group's.
    phrase: Words | Mapping[Any, Words] = field(kw_only=True)
    # For a span of time, the group that comes after another.
    following: Callable[[Any], Any] | None = None
    is_free_text: bool = False  # then spellings that differ in case or spaces are one group
    is_numbered: bool = False  # then its groups are in the order of their numbers
    needs_setups: bool = False  # then only plays from `with_known_setups` have a group

    @property
    def is_time(self) -> bool:
        return self.following is not None

    def name(self, group: Any, players: Mapping[int, str]) -> str:
        return self.names(group, players) if callable(self.names) else str(self.names[group])

    def which(self, group: Any, players: Mapping[int, str]) -> str:
        """Such as "against Sam"."""
        if isinstance(self.phrase, Mapping):
            return str(self.phrase[group])
        return str(self.phrase) % {"group": self.name(group, players)}

    def split(self, plays: Iterable[Play]) -> Split:
        groups: dict[Any, list[Play]] = defaultdict(list)
        group_of = self.group_of
        for play in plays:
            group = group_of(play)
            if type(group) is set:
                for member in group:
                    groups[member].append(play)
            else:
                groups[group].append(play)
        unknown = groups.pop(None, [])
        if self.is_free_text:
            groups = _by_usual_spelling(groups)
        if not callable(self.names):
            order = [group for group in self.names if group in groups]
        elif self.is_time or self.is_numbered:
            order = sorted(groups)
        else:
            order = sorted(groups, key=lambda group: -len(groups[group]))
        return Split({group: groups[group] for group in order}, unknown)

    def find(self, groups: Iterable[Any], text: str) -> Any:
        """The group that a link names, or None."""
        key_of = name_key if self.is_free_text else str
        return next((group for group in groups if key_of(group) == key_of(text)), None)

    def without_gaps(self, groups: dict[Any, list[Play]]) -> dict[Any, list[Play]]:
        """With the months or years between them, since a chart's axis must not skip any."""
        if not (self.following and groups):
            return groups
        unbroken = [min(groups)]
        last = max(groups)
        while unbroken[-1] < last:
            unbroken.append(self.following(unbroken[-1]))
        return {group: groups.get(group, []) for group in unbroken}


def _by_usual_spelling(groups: Mapping[str, list[Play]]) -> dict[str, list[Play]]:
    spellings = defaultdict(list)
    for spelling in groups:
        spellings[name_key(spelling)].append(spelling)
    joined = {}
    for alike in spellings.values():
        usual = max(alike, key=lambda spelling: len(groups[spelling]))
        plays = [play for spelling in alike for play in groups[spelling]]
        joined[usual] = sorted(plays, key=order_of_play)
    return joined


def _band(value: int | None, starts: Sequence[int]) -> int | None:
    return None if value is None else bisect_right(starts, value)


def _numbered(*names: Words) -> dict[int, Words]:
    return dict(enumerate(names))


@functools.lru_cache(4096)
def _month_of(day: datetime.date) -> datetime.date:
    return day.replace(day=1)


def _next_month(month: datetime.date) -> datetime.date:
    return _month_of(month + datetime.timedelta(31))


def _month_name(month: datetime.date, players: object) -> str:
    return day_text(month, "SHORT_YEAR_MONTH_FORMAT")


def _of_trait(trait: Trait) -> Dimension:
    words = TRAIT_WORDS[trait.key]
    return Dimension(
        trait.key,
        words.label,
        lambda play: trait.of(play.setup) if play.setup else None,
        {value: words.values[value].brief for value in trait.values},
        gaps.SETUP,
        phrase={value: words.values[value].phrase for value in trait.values},
        needs_setups=True,
    )


_ALL = (
    Dimension(
        "opponent",
        _("Opponent"),
        attrgetter("opponent"),
        lambda player, players: players[player],
        gaps.PARTY,
        phrase=_("against %(group)s"),
    ),
    Dimension(
        "strength",
        _("Opponent’s strength"),
        lambda play: _band(play.lead, (-199, -74, 75, 200)),
        _numbered(
            _("Much stronger"), _("Stronger"), _("About equal"), _("Weaker"), _("Much weaker")
        ),
        gaps.RATING,
        phrase=_numbered(
            _("against much stronger opponents"),
            _("against somewhat stronger opponents"),
            _("against equal opponents"),
            _("against somewhat weaker opponents"),
            _("against much weaker opponents"),
        ),
    ),
    Dimension(
        "colour",
        _("Colour"),
        lambda play: play.colour or None,
        labels.COLOUR_NAMES,
        gaps.COLOUR,
        phrase=_("as %(group)s"),
    ),
    Dimension(
        "ruleset",
        _("Ruleset"),
        attrgetter("ruleset"),
        labels.RULESET_NAMES,
        phrase=_("of %(group)s"),
    ),
    Dimension(
        "handicap",
        _("Handicap"),
        material.handicap,
        {
            "weaker": _("With the weaker army"),
            "stronger": _("With the stronger army"),
            "equal": _("Equal armies"),
        },
        gaps.NO_ARMIES,
        phrase={
            "weaker": _("with the weaker army"),
            "stronger": _("with the stronger army"),
            "equal": _("between equal armies"),
        },
    ),
    Dimension(
        "house_rule",
        _("House rule"),
        lambda play: material.house_rules(play) or "none",
        dict([("none", _("No house rules")), *labels.HOUSE_RULE_NAMES.items()]),
        phrase=_("with “%(group)s”"),
    ),
    Dimension(
        "ending",
        _("Ending"),
        lambda play: None if play.ending == "unknown" else play.ending,
        labels.ENDING_NAMES,
        gaps.ENDING,
        phrase={
            Ending.FLAG: _("with a captured flag"),
            Ending.IMMOBILIZATION: _("ending with no move left"),
            Ending.RESIGNATION: _("ending in resignation"),
            Ending.TIME: _("decided by the clock"),
            Ending.FORFEIT: _("decided by forfeit"),
            Ending.BOTH_IMMOBILE: _("in which neither could move"),
            Ending.AGREED_DRAW: _("drawn by agreement"),
            Ending.MOVE_LIMIT: _("ending at the move or time limit"),
        },
    ),
    Dimension(
        "result",
        _("Result"),
        attrgetter("result"),
        labels.RESULT_NAMES,
        phrase={
            Result.WIN: _("ending in a win"),
            Result.DRAW: _("ending in a draw"),
            Result.LOSS: _("ending in a loss"),
        },
    ),
    Dimension(
        "month",
        _("Month"),
        lambda play: play.date and _month_of(play.date),
        _month_name,
        gaps.DATE,
        phrase=_("in %(group)s"),
        following=_next_month,
    ),
    Dimension(
        "year",
        _("Year"),
        lambda play: play.date and play.date.year,
        lambda year, players: str(year),
        gaps.DATE,
        phrase=_("in %(group)s"),
        following=lambda year: year + 1,
    ),
    Dimension(
        "weekday",
        _("Weekday"),
        lambda play: play.date and play.date.weekday(),
        WEEKDAYS,
        gaps.DATE,
        phrase=_("on a %(group)s"),
    ),
    Dimension(
        "place",
        _("Place"),
        lambda play: play.place or None,
        lambda place, players: place,
        gaps.PLACE,
        phrase=_("at “%(group)s”"),
        is_free_text=True,
    ),
    Dimension(
        "event",
        _("Tournament"),
        lambda play: play.event or None,
        lambda event, players: event,
        gaps.EVENT,
        phrase=_("at “%(group)s”"),
        is_free_text=True,
    ),
    Dimension(
        "round",
        _("Round"),
        attrgetter("round"),
        lambda number, players: str(_("Round %(number)d") % {"number": number}),
        gaps.ROUND,
        phrase=_("in %(group)s"),
        is_numbered=True,
    ),
    Dimension(
        "length",
        _("Game length"),
        lambda play: None if play.moves is None else bisect_right((100, 200, 300, 500), play.moves),
        _numbered(
            _("0–99 moves"),
            _("100–199 moves"),
            _("200–299 moves"),
            _("300–499 moves"),
            _("500 moves or more"),
        ),
        gaps.LENGTH,
        phrase=_("of %(group)s"),
    ),
    Dimension(
        "marshal",
        _("Whether the marshal survived"),
        lambda play: material.survived(play, Rank.MARSHAL),
        {True: _("Marshal survived"), False: _("Marshal fell")},
        gaps.ARMY,
        phrase={True: _("in which the marshal survived"), False: _("in which the marshal fell")},
    ),
    Dimension(
        "miners",
        _("Miners left"),
        lambda play: _band(material.left(play, Rank.MINER), (1, 2, 3)),
        _numbered(_("No miner"), _("1 miner"), _("2 miners"), _("3 miners or more")),
        gaps.ARMY,
        phrase=_numbered(
            _("with no miner left"),
            _("with one miner left"),
            _("with two miners left"),
            _("with three or more miners left"),
        ),
    ),
    Dimension(
        "first_capture",
        _("First capture"),
        strikes.captured_first,
        {True: _("Captured first"), False: _("Did not capture first")},
        gaps.STRIKES,
        phrase={True: _("with the first capture"), False: _("without the first capture")},
    ),
    *map(_of_trait, TRAITS.values()),
)
DIMENSIONS = {dimension.key: dimension for dimension in _ALL}
