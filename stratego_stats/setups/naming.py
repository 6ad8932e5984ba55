from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.setups import MAX_SETUP_NAME_LENGTH
from players.forms import NameField


class NameForm(forms.Form):
    name = NameField(
        label=_("Name it to keep it"),
        help_text=_("Then you can edit it, add notes and share it."),
        max_length=MAX_SETUP_NAME_LENGTH,
    )
