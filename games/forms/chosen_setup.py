"""Choosing one's own set-up for a game, and keeping what one had noted of that game before."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.rules import GameRecord, Setup, SideRecord
from games.setups.noted import fits
from games.wording import Words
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


class SetupsOfForm:
    """The set-ups that a form's game gets: those noted `before` an edit, and the one chosen."""

    def __init__(self, bare: GameRecord, before: GameRecord | None) -> None:
        self._bare = bare
        names = [side.name for side in bare.sides]
        self._by_seat = _kept_setups(before, names) if before else [None, None]
        self._is_for_nobody = False

    def choose(self, setup: Setup | None) -> None:
        self._is_for_nobody = setup is not None and own_side(self._bare) is None
        for seat, side in enumerate(self._bare.sides):
            if side.me:
                self._by_seat[seat] = setup

    @property
    def record(self) -> GameRecord:
        """Without a set-up that does not fit, of which `fault` or `questions` tells."""
        misfits = self._misfits()
        sides = [
            side if side in misfits else replace(side, setup=setup)
            for side, setup in zip(self._bare.sides, self._by_seat, strict=True)
        ]
        return replace(self._bare, sides=tuple(sides))

    @property
    def fault(self) -> Words | None:
        """One sentence, where the rules would have one for each rank."""
        if self._is_for_nobody:
            return NOT_PLAYING
        return MISFIT if any(side.me for side in self._misfits()) else None

    @property
    def questions(self) -> list[str]:
        question = _("What you noted of %(name)s’s set-up no longer fits, and will be forgotten.")
        return [question % {"name": side.name} for side in self._misfits() if not side.me]

    def _misfits(self) -> list[SideRecord]:
        return [
            side
            for side, setup in zip(self._bare.sides, self._by_seat, strict=True)
            if setup and not fits(setup, self._bare.army_of(side))
        ]


def _kept_setups(before: GameRecord, names: Sequence[str]) -> list[Setup | None]:
    """For the seats of an edited game. Each stays with its player, or with a corrected name."""
    first, second = before.sides
    new_first, new_second = map(name_key, names)
    if new_first == name_key(second.name) or new_second == name_key(first.name):
        return [second.setup, first.setup]
    return [first.setup, second.setup]
