"""The forms of the owner's settings. They leave out whatever the environment decides."""

import ipaddress
import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.choices import DEFAULT_NAME, Choices
from players.models import MailSecurity, Signup
from players.names import one_line
from stratego_stats.common.domains import in_ascii

_USUAL_PORTS = {MailSecurity.STARTTLS: 587, MailSecurity.TLS: 465, MailSecurity.NONE: 25}
# A stored password is only ever sent to where, and in the way that, it was typed for.
_ACCOUNT = ("mail_host", "mail_port", "mail_security", "mail_user")
_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class SiteForm(forms.Form):
    name = forms.CharField(
        label=_("The site’s name"),
        help_text=_("It is at the top of every page, in mail and on the pictures of shared links."),
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": DEFAULT_NAME, "autocomplete": "off"}),
    )
    signup = forms.ChoiceField(
        label=_("Who may sign up"), choices=Signup.choices, widget=forms.RadioSelect
    )

    def __init__(self, chosen: Choices, data: Any = None) -> None:
        super().__init__(data, initial={"name": chosen.stored.name, "signup": chosen.signup})
        if chosen.signup_is_fixed:
            del self.fields["signup"]

    def clean_name(self) -> str:
        name = one_line(self.cleaned_data["name"])
        self.fields["name"].run_validators(name)  # composing accents can lengthen it
        return name


class MailForm(forms.Form):
    mail_host = forms.CharField(
        label=_("Mail server"),
        help_text=_("Your mail provider calls it the outgoing or SMTP server."),
        max_length=253,
        widget=forms.TextInput({**_AS_TYPED, "placeholder": "smtp.example.org"}),
    )
    mail_security = forms.ChoiceField(label=_("Encryption"), choices=MailSecurity.choices)
    mail_port = forms.IntegerField(
        label=_("Port"),
        help_text=_("Leave it empty for the usual one."),
        required=False,
        min_value=1,
        max_value=65535,
    )
    mail_user = forms.CharField(
        label=_("User name"), required=False, max_length=254, widget=forms.TextInput(_AS_TYPED)
    )
    mail_password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        max_length=500,
        # Or a browser would fill in the owner's password for this site.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    mail_sender = forms.EmailField(
        label=_("Sender’s address"),
        help_text=_("Most mail servers only send from an address that is yours."),
        max_length=254,
    )

    def __init__(self, chosen: Choices, data: Any = None) -> None:
        self._stored = chosen.stored
        shown = (*_ACCOUNT, "mail_sender") if self._stored.mail_host else ("mail_sender",)
        super().__init__(data, initial={name: getattr(self._stored, name) for name in shown})
        if self._stored.mail_password:
            self.fields["mail_password"].help_text = _(
                "One is stored. Leave this empty to keep it."
            )
        if chosen.mail_is_fixed:
            self.fields["mail_sender"].required = False
            for name in (*_ACCOUNT, "mail_password"):
                del self.fields[name]
        if chosen.sender_is_fixed:
            del self.fields["mail_sender"]

    def clean_mail_host(self) -> str:
        host: str = self.cleaned_data["mail_host"]
        try:
            return _host_name(host)
        except ValueError:
            message = _("Give only the server’s name, such as smtp.example.org, without a port.")
            raise forms.ValidationError(message) from None

    def clean_mail_user(self) -> str:
        return one_line(self.cleaned_data["mail_user"])

    def clean(self) -> None:
        if "mail_host" not in self.fields:
            return
        if not self.errors:
            self._settle_port()
        if not self.errors:
            self._settle_password()
        if self.errors and self.cleaned_data.get("mail_password"):
            self.add_error("mail_password", _("Type the password again. It is never shown."))

    def _settle_port(self) -> None:
        data = self.cleaned_data
        security = MailSecurity(data["mail_security"])
        data["mail_port"] = data["mail_port"] or _USUAL_PORTS[security]
        if data["mail_port"] == _USUAL_PORTS[MailSecurity.TLS] and security != MailSecurity.TLS:
            self.add_error("mail_security", _("Port 465 needs SSL/TLS."))

    def _settle_password(self) -> None:
        data = self.cleaned_data
        if data["mail_password"] and not data["mail_user"]:
            self.add_error("mail_user", _("Give the user name that goes with the password."))
        if data["mail_password"] or not data["mail_user"]:
            return
        if not self._stored.mail_password:
            self.add_error("mail_password", _("Give the password that goes with the user name."))
        elif any(data[name] != getattr(self._stored, name) for name in _ACCOUNT):
            message = _("You changed the server or the user name, so type the password again.")
            self.add_error("mail_password", message)
        else:
            data["mail_password"] = self._stored.mail_password


class TestMessageForm(forms.Form):
    to = forms.EmailField(label=_("Send it to"), max_length=254)


def _host_name(text: str) -> str:
    try:
        return str(ipaddress.ip_address(text.strip("[]")))
    except ValueError:
        host = in_ascii(text)
    if not re.fullmatch(r"[a-z0-9_.-]{1,253}", host):
        raise ValueError(text)
    return host
