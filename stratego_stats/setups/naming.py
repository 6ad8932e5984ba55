from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.setups import MAX_SETUP_NAME_LENGTH
from games.setups.saved import MOST_SAVED_SETUPS


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Name it to keep it"),
        help_text=_("Then you can edit it, add notes and share it."),
        max_length=MAX_SETUP_NAME_LENGTH,
    )

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


def library_is_full() -> str:
    message = gettext("You can have %(count)d saved set-ups. Delete one first.")
    return message % {"count": MOST_SAVED_SETUPS}
