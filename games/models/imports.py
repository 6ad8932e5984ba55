from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from jobs.models import Job
from players.models import Log


class Import(models.Model):
    """Files that were brought together, and can be undone together."""

    class State(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        DONE = "done"
        UNDONE = "undone"
        REPLACED = "replaced"  # by a later import of the same files

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    log = models.ForeignKey(Log, models.CASCADE, related_name="imports")
    title = models.CharField(max_length=200)
    state = models.CharField(max_length=16, choices=State, default=State.DRAFT)
    total = models.PositiveIntegerField(default=0)  # the games that it added
    written = models.PositiveIntegerField(default=0)  # of those, while it runs
    touched_at = models.DateTimeField(default=timezone.now)
    answers = models.JSONField(null=True)  # to the preview's questions
    preview = models.JSONField(null=True)  # see games.importing.preview; null until it is read
    outcome = models.JSONField(null=True)  # see games.importing.outcomes; null in one of 0.2.0
    last_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.uuid])

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING and self.is_busy

    @property
    def is_busy(self) -> bool:
        return self.last_job is not None and self.last_job.finished_at is None

    @property
    def is_open(self) -> bool:
        """Its games can still be added. One that was cut off in 0.2.0 is running, but not busy."""
        return self.state in (self.State.DRAFT, self.State.RUNNING) and not self.is_busy


class ImportFile(models.Model):
    """Kept only until its import is done or given up."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="files")
    name = models.CharField(max_length=200)
    data = models.BinaryField()
    refused_rows = models.TextField(blank=True, db_default="")  # as a sheet to mend
    members_refused_rows = models.JSONField(null=True)  # those in a ZIP, by the member's number

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class ImportPicture(models.Model):
    """A photo or a face from a full export, until its import is done or given up."""

    of_import = models.ForeignKey(Import, models.CASCADE, related_name="pictures")
    game = models.TextField(blank=True)  # for a photo, its game's id in the export
    face = models.JSONField(null=True)  # for a face, a games.formats.full_export.FaceEntry
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"picture {self.pk}"


class ImportPart(models.Model):
    """Some of what was read from an import's files, so that each is parsed once."""

    of_import = models.ForeignKey(Import, models.CASCADE, related_name="parts")
    content = models.JSONField()  # see games.importing.parts

    def __str__(self) -> str:
        return f"part {self.pk}"


class ImportedFile(models.Model):
    """What is left of a file after its import: enough to know a corrected copy of it."""

    of_import = models.ForeignKey(Import, models.CASCADE, related_name="imported_files")
    digest = models.CharField(max_length=64)  # of its bytes
    shape = models.TextField(blank=True)  # only a sheet has one
    games = models.JSONField()  # see games.importing.earlier

    def __str__(self) -> str:
        return f"imported file {self.pk}"


class SheetMemory(models.Model):
    """What the user chose for sheets of one shape."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="sheet_memories")
    shape = models.TextField()
    content = models.JSONField()  # see games.importing.memory

    class Meta:
        constraints = [models.UniqueConstraint(fields=["log", "shape"], name="one_memory_a_shape")]

    def __str__(self) -> str:
        return f"sheet memory {self.pk}"
