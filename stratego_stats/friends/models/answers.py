"""What was answered in the inbox, kept so that it can be undone."""

import uuid
from typing import Self, cast

from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game
from players.models import Log, User


class AnswerQuerySet(models.QuerySet["Answer"]):
    def to_undo(self, user: User) -> Self:
        mine = self.filter(user=user, log__memberships__user=user)
        return mine.filter(Exists(Effect.objects.filter(answer=OuterRef("pk"))))


class Answer(models.Model):
    class Kind(models.TextChoices):
        CONFIRMED = "confirmed", _("You confirmed this game")
        CHANGED = "changed", _("You accepted a change")
        REMOVED = "removed", _("You removed this game")
        KEPT = "kept", _("You kept this game")
        LEFT_OUT = "left_out", _("You left this game out")
        KEPT_VERSION = "kept_version", _("You kept your own version")
        DISPUTED = "disputed", _("You disputed this game")
        UPHELD = "upheld", _("You said that it stands as it is")
        TIED = "tied", _("You said that you had this game already")
        KEPT_ONE = "kept_one", _("You made one game of two")
        KEPT_BOTH = "kept_both", _("You said that they are two games")
        CONFIRMED_ALL = "confirmed_all", _("You confirmed all new games")
        MATCHED = "matched", _("You matched two histories")

    REFUSALS = (Kind.LEFT_OUT, Kind.KEPT_VERSION, Kind.DISPUTED)

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="answers")
    log = models.ForeignKey(Log, models.CASCADE, related_name="+")  # that was asked
    kind = models.CharField(max_length=16, choices=Kind)
    # As the inbox showed it, in the export's shape. Null for an answer to many games.
    game = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = AnswerQuerySet.as_manager()

    def __str__(self) -> str:
        return f"answer {self.pk}"

    @property
    def undo_url(self) -> str:
        return reverse("undo_answer", args=[self.uuid])


class Effect(models.Model):
    """One thing that an answer did to one game."""

    class Deed(models.TextChoices):
        ADDED = "added"  # `own` is a new copy of `other`
        CHANGED = "changed"  # `own` got another record, perhaps from its twin `other`
        TIED = "tied"  # `own` became a copy of `other`
        BINNED = "binned"  # `own` was deleted
        KEPT = "kept"  # `own` stayed, though another log has deleted it
        ANSWERED = "answered"  # the offer of `other` left the inbox
        UPHELD = "upheld"  # `own` was offered again, after a dispute
        TOLD_APART = "told_apart"  # `own` and `other` are not twins

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="effects")
    deed = models.CharField(max_length=16, choices=Deed)
    own = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    other = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    details = models.JSONField(default=dict)  # whatever else undoing it takes

    def __str__(self) -> str:
        return f"effect {self.pk}"

    @property
    def own_game(self) -> Game:
        """Every deed but ANSWERED has one."""
        return cast(Game, self.own)

    @property
    def is_the_latest(self) -> bool:
        """For a deed that wrote the own game: whether that is still as it was left."""
        return bool(self.own_game.version == self.details["version"])
