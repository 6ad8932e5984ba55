from typing import Any

from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django.utils.translation import gettext_lazy as _

from players import choices
from stratego_stats.common.links import qr_code


class TwoFactorAdapter(DefaultMFAAdapter):
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": _("That code is wrong, or has been used. Try the app’s next one."),
    }

    def get_totp_issuer(self) -> str:
        # In an authenticator's link, a colon parts the issuer from the account.
        return choices.in_force().name.replace(":", "")

    def build_totp_svg(self, url: str) -> str:
        """For use in the page itself, since the security policy allows no data: pictures."""
        return qr_code(url)


class ActivateForm(ActivateTOTPForm):
    """Keeps its key until that is in use, where allauth makes a new one for each view of the page.

    A phone may well reload the page while its owner is in the app that took the key.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        session = context.request.session
        shown_before = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown_before:
            self.secret = shown_before
            session[SECRET_SESSION_KEY] = shown_before
