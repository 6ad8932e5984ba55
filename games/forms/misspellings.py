"""Asking "Did you mean Sophie?" about a name that would make a new player.

It is asked once: after a yes the spelling means Sophie, and after a no it is a player's own name.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.opponents import known_names
from players.models import Player
from players.names import name_key
from players.near_names import meant_by
from players.spellings import remember_spelling, resolve_names
from players.writing import writing


class Misspelling(NamedTuple):
    """A question, and for each button its label and what it sends."""

    question: str
    yes: str
    meant_names: str
    no: str
    new_names: str


class Misspellings:
    """The names in one form. Its fields `meant_names` and `new_names` list the answers so far."""

    def __init__(self, me: Player, typed: Sequence[str], answers: Mapping[str, str]) -> None:
        self._me = me
        self._meant_names = answers.get("meant_names", "").splitlines()
        self._new_names = answers.get("new_names", "").splitlines()
        self._players = resolve_names(me.log, typed)
        self._suggested = {}
        if strangers := [name for name in typed if name not in self._players]:
            # The strangers too, since the same form, sent twice, may have added them just now.
            seated = {*map(name_key, strangers), *(player.key for player in self._players.values())}
            others = [name for name in known_names(me) if name_key(name) not in seated]
            self._suggested = {
                name: meant for name in strangers if (meant := meant_by(name, others))
            }

    def corrected(self, typed: str) -> str:
        if typed not in self._meant_names:
            return typed
        if typed in self._players:  # the same form, sent again after it was saved
            return self._players[typed].name
        return self._suggested.get(typed, typed)

    def first_open(self) -> Misspelling | None:
        for typed, meant in self._suggested.items():
            if typed not in (*self._meant_names, *self._new_names):
                names = {"typed": typed, "meant": meant}
                return Misspelling(
                    question=_("Did you mean %(meant)s?") % names,
                    yes=_("Yes, %(meant)s") % names,
                    meant_names="\n".join([*self._meant_names, typed]),
                    no=_("No, %(typed)s is someone new") % names,
                    new_names="\n".join([*self._new_names, typed]),
                )
        return None

    def remember(self) -> None:
        for typed in self._suggested.keys() & self._meant_names:
            meant = self._suggested[typed]
            with writing(self._me.log):
                if player := resolve_names(self._me.log, [meant]).get(meant):
                    remember_spelling(player, typed)
