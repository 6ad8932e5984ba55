"""What a set-up is like, in a player's words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from games.rules import Rank, Setup
from games.rules.setup_traits import NO_LANE, TRAITS, Cover, flag_cover, place_of
from games.wording import Words


class Said(NamedTuple):
    brief: Words  # under the trait's label, and short enough for a chart on a phone
    name: Words  # stands alone
    phrase: Words  # follows "12 games"


class TraitWords(NamedTuple):
    label: Words
    rank: Rank  # whose insignia goes with it
    values: Mapping[Any, Said]


PLACE_NAMES = {
    "front_left": _("front left"),
    "front_middle": _("front middle"),
    "front_right": _("front right"),
    "second_left": _("on the left of the second row"),
    "second_middle": _("in the middle of the second row"),
    "second_right": _("on the right of the second row"),
    "third_left": _("on the left of the third row"),
    "third_middle": _("in the middle of the third row"),
    "third_right": _("on the right of the third row"),
    "back_left": _("back left"),
    "back_middle": _("back middle"),
    "back_right": _("back right"),
}
_BRIEF_PLACES = {
    "front_left": _("Front left"),
    "front_middle": _("Front middle"),
    "front_right": _("Front right"),
    "second_left": _("Row 2 left"),
    "second_middle": _("Row 2 middle"),
    "second_right": _("Row 2 right"),
    "third_left": _("Row 3 left"),
    "third_middle": _("Row 3 middle"),
    "third_right": _("Row 3 right"),
    "back_left": _("Back left"),
    "back_middle": _("Back middle"),
    "back_right": _("Back right"),
}

_SHORT_NAMES = {
    None: _("Flag %(place)s"),
    Cover.SEALED: _("Flag %(place)s, sealed"),
    Cover.PARTLY_SEALED: _("Flag %(place)s, partly sealed"),
    Cover.OPEN: _("Flag %(place)s, open"),
}


def short_name(setup: Setup) -> str:
    """Such as "Flag back left, sealed", for a set-up that nobody has named."""
    place = place_of(setup, Rank.FLAG)
    if place is None:
        return str(_("Flag not seen"))
    return _SHORT_NAMES[flag_cover(setup)] % {"place": PLACE_NAMES[place]}


def _fill(words: Words, **values: object) -> str:
    return words % values


_filled = lazy(_fill, str)  # in the language of whoever reads it


def _by_place(name: Words, phrase: Words) -> dict[str, Said]:
    return {
        place: Said(_BRIEF_PLACES[place], _filled(name, place=words), _filled(phrase, place=words))
        for place, words in PLACE_NAMES.items()
    }


def _scouts(count: int) -> Said:
    if not count:
        return Said("0", _("No scout in the front row"), _("with no scout in the front row"))
    name = ngettext_lazy(
        "%(count)d scout in the front row", "%(count)d scouts in the front row", "count"
    )
    phrase = ngettext_lazy(
        "with %(count)d scout in the front row", "with %(count)d scouts in the front row", "count"
    )
    return Said(str(count), _filled(name, count=count), _filled(phrase, count=count))


TRAIT_WORDS: Mapping[str, TraitWords] = {
    "flag_place": TraitWords(
        _("Where the flag stands"),
        Rank.FLAG,
        _by_place(_("Flag %(place)s"), _("with the flag %(place)s")),
    ),
    "flag_cover": TraitWords(
        _("Bombs around the flag"),
        Rank.BOMB,
        {
            Cover.SEALED: Said(
                pgettext_lazy("flag", "Sealed"),
                _("Flag sealed in by bombs"),
                _("with a sealed flag"),
            ),
            Cover.PARTLY_SEALED: Said(
                pgettext_lazy("flag", "Partly sealed"),
                _("Flag partly sealed"),
                _("with a partly sealed flag"),
            ),
            Cover.OPEN: Said(
                pgettext_lazy("flag", "Open"),
                _("Open flag, no bomb beside it"),
                _("with an open flag"),
            ),
        },
    ),
    "blocked_lanes": TraitWords(
        _("Lanes blocked by bombs"),
        Rank.BOMB,
        {
            NO_LANE: Said(
                pgettext_lazy("lanes", "None"), _("No lane blocked"), _("with no lane blocked")
            ),
            "left": Said(
                pgettext_lazy("lanes", "Left"),
                _("Left lane blocked"),
                _("with the left lane blocked"),
            ),
            "middle": Said(
                pgettext_lazy("lanes", "Middle"),
                _("Middle lane blocked"),
                _("with the middle lane blocked"),
            ),
            "right": Said(
                pgettext_lazy("lanes", "Right"),
                _("Right lane blocked"),
                _("with the right lane blocked"),
            ),
            "left_middle": Said(
                pgettext_lazy("lanes", "Left, middle"),
                _("Left and middle lanes blocked"),
                _("with the left and middle lanes blocked"),
            ),
            "left_right": Said(
                pgettext_lazy("lanes", "Left, right"),
                _("Left and right lanes blocked"),
                _("with the left and right lanes blocked"),
            ),
            "middle_right": Said(
                pgettext_lazy("lanes", "Middle, right"),
                _("Middle and right lanes blocked"),
                _("with the middle and right lanes blocked"),
            ),
            "left_middle_right": Said(
                pgettext_lazy("lanes", "All"), _("All lanes blocked"), _("with all lanes blocked")
            ),
        },
    ),
    "marshal_place": TraitWords(
        _("Where the marshal stands"),
        Rank.MARSHAL,
        _by_place(_("Marshal %(place)s"), _("with the marshal %(place)s")),
    ),
    "general_place": TraitWords(
        _("Where the general stands"),
        Rank.GENERAL,
        _by_place(_("General %(place)s"), _("with the general %(place)s")),
    ),
    "spy_place": TraitWords(
        _("Where the spy stands"),
        Rank.SPY,
        _by_place(_("Spy %(place)s"), _("with the spy %(place)s")),
    ),
    "spy_beside_general": TraitWords(
        _("Spy and general"),
        Rank.SPY,
        {
            True: Said(
                pgettext_lazy("spy and general", "Together"),
                _("Spy next to the general"),
                _("with the spy next to the general"),
            ),
            False: Said(
                pgettext_lazy("spy and general", "Apart"),
                _("Spy apart from the general"),
                _("with the spy apart from the general"),
            ),
        },
    ),
    "scouts_in_front": TraitWords(
        _("Scouts in the front row"),
        Rank.SCOUT,
        {count: _scouts(count) for count in TRAITS["scouts_in_front"].values},
    ),
}
