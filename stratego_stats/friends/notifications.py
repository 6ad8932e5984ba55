import logging
from functools import partial

from django.conf import settings
from django.core.cache import cache
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from players.models import Log, User
from players.services import verified_email

logger = logging.getLogger(__name__)
_QUIET_TIME = 60 * 60


def tell_of_offers(log: Log) -> None:
    if settings.MAIL_ENABLED and log.owner and log.owner.wants_offer_mail:
        transaction.on_commit(partial(_send, log.owner))


def _send(user: User) -> None:
    address, key = verified_email(user), f"offer-mail:{user.pk}"
    if not address or not cache.add(key, True, _QUIET_TIME):
        return
    with translation.override(user.usual_language):
        subject = _("A Stratego game waits for you to confirm it")
        body = render_to_string("friends/offer_email.txt", {"site_url": settings.SITE_URL})
    try:
        send_mail(subject, body, None, [address])
    except OSError as error:  # the game is saved, and waits in the inbox all the same
        logger.warning("A notice of an offer was not sent: %s", type(error).__name__)
