"""Two ways to note another player's set-up: only its flag, or all that one saw."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.forms.setups import SetupField
from games.rules import Army, Setup
from games.rules.setups import SPOTS
from games.setups.seen import with_flag_at


class FlagForm(forms.Form):
    flag = forms.TypedChoiceField(
        choices=[(spot, spot) for spot in SPOTS],
        coerce=int,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Tap one of the squares.")),
    )

    def __init__(self, data: QueryDict | None, known: Setup) -> None:
        super().__init__(data)
        self.known = known

    @property
    def setup(self) -> Setup:
        return with_flag_at(self.known, self.cleaned_data["flag"])


class SeenSetupForm(forms.Form):
    def __init__(self, data: QueryDict | None, known: Setup, army: Army) -> None:
        super().__init__(data, initial={"setup": "" if known.is_blank else str(known)})
        field = SetupField(label=_("What you saw"), army=army, partial=True, required=False)
        field.widget.from_across = True
        self.fields["setup"] = field

    @property
    def setup(self) -> Setup | None:
        setup: Setup | None = self.cleaned_data["setup"]
        return setup
