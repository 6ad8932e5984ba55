"""What the inbox asks about a log's own games."""

from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q

from games.models import Game
from players.access import logs_managed_by
from players.models import Log, User
from stratego_stats.friends.models.channels import Channel


class TwinsQuerySet(models.QuerySet["Twins"]):
    def open(self) -> Self:
        both_count = {"one__is_staged": False, "other__is_staged": False}
        return self.filter(one__deleted_at=None, other__deleted_at=None, **both_count)

    def about(self, games: Iterable[Any]) -> Self:
        return self.filter(Q(one__in=games) | Q(other__in=games))

    def to_decide(self, user: User) -> Self:
        return self.open().filter(one__log__in=logs_managed_by(user))


class Twins(models.Model):
    """Two games of one log that may be one game. Telling them apart deletes the question."""

    one = models.ForeignKey(Game, models.CASCADE, related_name="+")
    other = models.ForeignKey(Game, models.CASCADE, related_name="+")

    objects = TwinsQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="one_question")]

    def __str__(self) -> str:
        return f"games {self.one_id} and {self.other_id}"


class RemovalQuerySet(models.QuerySet["Removal"]):
    def to_decide(self, user: User) -> Self:
        mine = self.filter(is_kept=False, game__log__in=logs_managed_by(user))
        channel = Channel.objects.filter(source=OuterRef("source"), target=OuterRef("game__log"))
        restored = Game.objects.counted().filter(
            log=OuterRef("source"), common_key=OuterRef("game__common_key")
        )
        # The other log has then answered the same question, which this one is still asked.
        twins = Twins.objects.open().filter(Q(one=OuterRef("game")) | Q(other=OuterRef("game")))
        counted = mine.filter(game__deleted_at=None, game__is_staged=False)
        return counted.filter(Exists(channel), ~Exists(restored), ~Exists(twins))


class Removal(models.Model):
    """Another log has deleted its copy of a game. This log is asked, once, whether to follow."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    source = models.ForeignKey(Log, models.CASCADE, related_name="+")
    is_kept = models.BooleanField(default=False)

    objects = RemovalQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["game"], condition=Q(is_kept=False), name="open_removals")]

    def __str__(self) -> str:
        return f"removal of game {self.game_id}"
