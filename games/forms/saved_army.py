from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.formats.army_json import MAX_ARMY_NAME_LENGTH, NamedArmy
from games.forms.numbers import WholeNumberField
from games.rules import RANKS, RULESETS, Army, Rank, Rules
from games.rules.validation import army_problems
from games.wording.armies import army_label
from games.wording.labels import RANK_NAMES, RULESET_NAMES
from games.wording.problems import explain
from players.forms import NameField

USUAL_ARMIES = {key: ruleset.army for key, ruleset in RULESETS.items() if ruleset.army}
_COUNTED_RANKS = [rank for rank in RANKS if rank is not Rank.FLAG]  # every army has one flag


class SavedArmyForm(forms.Form):
    ruleset = forms.ChoiceField(
        label=_("Start from"),
        choices={key: RULESET_NAMES[key] for key in USUAL_ARMIES},
        widget=forms.RadioSelect,
    )
    name = NameField(
        label=_("Name"),
        required=False,
        max_length=MAX_ARMY_NAME_LENGTH,
        help_text=_("Such as “Our box”. Leave it empty to name it after what is different."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for rank in _COUNTED_RANKS:
            self.fields[rank] = WholeNumberField(label=RANK_NAMES[rank], min_value=0)

    @staticmethod
    def values_of(named: NamedArmy) -> dict[str, Any]:
        counts = {rank.value: named.army.get(rank, 0) for rank in _COUNTED_RANKS}
        return {"name": named.name, "ruleset": named.ruleset, **counts}

    @property
    def ranks(self) -> list[tuple[Rank, forms.BoundField]]:
        return [(rank, self[rank]) for rank in _COUNTED_RANKS]

    @property
    def named(self) -> NamedArmy:
        data = self.cleaned_data
        army = Army({rank: data[rank] or 0 for rank in _COUNTED_RANKS} | {Rank.FLAG: 1})
        name = data["name"] or army_label(army, data["ruleset"])
        return NamedArmy(Truncator(name).chars(MAX_ARMY_NAME_LENGTH), data["ruleset"], army)

    def clean(self) -> None:
        if self.errors:
            return
        named = self.named
        if named.army == USUAL_ARMIES[named.ruleset]:
            self.add_error(None, _("This is the usual army. Take a piece away, or add one."))
        for problem in army_problems(named.army, Rules(RULESETS[named.ruleset])):
            self.add_error(None, explain(problem))
