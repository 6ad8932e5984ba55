"""A form's field for a set-up. It is a box for text, which a script turns into the editor."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.formats.setup_text import Reading, UnreadableSetupError, describe_text, read_setup
from games.forms.armies import army_text
from games.rules import RANKS, Army, Rank, Setup
from games.rules.rulesets import CLASSIC_ARMY
from games.rules.setups import COLUMNS, EMPTY, LETTERS, ROWS, UNKNOWN, setup_problems
from games.wording.labels import pieces
from games.wording.problems import explain
from games.wording.setup_text import READ_WITH, TEXT_FAULTS

# The order in which most people place them, and in which the editor hands them out.
_TRAY = (Rank.FLAG, Rank.BOMB, *(rank for rank in RANKS if rank not in (Rank.FLAG, Rank.BOMB)))


class SetupEditor(forms.Textarea):
    """It loads its own script and styles. The script follows a `<select data-setup-army>`."""

    template_name = "games/setups/editor.html"
    army = CLASSIC_ARMY
    partial = False
    from_across = False  # turns the board half round; the text stays as its owner sees it

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        sentences = {key: str(sentence) for key, sentence in (TEXT_FAULTS | READ_WITH).items()}
        return super().get_context(name, value, attrs) | {
            "army": army_text(self.army),
            "partial": self.partial,
            "from_across": self.from_across,
            "tables": json.dumps(describe_text() | {"sentences": sentences}),
            "tray": [(rank, LETTERS[rank]) for rank in _TRAY],
            "empty": EMPTY,
            "rows": range(ROWS),
            "columns": range(COLUMNS),
        }

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # the browser could not point at a box that the editor hides


class SetupField(forms.Field):
    """Cleans to a set-up that is possible with `army`, or to None if nothing is placed.

    With `partial`, squares may stay unknown. A whole set-up may also be of one of `other_armies`.
    A form can set `army` and `other_armies` on its own copy of the field.
    """

    widget = SetupEditor

    def __init__(self, *, army: Army = CLASSIC_ARMY, partial: bool = False, **kwargs: Any) -> None:
        kwargs.setdefault("template_name", "games/setups/editor_field.html")
        kwargs.setdefault("error_messages", {"required": gettext_lazy("Place the pieces first.")})
        super().__init__(**kwargs)
        self.army = army
        self.other_armies: Sequence[Army] = ()
        self.widget.partial = partial

    @property
    def army(self) -> Army:
        army: Army = self.widget.army
        return army

    @army.setter
    def army(self, army: Army) -> None:
        self.widget.army = army

    def to_python(self, value: Any) -> Setup | None:
        text = str(value or "")
        if not text.strip():
            return None
        try:
            reading = read_setup(text, self.army, self.other_armies)
        except UnreadableSetupError as error:
            raise forms.ValidationError(TEXT_FAULTS[error.fault] % error.values) from error
        if reading.setup.is_blank:
            return None
        _refuse_if_impossible(reading)
        return reading.setup if self.widget.partial else _finished(reading)


def _refuse_if_impossible(reading: Reading) -> None:
    reasons = [explain(problem) for problem in setup_problems(reading.setup, reading.army)]
    if reasons and reading.numbering == "us":
        reasons.append(str(READ_WITH["us"]))
    if reasons:
        raise forms.ValidationError(reasons)


def _finished(reading: Reading) -> Setup:
    """Once the whole army stands, the other squares are empty."""
    if left := Counter(reading.army) - Counter(reading.setup.pieces()):
        counted = ", ".join(pieces(count, rank) for rank, count in left.items())
        raise forms.ValidationError(_("Still to be placed: %(pieces)s.") % {"pieces": counted})
    return Setup(reading.setup.squares.replace(UNKNOWN, EMPTY))
