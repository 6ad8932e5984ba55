import logging
import smtplib
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from players import choices
from players.models import User
from stratego_stats.common.mail import limits
from stratego_stats.common.models import Unsubscribed

logger = logging.getLogger(__name__)


@dataclass
class Delivery:
    sent: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # with the reason for each address


class NotSentError(Exception):
    def __init__(self, reason: str, *, stops_all: bool = False) -> None:
        self.reason = reason
        self.stops_all = stops_all


def send_to_each(
    sender: User, to: Sequence[str], compose: Callable[[str], EmailMessage]
) -> Delivery:
    """Accounts for every address. No new message is begun after EMAIL_TIMEOUT has passed twice."""
    delivery = Delivery()
    stopped = ""
    deadline = time.monotonic() + 2 * (settings.EMAIL_TIMEOUT or 0)
    for address in to:
        if time.monotonic() > deadline:
            stopped = stopped or _("the mail server is too slow just now")
        try:
            if stopped:
                raise NotSentError(stopped)
            _send(sender, address, compose(address))
        except NotSentError as error:
            delivery.failed[address] = error.reason
            stopped = stopped or (_("not tried, for the same reason") if error.stops_all else "")
        else:
            delivery.sent.append(address)
    return delivery


def _send(sender: User, address: str, message: EmailMessage) -> None:
    if Unsubscribed.objects.filter(mailbox=limits.mailbox(address)).exists():
        raise NotSentError(_("this address has asked for no mail from this site"))
    try:
        place = limits.reserve(sender, address)
    except limits.SenderLimitError:
        reason = _("you have sent %(limit)d emails in a day, which is the most")
        raise NotSentError(reason % {"limit": limits.SENDER_A_DAY}, stops_all=True) from None
    except limits.MailboxLimitError:
        reason = _(
            "this address has had %(limit)d emails from this site in a day, which is the most"
        )
        raise NotSentError(reason % {"limit": limits.MAILBOX_A_DAY}) from None
    message.connection = connection = choices.in_force().mail_connection()
    try:
        connection.open()
    except OSError as error:
        logger.warning("The mail server failed: %s", type(error).__name__)
        place.delete()
        raise NotSentError(
            _("the mail server is down or does not answer"), stops_all=True
        ) from error
    try:
        message.send()
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPResponseException, ValueError):
        raise NotSentError(_("the mail server refused it")) from None
    except OSError as error:
        logger.warning("The mail server failed: %s", type(error).__name__)
        raise NotSentError(
            _("the mail server stopped answering, so it may yet arrive"), stops_all=True
        ) from error
    finally:
        with suppress(OSError):
            connection.close()
