from collections.abc import Sequence
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q

from games.models import Game
from players.access import logs_managed_by
from players.models import Log, User
from stratego_stats.friends.models.channels import Channel
from stratego_stats.friends.models.questions import Removal, Twins


class OfferQuerySet(models.QuerySet["Offer"]):
    def open(self) -> Self:
        return self.filter(state__in=Offer.OPEN)

    def connected(self) -> Self:
        """When two logs part, their offers stop counting at once and are deleted afterwards."""
        channel = Channel.objects.filter(source=OuterRef("game__log"), target=OuterRef("target"))
        return self.filter(Exists(channel), game__deleted_at=None, game__is_staged=False)

    def of_the_same_games(self, games: Sequence[Game], target: Log) -> Self:
        """One game can reach a log from a friend and from a club."""
        copies = Game.objects.filter(common_key__in=[game.common_key for game in games])
        offers = Offer.objects.filter(game__in=copies.values("pk"), target=target)
        # By key alone, or SQLite would search all the target's waiting offers for these few.
        return self.filter(pk__in=list(offers.values_list("pk", flat=True)))

    def to_decide(self, user: User) -> Self:
        """In a club the admins decide, but whoever sends a game there says if it is a new one."""
        sent_to_a_club = Q(game__log__owner=user, target__owner=None, is_change=False)
        mine = Q(target__in=logs_managed_by(user)) | sent_to_a_club
        copy = Game.objects.counted().filter(
            log=OuterRef("target"), common_key=OuterRef("game__common_key")
        )
        still_matters = Q(is_change=False) | Exists(copy)
        # Implied by the rest, but it lets the database pass over all other users' offers.
        mine &= Q(target__in=user.memberships.values("log"))
        return self.open().connected().filter(mine, still_matters)

    def to_settle(self, user: User) -> Self:
        disputed = self.filter(state=Offer.State.DISPUTED).connected()
        return disputed.filter(game__log__in=logs_managed_by(user))

    def count_for(self, user: User) -> int:
        """All that waits in the user's inbox. Pages use `Inbox`, which stops counting early."""
        games = self.to_decide(user).values("target", "game__common_key").distinct()
        others = (self.to_settle, Twins.objects.to_decide, Removal.objects.to_decide)
        return games.count() + sum(questions(user).count() for questions in others)


class Offer(models.Model):
    """Where one game stands with one other log."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DISPUTED = "disputed"
        UPHELD = "upheld"  # disputed, and offered again unchanged
        IGNORED = "ignored"

    OPEN = (State.WAITING, State.UPHELD)

    game = models.ForeignKey(Game, models.CASCADE, related_name="offers")
    target = models.ForeignKey(Log, models.CASCADE, related_name="offers")
    state = models.CharField(max_length=16, choices=State)
    facts = models.CharField(max_length=64)  # a hash of what is offered; another one asks again
    is_change = models.BooleanField(default=False)
    reason = models.CharField(max_length=300, blank=True)

    objects = OfferQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "target"], name="one_offer")]
        indexes = [models.Index(fields=["state", "target"], name="open_offers")]

    def __str__(self) -> str:
        return f"offer {self.pk}"

    @property
    def is_new(self) -> bool:
        """A game that the target does not have, and has said nothing about."""
        return self.state == self.State.WAITING and not self.is_change
