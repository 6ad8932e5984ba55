"""The site's name, who may sign up, and its mail: the environment's word, else the owner's."""

import time
from dataclasses import dataclass
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import get_connection
from django.db import DatabaseError

from players.models import MailSecurity, Signup, SiteChoices
from players.names import for_mail_header

DEFAULT_NAME = "Stratego Stats"
KEPT_SECONDS = 2.0  # how long a process may miss a change that another process made


@dataclass(frozen=True)
class Choices:
    stored: SiteChoices

    @property
    def name(self) -> str:
        return self.stored.name or DEFAULT_NAME

    @property
    def signup_is_fixed(self) -> bool:
        """Whether the environment decides, so that the owner cannot."""
        return bool(settings.SIGNUP_IS_SET or settings.SIGNUP != Signup.OPEN)

    @property
    def signup(self) -> str:
        if self.signup_is_fixed or not self.stored.signup:
            return str(settings.SIGNUP)
        return self.stored.signup

    @property
    def mail_is_fixed(self) -> bool:
        return bool(settings.MAIL_ENABLED)

    @property
    def mail_enabled(self) -> bool:
        return self.mail_is_fixed or bool(self.stored.mail_host)

    @property
    def mail_host(self) -> str:
        return settings.EMAIL_HOST if self.mail_is_fixed else self.stored.mail_host

    @property
    def sender_is_fixed(self) -> bool:
        return bool(settings.SENDER_IS_SET)

    @property
    def sender(self) -> str:
        if self.sender_is_fixed or not (self.stored.name or self.stored.mail_sender):
            return settings.DEFAULT_FROM_EMAIL
        address = self.stored.mail_sender or parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
        quoted_name = for_mail_header(self.name).replace("\\", "\\\\").replace('"', '\\"')
        return f'"{quoted_name}" <{address}>'

    def mail_connection(self) -> Any:
        if self.mail_is_fixed or not self.stored.mail_host:
            return get_connection()
        return get_connection(
            settings.SMTP_BACKEND,
            host=self.stored.mail_host,
            port=self.stored.mail_port,
            username=self.stored.mail_user,
            password=self.stored.mail_password,
            use_tls=self.stored.mail_security == MailSecurity.STARTTLS,
            use_ssl=self.stored.mail_security == MailSecurity.TLS,
        )


class _Kept:
    choices = Choices(SiteChoices())
    until = float("-inf")


def in_force() -> Choices:
    """As read a moment ago, so that a page costs no query. It does without the database too."""
    if time.monotonic() < _Kept.until:
        return _Kept.choices
    try:
        return afresh()
    except DatabaseError:
        return keep(_Kept.choices.stored)


def afresh() -> Choices:
    """For whatever must not act on a choice that has just been changed."""
    return keep(SiteChoices.objects.first() or SiteChoices())


def last_known() -> Choices:
    """For error pages, which must not wait for a database that is away."""
    return _Kept.choices


def choose(**fields: str | int) -> Choices:
    """Stores these fields of `SiteChoices`, and leaves the others as they are."""
    SiteChoices.objects.update_or_create(pk=SiteChoices.KEY, defaults=fields)
    return afresh()


def keep(stored: SiteChoices) -> Choices:
    choices = Choices(stored)
    _Kept.choices = choices
    _Kept.until = time.monotonic() + KEPT_SECONDS
    return choices
