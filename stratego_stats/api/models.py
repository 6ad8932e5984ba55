import hashlib

from django.db import models

from players.models import User


def digest_of(secret: str) -> str:
    """A fast hash will do, since the secret is random and long."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    # Tokens from before the API had clubs were made for the own log alone, and stay so.
    reaches_clubs = models.BooleanField(default=True, db_default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Usage(models.Model):
    """How many requests a user has made in their present period of the rate limit."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    since = models.DateTimeField()
    requests = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"usage of user {self.pk}"
