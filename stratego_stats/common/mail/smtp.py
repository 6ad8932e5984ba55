"""Django's SMTP backend, for passwords and domains beyond ASCII."""

import base64
import smtplib
from email.utils import parseaddr
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from stratego_stats.common.domains import in_ascii

_GO_ON = 334
_ACCEPTED = 235


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SslConnection if self.use_ssl else _Connection

    def _send(self, email_message: EmailMessage) -> bool:
        try:
            email_message.from_email = _with_ascii_domain(email_message.from_email)
            email_message.to = [_with_ascii_domain(to) for to in email_message.to]
            email_message.reply_to = [_with_ascii_domain(to) for to in email_message.reply_to]
        except UnicodeError as error:
            raise smtplib.SMTPRecipientsRefused({}) from error
        return bool(super()._send(email_message))  # type: ignore[misc]


class _Connection(smtplib.SMTP):
    receipt: tuple[int, bytes] | None = None  # the answer to the last message, which smtplib drops

    def data(self, msg: Any) -> tuple[int, bytes]:
        self.receipt = super().data(msg)
        return self.receipt

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """The standard asks for UTF-8, and smtplib takes ASCII alone."""
        if user.isascii() and password.isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            code, reply = self.docmd("AUTH PLAIN")
            answers = [f"\0{user}\0{password}"]
        else:
            code, reply = self.docmd("AUTH LOGIN")
            answers = [user, password]
        for answer in answers:
            if code == _GO_ON:
                code, reply = self.docmd(base64.b64encode(answer.encode()).decode())
        if code != _ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _SslConnection(_Connection, smtplib.SMTP_SSL):
    pass


def _with_ascii_domain(address: str) -> str:
    """The address may have a name before it."""
    domain = parseaddr(address)[1].rpartition("@")[2]
    if domain.isascii():
        return address
    return address.replace(f"@{domain}", f"@{in_ascii(domain)}")
