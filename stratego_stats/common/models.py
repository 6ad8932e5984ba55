from django.db import models
from django.utils import timezone

from players.models import User


class SentMail(models.Model):
    """One message to one address, kept for a day to hold the limits across workers."""

    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    mailbox = models.CharField(max_length=64, db_index=True)  # a hash, never the address
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "sharing_sentmail"  # its name in released databases

    def __str__(self) -> str:
        return f"mail {self.pk}"


class Unsubscribed(models.Model):
    mailbox = models.CharField(max_length=64, primary_key=True)

    class Meta:
        db_table = "sharing_unsubscribed"

    def __str__(self) -> str:
        return self.mailbox
