from django.db import models
from django.utils import timezone

from players.models import Log, Player


class Channel(models.Model):
    """One log may offer games to another. Friends, or a club and a member, have one each way."""

    source = models.ForeignKey(Log, models.CASCADE, related_name="channels_out")
    target = models.ForeignKey(Log, models.CASCADE, related_name="channels_in")
    is_trusted = models.BooleanField(default=False)  # the target accepts without being asked

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "target"], name="one_channel")]

    def __str__(self) -> str:
        return f"{self.source} to {self.target}"


class Alias(models.Model):
    """Who a player of one log is in another, so that renaming either keeps them the same."""

    source = models.ForeignKey(Player, models.CASCADE, related_name="+")
    target = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"player {self.source_id} as {self.target_id}"


class Parcel(models.Model):
    """A log without members, for the games that still waited when their sender was deleted.

    It has the sender's name, and one channel: to the friend for whom the games wait.
    """

    log = models.OneToOneField(Log, models.CASCADE, related_name="parcel")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"parcel {self.pk}"
