"""Who may be sent what. The counts are in the database, so they hold across workers."""

import datetime
import hashlib

from django.core import signing
from django.utils import timezone

from players.models import User
from stratego_stats.common.domains import in_ascii
from stratego_stats.common.models import SentMail

ADDRESSES_A_MESSAGE = 10
SENDER_A_DAY = 50
MAILBOX_A_DAY = 10
MESSAGE_LENGTH = 500


def _signer() -> signing.Signer:
    """Made anew each time, since restoring a backup changes the site's key."""
    return signing.Signer(salt="unsubscribe", sep=".")


def mailbox(address: str) -> str:
    """Equal for Gran@example.com and gran+chess@example.com, which reach one person."""
    name, _, domain = address.rpartition("@")
    name = name.casefold().partition("+")[0]
    return hashlib.sha256(f"{name}@{in_ascii(domain)}".encode()).hexdigest()


def unsubscribe_token(address: str) -> str:
    return _signer().sign(mailbox(address))


def mailbox_in(token: str) -> str | None:
    try:
        return _signer().unsign(token)
    except signing.BadSignature:
        return None


class SenderLimitError(Exception):
    pass


class MailboxLimitError(Exception):
    pass


def forget_old_mail() -> None:
    SentMail.objects.filter(sent_at__lt=timezone.now() - datetime.timedelta(days=1)).delete()


def reserve(sender: User, address: str) -> SentMail:
    """Written first and counted after, so that two workers cannot both take the last place."""
    forget_old_mail()
    place = SentMail.objects.create(sender=sender, mailbox=mailbox(address), sent_at=timezone.now())
    for lookup, limit, error in (
        ({"sender": sender}, SENDER_A_DAY, SenderLimitError),
        ({"mailbox": place.mailbox}, MAILBOX_A_DAY, MailboxLimitError),
    ):
        if SentMail.objects.filter(**lookup).count() > limit:
            place.delete()
            raise error
    return place
