"""A name for a set-up that its owner has not named."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.rules import Rank, Setup
from games.rules.setup_traits import Cover, flag_cover, place_of

_PLACES = {
    "front_left": pgettext_lazy("in a set-up’s name", "front left"),
    "front_middle": pgettext_lazy("in a set-up’s name", "front centre"),
    "front_right": pgettext_lazy("in a set-up’s name", "front right"),
    "second_left": pgettext_lazy("in a set-up’s name", "second row left"),
    "second_middle": pgettext_lazy("in a set-up’s name", "second row centre"),
    "second_right": pgettext_lazy("in a set-up’s name", "second row right"),
    "third_left": pgettext_lazy("in a set-up’s name", "third row left"),
    "third_middle": pgettext_lazy("in a set-up’s name", "third row centre"),
    "third_right": pgettext_lazy("in a set-up’s name", "third row right"),
    "back_left": pgettext_lazy("in a set-up’s name", "back left"),
    "back_middle": pgettext_lazy("in a set-up’s name", "back centre"),
    "back_right": pgettext_lazy("in a set-up’s name", "back right"),
}
_COVERS = {
    Cover.SEALED: pgettext_lazy("in a set-up’s name", "sealed"),
    Cover.PARTLY_SEALED: pgettext_lazy("in a set-up’s name", "partly sealed"),
    Cover.OPEN: pgettext_lazy("in a set-up’s name", "open"),
}


def setup_name(setup: Setup) -> str:
    """Such as "Flag back left, sealed"."""
    place = place_of(setup, Rank.FLAG)
    cover = flag_cover(setup)
    if not place or not cover:
        return _("Set-up")
    return _("Flag %(place)s, %(cover)s") % {"place": _PLACES[place], "cover": _COVERS[cover]}
