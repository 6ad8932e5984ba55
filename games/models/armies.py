from uuid import uuid4

from django.db import models
from django.urls import reverse

from games.formats.army_json import MAX_ARMY_NAME_LENGTH, NamedArmy
from games.rules import (
    Army,
)
from games.rules.packing import unpack_army
from players.models import Log


class SavedArmy(models.Model):
    """An army to choose by name. A game keeps its own copy, so this can change or go."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    log = models.ForeignKey(Log, models.CASCADE, related_name="saved_armies")
    name = models.CharField(max_length=MAX_ARMY_NAME_LENGTH)
    ruleset = models.CharField(max_length=32)  # the one that it is offered for
    pieces = models.BinaryField()  # see games.rules.packing

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["log", "name"], name="one_army_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("edit_army", args=[self.uuid])

    @property
    def army(self) -> Army:
        return unpack_army(bytes(self.pieces))

    @property
    def named(self) -> NamedArmy:
        return NamedArmy(self.name, self.ruleset, self.army)
