"""Choosing one's own set-up for a game, and keeping what one had noted of that game before."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules import GameRecord, Setup, SideRecord
from games.rules.setups import setup_problems
from players.names import name_key

MISFIT = _("Your set-up does not fit this game’s army. Choose another one, or none.")
NOT_PLAYING = _("A set-up is for a game that you played yourself. Choose none for this one.")


class ChosenSetupField(forms.CharField):
    """It holds the squares themselves, so that a draft outlasts a change to the library."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("My set-up"), required=False, **kwargs)

    def clean(self, value: Any) -> Setup | None:
        text = super().clean(value)
        try:
            return Setup.parse(text) if text else None
        except ValueError:
            raise forms.ValidationError(_("That set-up cannot be read. Choose it again.")) from None


def own_side(record: GameRecord) -> SideRecord | None:
    return next((side for side in record.sides if side.me), None)


def own_setup(record: GameRecord) -> Setup | None:
    """As the user typed or chose it."""
    side = own_side(record)
    return side.setup if side else None


def fits(setup: Setup, side: SideRecord, record: GameRecord) -> bool:
    army = record.army_of(side)
    return army is not None and not any(setup_problems(setup, army))


def kept_setups(before: GameRecord, names: Sequence[str]) -> list[Setup | None]:
    """For the seats of an edited game. Each stays with its player, or with a corrected name."""
    first, second = before.sides
    new_first, new_second = map(name_key, names)
    if new_first == name_key(second.name) or new_second == name_key(first.name):
        return [second.setup, first.setup]
    return [first.setup, second.setup]
