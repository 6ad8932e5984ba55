from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.utils.translation import gettext_lazy as _

from players.forms import NameField
from players.names import MAX_NAME_LENGTH


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=254)


class InvitationForm(forms.Form):
    name = NameField(
        label=_("Who is it for?"),
        help_text=_("Optional. It helps you to tell your invitations apart."),
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class AddAccountForm(forms.Form):
    handle = forms.CharField(
        label=_("Handle"),
        help_text=_("One word that they sign in with, such as their first name."),
        max_length=40,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_("Optional. They can add it themselves later."),
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def clean_handle(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["handle"]))

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if EmailAddress.objects.filter(email=email).exists():
            raise forms.ValidationError(_("Another account has that address."))
        return email
