"""What a page shows of the user's set-ups for choosing one."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.forms.chosen_setup import MISFIT, own_setup, own_side
from games.models import Game
from games.rules import RULESETS, Army, GameRecord, Setup
from games.setups.library import entry_of_game, library_of
from games.setups.offered import Offered, as_offered
from games.wording.armies import army_label
from games.wording.differences import Difference
from games.wording.labels import RULESET_NAMES
from games.wording.sightings import seen_sentence, seen_sentences
from players.models import Player

_UNFOLDED = 4


class Card(NamedTuple):
    name: str
    setup: Setup
    mirrored: Setup | None  # None if that is no other choice
    seen: str


class Group(NamedTuple):
    """The set-ups for one army."""

    title: str
    army_json: str
    fits: bool
    is_open: bool
    first: list[Card]
    more: list[Card]
    is_choice_folded: bool


class SetupPicker:
    """`record` says who plays with which army, and `chosen` is the field's value."""

    misfit = MISFIT

    def __init__(
        self,
        me: Player,
        record: GameRecord,
        offered: dict[Army, list[Offered]],
        chosen: str,
        *,
        game: Game | None = None,
        played: Setup | None = None,
    ) -> None:
        self.chosen = _readable(chosen)
        self._me = me
        self._game = game
        self._played = played
        self._record = record
        self._side = own_side(record)
        self._opponent = next((side.name for side in record.sides if not side.me), "")
        self._offered = offered

    @property
    def is_shown(self) -> bool:
        return bool(self.chosen or (self._side and (self._offered or self._played)))

    @cached_property
    def groups(self) -> list[Group]:
        """The one that fits comes first."""
        groups = [self._group(army, offered) for army, offered in self._offered.items()]
        return sorted(groups, key=lambda group: not group.fits)

    @cached_property
    def unlisted(self) -> list[Card]:
        """The game's own set-up and the chosen one, where no group has them."""
        return [self._card(offered)._replace(mirrored=None) for offered in self._unlisted]

    @property
    def for_script(self) -> dict[str, Any]:
        return {
            "seen": {str(one.setup): one.sightings for one in (*self._listed, *self._unlisted)},
            "sentences": seen_sentences(is_past=bool(self._game)),
        }

    @property
    def _listed(self) -> list[Offered]:
        return [one for offered in self._offered.values() for one in offered]

    @cached_property
    def _unlisted(self) -> list[Offered]:
        listed = _either_way(self._listed)
        unlisted = []
        if self._played and self._played not in listed:
            played = as_played(self._me, self._game, self._played)
            unlisted.append(played._replace(name=_("As it was played")))
        if self.chosen and self.chosen not in listed and self.chosen != self._played:
            unlisted.append(Offered(_("The one you chose"), self.chosen, []))
        return unlisted

    def _group(self, army: Army, offered: Sequence[Offered]) -> Group:
        fits = self._side is not None and army == self._record.army_of(self._side)
        cards = [self._card(one) for one in offered]
        return Group(
            title=_army_title(army, self._record.ruleset),
            army_json=json.dumps(dict(army)),
            fits=fits,
            is_open=fits or self.chosen in _either_way(offered),
            first=cards[:_UNFOLDED],
            more=cards[_UNFOLDED:],
            is_choice_folded=self.chosen in _either_way(offered[_UNFOLDED:]),
        )

    def _card(self, offered: Offered) -> Card:
        mirrored = offered.setup.mirrored()
        seen = offered.seen_by(self._opponent)
        return Card(
            name=offered.name,
            setup=offered.setup,
            mirrored=None if mirrored == offered.setup else mirrored,
            seen=seen_sentence(*seen, is_past=bool(self._game)) if seen else "",
        )


def as_played(me: Player, game: Game | None, setup: Setup) -> Offered:
    """A game's own copy, with the name and the sightings of what it belongs to in the library."""
    entry = entry_of_game(me.user, game) if me.user and game else None
    if entry is None:
        return Offered("", setup, [])
    return as_offered([entry], me, game)[0]._replace(setup=setup)


def setup_differences(me: Player, before: GameRecord, after: GameRecord) -> list[Difference]:
    """For the user's own eyes, so it is no part of `differences`."""
    old, new = own_setup(before), own_setup(after)
    if old == new:
        return []
    return [Difference(_("My set-up"), _name_of(me, old), _name_of(me, new))]


def _name_of(me: Player, setup: Setup | None) -> str:
    if setup is None or me.user is None:
        return "–"
    for entry in library_of(me.user):
        if entry.setup == setup:
            return entry.name
        if entry.setup == setup.mirrored():
            return _("%(name)s, mirrored") % {"name": entry.name}
    return _("Another set-up")


def _readable(text: str) -> Setup | None:
    with suppress(ValueError):
        return Setup.parse(text)
    return None


def _either_way(offered: Sequence[Offered]) -> set[Setup]:
    return {facing for one in offered for facing in (one.setup, one.setup.mirrored())}


def _army_title(army: Army, ruleset: str) -> str:
    for key in (ruleset, *RULESETS):
        if RULESETS[key].army == army:
            return str(RULESET_NAMES[key])
    return army_label(army, ruleset)
