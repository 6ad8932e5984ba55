import datetime
import secrets
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from players.links import new_token, on_site
from players.models import User
from players.names import MAX_NAME_LENGTH
from stratego_stats.friends.models import INVITATION_TIME
from stratego_stats.operating.secret_key import secret_key_in


class SiteKey(models.Model):
    """The generated secret key, kept with the data that it signs.

    So every server on this database has the same one, and a backup or a move takes it along.
    """

    value = models.TextField()

    def __str__(self) -> str:
        return "the site's key"

    @classmethod
    def current(cls) -> str:
        first = {"value": secret_key_in(settings.DATA_DIR)}
        return cls.objects.get_or_create(pk=1, defaults=first)[0].value


def new_setup_token() -> str:
    return secrets.token_urlsafe(16)


class SetupLink(models.Model):
    """The one link that makes a new site's owner. Using it deletes it."""

    token = models.CharField(max_length=32, default=new_setup_token)

    def __str__(self) -> str:
        return "the link that makes the owner"


class AccountInvitationQuerySet(models.QuerySet["AccountInvitation"]):
    def open(self) -> Self:
        fresh = self.filter(created_at__gt=timezone.now() - INVITATION_TIME)
        return fresh.filter(maker__in=User.objects.site_owners())


class AccountInvitation(models.Model):
    """A link from an owner that makes one account. Using or revoking it deletes it."""

    maker = models.ForeignKey(User, models.CASCADE, related_name="account_invitations")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # of whom it is for
    token = models.CharField(max_length=32, default=new_token, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = AccountInvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation {self.pk} to the site"

    @property
    def link(self) -> str:
        return on_site(reverse("invited_signup", args=[self.token]))

    @property
    def expires_at(self) -> datetime.datetime:
        return self.created_at + INVITATION_TIME
