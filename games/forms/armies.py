"""What the form for a game offers about armies and editions."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.db.models import Max
from django.utils.translation import gettext as _

from games.formats.cells import Cells, counts_as_text
from games.models import Game
from games.pair_armies import PairArmies, last_armies
from games.rules import Army, GameRecord
from games.rules.rulesets import OTHER_EDITION
from games.wording.armies import army_label
from players.models import Log

_MOST_EDITIONS = 6


class ArmyField(forms.CharField):
    """It holds the pieces themselves, so that a draft outlasts a change to a saved army."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=300, **kwargs)

    def clean(self, value: Any) -> Army | None:
        cells = Cells({"army": super().clean(value)})
        army = cells.army("army")
        if cells.problems:
            raise forms.ValidationError(_("Write an army as “general:1 scout:3 flag:1”."))
        return army


def army_text(army: Army | None) -> str:
    """As an `ArmyField` holds it."""
    return counts_as_text(army) or ""


class Option(NamedTuple):
    name: str
    ruleset: str
    text: str
    key: str = ""  # only a saved army has one


class ArmyChoices:
    """Nothing is read until a page asks for it, so that saving and checking do not pay."""

    def __init__(self, log: Log, before: GameRecord | None) -> None:
        self._log = log
        self._before = before

    @cached_property
    def options(self) -> list[Option]:
        """The saved armies, and then those that only a game has."""
        options = [
            Option(saved.name, saved.ruleset, army_text(saved.army), str(saved.uuid))
            for saved in self._log.saved_armies.all()
        ]
        known = {(option.ruleset, option.text) for option in options}
        for ruleset, army in self._played_with():
            if (ruleset, army_text(army)) not in known:
                known.add((ruleset, army_text(army)))
                options.append(Option(army_label(army, ruleset), ruleset, army_text(army)))
        return options

    @property
    def remembered(self) -> list[dict[str, Any]]:
        """For the form's script."""
        return [
            {"ruleset": pair.ruleset, "names": pair.names, "armies": [*map(army_text, pair.armies)]}
            for pair in self._last
        ]

    @cached_property
    def editions(self) -> list[str]:
        """The latest first."""
        games = Game.objects.counted().filter(log=self._log, ruleset=OTHER_EDITION)
        named = games.exclude(edition="").values("edition").annotate(last=Max("pk"))
        return list(named.order_by("-last").values_list("edition", flat=True)[:_MOST_EDITIONS])

    @cached_property
    def _last(self) -> list[PairArmies]:
        return [] if self._before else last_armies(self._log)

    def _played_with(self) -> Iterator[tuple[str, Army]]:
        for pair in self._last:
            yield from ((pair.ruleset, army) for army in pair.armies if army)
        if before := self._before:
            yield from ((before.ruleset, side.army) for side in before.sides if side.army)
