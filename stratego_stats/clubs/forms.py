from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from players.forms import NameField
from players.models import Player
from players.names import MAX_NAME_LENGTH
from stratego_stats.clubs.models import Club


class NewClubForm(forms.Form):
    name = NameField(label=_("Name of the club"), max_length=MAX_NAME_LENGTH)


class JoinForm(forms.Form):
    """Asks nothing, unless the club has a guest who may be the one joining."""

    guest = forms.ChoiceField(
        label=_("Have you played here already, as a guest?"),
        help_text=_("Then you take their place, with their games and rating."),
        widget=forms.RadioSelect,
        error_messages={"required": _("Say whether you are this guest.")},
    )

    def __init__(self, data: QueryDict | None, *, guests: Sequence[Player]) -> None:
        super().__init__(data)
        self._guests = {str(guest.pk): guest for guest in guests}
        choices = [
            (key, _("Yes, I am %(name)s") % {"name": guest.name})
            for key, guest in self._guests.items()
        ]
        self.fields["guest"].choices = [*choices, ("new", _("No, I am new"))]  # type: ignore[attr-defined]
        if not guests:
            del self.fields["guest"]

    @property
    def chosen_guest(self) -> Player | None:
        return self._guests.get(self.cleaned_data.get("guest", ""))


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label=_("Name of the club"), max_length=MAX_NAME_LENGTH)
    is_family = forms.BooleanField(
        label=_("This is a family"),
        help_text=_("Its members see its table on their home page, and log their games in it."),
        required=False,
    )
    season_month = forms.TypedChoiceField(label=_("A season starts in"), choices=MONTHS, coerce=int)

    class Meta:
        model = Club
        fields = ["name", "is_family", "points_win", "points_draw", "points_loss", "season_month"]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if not data["points_loss"] <= data["points_draw"] <= data["points_win"] <= 1000:
            raise forms.ValidationError(
                _("A win is worth most and a loss least, and none more than 1,000.")
            )
