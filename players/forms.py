import functools
import zoneinfo
from typing import Any, cast

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from players import choices
from players.models import Numbering, User
from players.names import MAX_NAME_LENGTH, one_line
from players.services import verified_email


@functools.cache
def time_zones() -> dict[str, str]:
    names = zoneinfo.available_timezones() - {"localtime", "Factory"}
    return {name: name.replace("_", " ") for name in sorted(names)}


class BrowserTimeZoneField(forms.CharField):
    """Filled in by a script. Nobody sees it, so a value that is no zone is dropped, not refused."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean(self, value: Any) -> str:
        return value if value in time_zones() else ""


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class SignupForm(allauth_forms.SignupForm):
    time_zone = BrowserTimeZoneField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Handle")
        self.fields["username"].help_text = _("One word to sign in with, such as your first name.")
        self.fields["username"].widget.attrs["autocapitalize"] = "none"
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")


class LoginForm(allauth_forms.LoginForm):
    time_zone = BrowserTimeZoneField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Handle or email")
        self.fields["login"].widget.attrs["autocapitalize"] = "none"

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        # An account made on the command line has not met a browser yet.
        if isinstance(self.user, User) and not self.user.time_zone:
            self.user.time_zone = self.cleaned_data["time_zone"]
            self.user.save(update_fields=["time_zone"])
        response: HttpResponse = super().login(request, redirect_url)
        return response


class ResetPasswordForm(allauth_forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """A mistyped new address must not open an account that has a verified one."""
        email = super().clean_email()
        users = cast(list[User], self.users)
        self.users = [user for user in users if verified_email(user) in (None, email.lower())]
        return email


class PreferencesForm(forms.Form):
    name = NameField(
        label=_("Your name"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("As it appears in your games and on what you share."),
    )
    language = forms.ChoiceField(
        label=_("Language"), choices=[("", _("As my browser")), *settings.LANGUAGES], required=False
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=time_zones, help_text=_("It decides which day “today” is.")
    )
    numbering = forms.ChoiceField(
        label=_("Numbers on the pieces"),
        choices=Numbering,
        widget=forms.RadioSelect,
        required=False,
    )
    wants_offer_mail = forms.BooleanField(
        label=_("Email me when a game waits for me to confirm it"),
        help_text=_("At most once an hour, and only to a verified address."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not choices.in_force().mail_enabled:
            del self.fields["wants_offer_mail"]
