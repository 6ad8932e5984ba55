import secrets

from django.conf import settings
from django.db import models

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
