from django import forms
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from players.forms import NameField
from players.names import MAX_NAME_LENGTH
from stratego_stats.clubs.models import Club


class NewClubForm(forms.Form):
    name = NameField(label=_("Name of the club"), max_length=MAX_NAME_LENGTH)


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label=_("Name of the club"), max_length=MAX_NAME_LENGTH)
    season_month = forms.TypedChoiceField(label=_("A season starts in"), choices=MONTHS, coerce=int)

    class Meta:
        model = Club
        fields = ["name", "points_win", "points_draw", "points_loss", "season_month"]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if not data["points_loss"] <= data["points_draw"] <= data["points_win"] <= 1000:
            raise forms.ValidationError(
                _("A win is worth most and a loss least, and none more than 1,000.")
            )
