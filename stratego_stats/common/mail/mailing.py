import hashlib
from dataclasses import asdict
from typing import Protocol

from django.contrib import messages
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from players import choices
from players.access import SignedInRequest
from players.services import verified_email
from stratego_stats.common.mail.forms import EmailForm
from stratego_stats.common.mail.sending import Delivery, send_to_each

_REMEMBERED_SECONDS = 24 * 60 * 60


class Compose(Protocol):
    def __call__(self, *, to: str, reply_to: str, line: str) -> EmailMessage: ...


class Mailing:
    """The "By email" part of a page that hands out a link."""

    def __init__(self, request: SignedInRequest) -> None:
        self._request = request
        self._session_key = f"failed mail {request.path}"
        self.sender = verified_email(request.user) if choices.in_force().mail_enabled else None
        self.delivery: Delivery | None = None
        if request.method == "POST":
            self.form = EmailForm(request.POST)
        elif failure := request.session.pop(self._session_key, None):
            self.delivery = Delivery(**failure["delivery"])
            # Sending again must not write twice to those who have it.
            to = ", ".join(self.delivery.failed)
            self.form = EmailForm(initial={"to": to, "line": failure["line"]})
        else:
            self.form = EmailForm()

    def send(self, compose: Compose) -> bool:
        """Whether the form was taken. If so, redirect to the page, which says how it went."""
        if not ((sender := self.sender) and self.form.is_valid()):
            return False
        line = self.form.cleaned_data["line"]
        delivery = send_to_each(
            self._request.user,
            self._not_yet_sent(),
            lambda address: compose(to=address, reply_to=sender, line=line),
        )
        if delivery.failed:
            cache.delete_many([self._mark(address) for address in delivery.failed])
            self._request.session[self._session_key] = {"delivery": asdict(delivery), "line": line}
        elif delivery.sent:
            sent = {"addresses": ", ".join(delivery.sent)}
            messages.success(self._request, _("Sent to %(addresses)s.") % sent)
        return True

    def _not_yet_sent(self) -> list[str]:
        """A double tap, or a reload while the mail server is slow, posts one form twice."""
        addresses: list[str] = self.form.cleaned_data["to"]
        if not self.form.cleaned_data["key"]:  # a page of release 0.2.0
            return addresses
        fresh = []
        repeated = []
        for address in addresses:
            if cache.add(self._mark(address), True, _REMEMBERED_SECONDS):
                fresh.append(address)
            else:
                repeated.append(address)
        if repeated:
            message = _("You had already sent this to %(addresses)s, so it is not sent again.")
            messages.info(self._request, message % {"addresses": ", ".join(repeated)})
        return fresh

    def _mark(self, address: str) -> str:
        data = self.form.cleaned_data
        mail = (self._request.user.pk, data["key"], address.casefold(), data["line"])
        return f"mailed:{hashlib.sha256(repr(mail).encode()).hexdigest()}"
