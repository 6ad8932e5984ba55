from django.db import models
from django.db.models import Q
from django.utils import timezone

from jobs.models import Job
from players.models import Log


class Change(models.Model):
    """Which games one write touched. Delivery and the statistics both follow these rows."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="changes")
    version = models.UUIDField()  # the log's, after the write
    games = models.JSONField(null=True)  # their keys; null where the writer did not say
    is_pending = models.BooleanField(default=False)  # other logs have yet to hear of it
    is_bulk = models.BooleanField(default=False)  # one of several rows for one large write
    has_moved = models.BooleanField(default=False)  # the games got other players or another day
    is_merge = models.BooleanField(default=False, db_default=False)  # of two of their players
    is_removal = models.BooleanField(default=False, db_default=False)  # they went to the bin
    # Where the games got another event or round: the event that they had, which may be "".
    former_event = models.TextField(null=True)  # noqa: DJ001
    copied_from = models.BigIntegerField(null=True)  # for new copies, the key of the other log
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="changes")  # delivers it
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["log"], condition=Q(is_pending=True), name="pending")]

    def __str__(self) -> str:
        return f"change {self.pk}"
