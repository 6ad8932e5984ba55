"""Telling someone by email that games wait for them."""

import logging
import threading

from django.conf import settings
from django.core.cache import cache
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from jobs.services import start_job
from jobs.work import Steps, Work
from players import choices
from players.models import Log, User
from players.services import verified_email

logger = logging.getLogger(__name__)
_QUIET_TIME = 60 * 60


def tell_of_offers(log: Log) -> None:
    """By a job, so that no save waits for the mail server."""
    user = log.owner if choices.in_force().mail_enabled else None
    is_wanted = user and user.wants_offer_mail and verified_email(user)
    if is_wanted and cache.add(f"offer-mail:{log.owner_id}", True, _QUIET_TIME):
        start_job("offer_mail", {"user": log.owner_id})


class OfferMail(Work):
    def steps(self) -> Steps:
        user = User.objects.filter(pk=self.job.arguments["user"], is_active=True).first()
        chosen = choices.afresh()
        if chosen.mail_enabled and user and (address := verified_email(user)):
            # On a thread of its own, so that other jobs go on while the mail server is slow.
            sending = threading.Thread(target=_send, args=(chosen, user, address), daemon=True)
            sending.start()
            while sending.is_alive():
                yield
                sending.join(0.05)


def _send(chosen: choices.Choices, user: User, address: str) -> None:
    with translation.override(user.usual_language):
        subject = _("A Stratego game waits for you to confirm it")
        body = render_to_string("friends/offer_email.txt", {"site_url": settings.SITE_URL})
    try:
        send_mail(subject, body, chosen.sender, [address], connection=chosen.mail_connection())
    except OSError as error:  # the game is saved, and waits in the inbox all the same
        logger.warning("A notice of an offer was not sent: %s", type(error).__name__)
