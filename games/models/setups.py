"""Set-ups. Each is one user's secret, so `Game.record` has none of them."""

from uuid import uuid4

from django.db import models
from django.urls import reverse

from games.formats.library_json import MAX_SETUP_NAME_LENGTH as MAX_SETUP_NAME_LENGTH
from games.formats.library_json import MAX_SETUP_NOTES_LENGTH as MAX_SETUP_NOTES_LENGTH
from games.models.games import Game
from games.rules import Setup
from games.rules.setups import SPOTS
from players.models import Log, User


class NotedSetups(models.Model):
    """What one user typed of a game's set-ups. Only they see it, also in a club's log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="noted_setups", db_index=False)
    noted_by = models.ForeignKey(User, models.CASCADE, related_name="noted_setups")
    # The squares of the side in each seat, or nothing.
    first = models.CharField(max_length=len(SPOTS), blank=True)
    second = models.CharField(max_length=len(SPOTS), blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "noted_by"], name="one_note_a_user")]

    def __str__(self) -> str:
        return f"set-ups of game {self.game_id}"


class _NotDeleted(models.Manager["SavedSetup"]):
    def get_queryset(self) -> models.QuerySet["SavedSetup"]:
        return super().get_queryset().filter(deleted_at=None)


class SavedSetup(models.Model):
    """A whole set-up in a user's library. A game keeps its own copy, so this can change or go."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    log = models.ForeignKey(Log, models.CASCADE, related_name="saved_setups")  # never a club's
    name = models.CharField(max_length=MAX_SETUP_NAME_LENGTH)
    notes = models.TextField(max_length=MAX_SETUP_NOTES_LENGTH, blank=True)
    squares = models.CharField(max_length=len(SPOTS))
    # Its squares before it was edited, so that the games played with those stay in its record.
    earlier_squares = models.JSONField(default=list)
    deleted_at = models.DateTimeField(null=True)  # it stays for a while, for Undo

    objects = _NotDeleted()
    with_deleted = models.Manager()  # noqa: DJ012 (which takes it for a field)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("saved_setup", args=[self.uuid])

    @property
    def setup(self) -> Setup:
        return Setup(self.squares)
