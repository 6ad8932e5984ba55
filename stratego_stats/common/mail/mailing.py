from typing import Protocol

from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from players.access import SignedInRequest
from players.services import verified_email
from stratego_stats.common.mail.forms import EmailForm
from stratego_stats.common.mail.sending import Delivery, send_to_each


class Compose(Protocol):
    def __call__(self, *, to: str, reply_to: str, line: str) -> EmailMessage: ...


class Mailing:
    """The "By email" part of a page that hands out a link."""

    def __init__(self, request: SignedInRequest) -> None:
        self._request = request
        self.sender = verified_email(request.user) if settings.MAIL_ENABLED else None
        self.form = EmailForm(request.POST if request.method == "POST" else None)
        self.delivery: Delivery | None = None

    def send(self, compose: Compose) -> bool:
        """Whether the form was sent, and everyone in it got their message."""
        if not ((sender := self.sender) and self.form.is_valid()):
            return False
        data = self.form.cleaned_data
        self.delivery = send_to_each(
            self._request.user,
            data["to"],
            lambda address: compose(to=address, reply_to=sender, line=data["line"]),
        )
        if self.delivery.failed:
            # Sending again must not write twice to those who have it.
            self.form = EmailForm(initial={**data, "to": ", ".join(self.delivery.failed)})
            return False
        sent = {"addresses": ", ".join(self.delivery.sent)}
        messages.success(self._request, _("Sent to %(addresses)s.") % sent)
        return True
