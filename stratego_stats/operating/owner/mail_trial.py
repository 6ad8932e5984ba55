"""The owner's test message, and what the mail server made of it in a plain sentence."""

import base64
import smtplib
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from players.choices import Choices
from players.names import for_mail_header, one_line

_LONGEST_ANSWER = 400


@dataclass(frozen=True)
class Trial:
    is_sent: bool
    report: str


def send_test_message(chosen: Choices, to: str) -> Trial:
    connection = chosen.mail_connection()
    message = _message(chosen, to)
    message.connection = connection
    try:
        connection.open()
        message.send()
    except (OSError, ValueError) as error:  # smtplib's and ssl's errors are all OSErrors
        sentences = [_("The test message was not sent."), _cause(error)]
        answer = _answer_in(error)
        is_sent = False
    else:
        sent = _("The mail server took the message for %(address)s. See whether it arrives.")
        sentences = [sent % {"address": to}]
        # EMAIL_URL may name a backend that speaks to no server, such as the console.
        answer = getattr(getattr(connection, "connection", None), "receipt", None)
        is_sent = True
    finally:
        with suppress(OSError):
            connection.close()
    if answer:
        sentences.append(_("It answered: “%(answer)s”") % {"answer": _quoted(answer, connection)})
    return Trial(is_sent, " ".join(sentences))


def _message(chosen: Choices, to: str) -> EmailMessage:
    subject = _("A test message from %(site)s") % {"site": chosen.name}
    return EmailMessage(
        subject=for_mail_header(subject),
        body=_("If you can read this, %(url)s can send mail.") % {"url": settings.SITE_URL},
        from_email=chosen.sender,
        to=[to],
        headers={"Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname)},
    )


def _cause(error: Exception) -> str:
    check_port = _("Check the port and the encryption.")
    match error:
        case smtplib.SMTPAuthenticationError():
            return _("The mail server refused the user name or the password.")
        case smtplib.SMTPSenderRefused():
            return _("The mail server refused the sender’s address.")
        case smtplib.SMTPResponseException():
            return _("The mail server refused it.")
        case smtplib.SMTPNotSupportedError() if "STARTTLS" in str(error):
            return f"{_('The mail server offers no STARTTLS here.')} {check_port}"
        case smtplib.SMTPNotSupportedError():
            return f"{_('The mail server takes no password on this connection.')} {check_port}"
        case ssl.SSLCertVerificationError():
            untrusted = _("The mail server’s certificate cannot be trusted (%(reason)s).")
            return untrusted % {"reason": error.verify_message.rstrip(".")}
        case ssl.SSLError():
            return f"{_('No encrypted connection could be made.')} {check_port}"
        case smtplib.SMTPRecipientsRefused() | ValueError():
            return _("The mail server cannot send to that address.")
        case socket.gaierror():
            return _("No mail server of that name was found. Check its spelling.")
        case ConnectionRefusedError():
            return _("The connection was refused. Check the mail server’s name and port.")
        case TimeoutError() | smtplib.SMTPServerDisconnected():
            return f"{_('The mail server did not answer, or hung up.')} {check_port}"
    return _("The connection to the mail server failed (%(reason)s).") % {"reason": error}


def _answer_in(error: Exception) -> tuple[int, bytes | str] | None:
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code, error.smtp_error
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(iter(error.recipients.values()), None)
    return None


def _quoted(answer: tuple[int, bytes | str], connection: Any) -> str:
    """Without the password, since a server may repeat what it was sent."""
    code, words = answer
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    if password := connection.password:
        as_sent = (f"\0{connection.username}\0{password}", password)
        for secret in (*(base64.b64encode(form.encode()).decode() for form in as_sent), password):
            text = text.replace(secret, "…")
    return Truncator(one_line(f"{code} {text}")).chars(_LONGEST_ANSWER)
