import re

from django import forms
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

from players.links import new_token
from stratego_stats.common.mail import limits


class EmailForm(forms.Form):
    to = forms.CharField(
        label=_("To"),
        help_text=_("One address, or several with commas between."),
        max_length=300 * limits.ADDRESSES_A_MESSAGE,
        widget=forms.TextInput({"inputmode": "email", "autocapitalize": "none"}),
    )
    line = forms.CharField(
        label=_("A line from you (optional)"),
        required=False,
        max_length=limits.MESSAGE_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )
    # New each time that the form is shown, which tells a repeated POST from a second mail.
    key = forms.CharField(required=False, initial=new_token, widget=forms.HiddenInput)

    def clean_to(self) -> list[str]:
        # Of "Gran <gran@example.com>", as a mail program copies it, the address is enough.
        text = re.sub(
            r'(?<![^\s,;])(?:"[^"]*"|[^,;<>@"])*<([^<>]*)>', r" \1 ", self.cleaned_data["to"]
        )
        addresses = list({a.casefold(): a for a in re.findall(r"[^\s,;]+", text)}.values())
        if not 0 < len(addresses) <= limits.ADDRESSES_A_MESSAGE:
            message = _("Give between 1 and %(limit)d addresses.")
            raise forms.ValidationError(message, params={"limit": limits.ADDRESSES_A_MESSAGE})
        if wrong := [address for address in addresses if not _is_address(address)]:
            message = _("“%(address)s” is not an email address.")
            raise forms.ValidationError([message % {"address": address[:100]} for address in wrong])
        return addresses


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
        limits.mailbox(text)
    except (forms.ValidationError, UnicodeError):
        return False
    # Quoting, encoding and routing are all ways to spell one mailbox as if it were another.
    return not re.search(r'["%!]|=\?', text)
