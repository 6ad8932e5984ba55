import datetime
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from players.links import new_token, on_site
from players.models import Player, User

INVITATION_TIME = datetime.timedelta(days=14)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        fresh = self.filter(created_at__gt=timezone.now() - INVITATION_TIME, player__user=None)
        return fresh.filter(maker__is_active=True).select_related("player__log", "maker")


class Invitation(models.Model):
    """Whoever opens it may become this guest. Accepting or withdrawing it deletes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    maker = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, default=new_token, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    has_made_account = models.BooleanField(default=False, db_default=False)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    @property
    def link(self) -> str:
        return on_site(self.get_absolute_url())

    @property
    def expires_at(self) -> datetime.datetime:
        return self.created_at + INVITATION_TIME
