from allauth.mfa.adapter import DefaultMFAAdapter
from django.utils.translation import gettext_lazy as _

from stratego_stats.common.links import qr_code


class TwoFactorAdapter(DefaultMFAAdapter):
    error_messages = {
        **DefaultMFAAdapter.error_messages,
        "incorrect_code": _("That code is wrong, or has been used. Try the app’s next one."),
    }

    def build_totp_svg(self, url: str) -> str:
        """For use in the page itself, since the security policy allows no data: pictures."""
        return qr_code(url)
