import datetime
from typing import Any, Self
from uuid import uuid4

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Log, User

# Every step renews the lease. Once it has run out, the job's process is taken for dead.
LEASE = datetime.timedelta(minutes=2)


class TakenOverError(Exception):
    """The job was cancelled, or another process runs it now."""


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(finished_at=None)

    def due(self) -> Self:
        """Nobody holds them, and no earlier job in the same log is still to be finished."""
        earlier = Job.objects.unfinished().filter(log=OuterRef("log"), pk__lt=OuterRef("pk"))
        return self.unfinished().filter(~Exists(earlier), not_before__lte=timezone.now())


class Job(models.Model):
    class State(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"  # it is finished once it has taken back what it did

    class Problem(models.TextChoices):
        DISK_FULL = "disk_full", _("The server’s disk is full.")
        DATABASE = "database", _("The database did not answer.")
        INTERRUPTED = "interrupted", _("The work was interrupted.")
        FAULT = "fault", _("Something went wrong on the server.")

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    kind = models.CharField(max_length=32)  # a key of settings.JOB_KINDS
    arguments = models.JSONField(default=dict)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="jobs")  # who sees it
    log = models.ForeignKey(Log, models.CASCADE, null=True, related_name="jobs")  # its queue
    language = models.CharField(max_length=16)

    state = models.CharField(max_length=16, choices=State, default=State.WORKING)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)  # 0 while it is not known
    outcome = models.JSONField(default=dict)  # what it has achieved so far
    problem = models.CharField(max_length=16, choices=Problem, blank=True)

    holder = models.UUIDField(null=True)  # random, and new for each attempt
    attempts = models.PositiveIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)  # the end of a lease, or of a pause
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["log"], condition=Q(finished_at=None), name="unfinished_jobs")
        ]

    def __str__(self) -> str:
        return f"job {self.pk} ({self.kind})"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.uuid])

    @property
    def is_working(self) -> bool:
        return self.state == self.State.WORKING

    @property
    def is_done(self) -> bool:
        return self.state == self.State.DONE

    @property
    def has_failed(self) -> bool:
        return self.state == self.State.FAILED

    def is_queued(self) -> bool:
        """An earlier job in its log is still to be finished."""
        earlier = Job.objects.unfinished().filter(log=self.log_id, pk__lt=self.pk)
        return self.log_id is not None and earlier.exists()

    def claim(self) -> bool:
        """Whether this process got the job: it does if nobody has claimed it since it was read."""
        as_read = Job.objects.unfinished().filter(pk=self.pk, attempts=self.attempts)
        self.holder = uuid4()
        self.attempts += 1
        self.not_before = timezone.now() + LEASE
        return bool(
            as_read.update(holder=self.holder, attempts=self.attempts, not_before=self.not_before)
        )

    def report(self, **changes: Any) -> None:
        """Save how far the job is, and renew its lease.

        Inside a step's transaction it also rolls the step back if the job has been taken over.
        """
        usual = {"not_before": timezone.now() + LEASE}
        if self.is_working:
            changes.setdefault("problem", "")
        if not Job.objects.filter(pk=self.pk, holder=self.holder).update(**(usual | changes)):
            raise TakenOverError
        for name, value in changes.items():
            setattr(self, name, value)
