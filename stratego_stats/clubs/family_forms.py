from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.models import Photo
from players.forms import NameField
from players.models import Player, User
from players.names import MAX_NAME_LENGTH

_TICKED_AT_FIRST = 6  # more people than that are hardly all family


class FamilyForm(forms.Form):
    name = NameField(label=_("Name of the family"), max_length=MAX_NAME_LENGTH)
    people = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Who belongs to it?"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    with_photos = forms.BooleanField(
        label=_("Copy the photos of these games too"), required=False, initial=True
    )

    def __init__(self, data: QueryDict | None, *, me: Player) -> None:
        people = me.log.players.filter(is_archived=False).exclude(pk=me.pk).order_by("key")
        initial = {
            "name": _("%(name)s’s family") % {"name": me.name[:60]},
            "people": people if len(people) <= _TICKED_AT_FIRST else [],
        }
        super().__init__(data, initial=initial)
        self.fields["people"].queryset = people  # type: ignore[attr-defined]
        if not Photo.objects.filter(game__log=me.log).exists():
            del self.fields["with_photos"]


class ChildsPasswordForm(forms.Form):
    # In plain view, since the adult has to pass it on.
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters. A few words are easiest to remember."),
        strip=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password


class ChildForm(ChildsPasswordForm):
    field_order = ["name", "handle", "password"]

    name = NameField(
        label=_("Name"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("With a guest’s name, the account gets that guest’s games."),
        widget=forms.TextInput({"list": "guests", "autocomplete": "off"}),
    )
    handle = forms.CharField(
        label=_("Handle"),
        max_length=User._meta.get_field("username").max_length,
        help_text=_("One word to sign in with."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_handle(self) -> Any:
        return get_adapter().clean_username(User.normalize_username(self.cleaned_data["handle"]))
