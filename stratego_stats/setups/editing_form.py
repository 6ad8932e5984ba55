"""The form with which a set-up is made or changed."""

from itertools import count
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms.armies import ArmyField, army_text
from games.forms.saved_army import USUAL_ARMIES
from games.forms.setups import SetupField
from games.models import SavedArmy
from games.models.setups import MAX_SETUP_NAME_LENGTH, MAX_SETUP_NOTES_LENGTH
from games.rules import RULESETS, Army, Rules
from games.rules.rulesets import CLASSIC_ARMY
from games.rules.validation import army_problems
from games.wording.labels import RULESET_NAMES
from players.forms import NameField
from players.models import User


class SetupForm(forms.Form):
    army = ArmyField(label=_("Army"), widget=forms.Select({"data-setup-army": True}))
    setup = SetupField(label=_("Set-up"))
    name = NameField(
        label=_("Name"),
        required=False,
        max_length=MAX_SETUP_NAME_LENGTH,
        help_text=_("Leave it empty, and it gets a number."),
    )
    notes = forms.CharField(
        label=_("Notes"),
        required=False,
        max_length=MAX_SETUP_NOTES_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user = user
        # The army need not be one of the user's: a friend's set-up can be copied.
        chosen = self._chosen_army()
        armies = _armies_of(user)
        armies.setdefault(chosen, gettext("Other army"))
        self.initial["army"] = army_text(chosen)
        self.fields["army"].widget.choices = [(army_text(a), name) for a, name in armies.items()]
        editor = cast("SetupField", self.fields["setup"])
        editor.army = chosen
        editor.other_armies = list(armies)

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["name"]:
            self.cleaned_data["name"] = self._unasked_name()

    def _chosen_army(self) -> Army:
        try:
            army = ArmyField().clean(self["army"].data or self.initial.get("army"))
        except forms.ValidationError:
            return CLASSIC_ARMY
        return army if army and _is_playable(army) else CLASSIC_ARMY

    def _unasked_name(self) -> str:
        """The same again keeps its name, so that saving twice adds nothing."""
        saved = self._user.own_log.saved_setups
        if same := saved.filter(squares=self.cleaned_data["setup"].squares).first():
            return same.name
        taken = set(saved.values_list("name", flat=True))
        names = (gettext("Set-up %(number)s") % {"number": number} for number in count(1))
        return next(name for name in names if name not in taken)


def _is_playable(army: Army) -> bool:
    return not any(army_problems(army, Rules(RULESETS["classic"])))


def _armies_of(user: User) -> dict[Army, str]:
    """Each ruleset's, and those that are saved in the user's own log or in a club's."""
    armies = {army: str(RULESET_NAMES[key]) for key, army in USUAL_ARMIES.items()}
    for saved in SavedArmy.objects.filter(log__in=[user.own_log, *user.club_logs()]):
        armies.setdefault(saved.army, saved.name)
    return armies
