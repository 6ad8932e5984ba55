"""Games travel between logs as calendar invitations do: each log keeps a copy of its own."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from games.models import Game
from players.links import new_token, on_site
from players.models import Log, Membership, Player, User

INVITATION_TIME = datetime.timedelta(days=14)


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
        return self.filter(game__in=copies.values("pk"), target=target)

    def to_decide(self, user: User) -> Self:
        """In a club the admins decide, but whoever sends a game there says if it is a new one."""
        sent_to_a_club = Q(game__log__owner=user, target__owner=None, is_change=False)
        mine = Q(target__in=_administered(user)) | sent_to_a_club
        copy = Game.objects.counted().filter(
            log=OuterRef("target"), common_key=OuterRef("game__common_key")
        )
        still_matters = Q(is_change=False) | Exists(copy)
        # Implied by the rest, but it lets the database pass over all other users' offers.
        mine &= Q(target__in=user.memberships.values("log"))
        return self.open().connected().filter(mine, still_matters)

    def to_settle(self, user: User) -> Self:
        disputed = self.filter(state=Offer.State.DISPUTED).connected()
        return disputed.filter(game__log__in=_administered(user))

    def count_for(self, user: User) -> int:
        """All that waits in the user's inbox. Pages use `Inbox`, which stops counting early."""
        games = self.to_decide(user).values("target", "game__common_key").distinct()
        return games.count() + self.to_settle(user).count() + Twins.objects.to_decide(user).count()


def _administered(user: User) -> "models.QuerySet[Membership, int]":
    return user.memberships.filter(role=Membership.Role.ADMIN).values_list("log", flat=True)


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


class TwinsQuerySet(models.QuerySet["Twins"]):
    def open(self) -> Self:
        both_count = {"one__is_staged": False, "other__is_staged": False}
        return self.filter(one__deleted_at=None, other__deleted_at=None, **both_count)

    def about(self, games: Iterable[Any]) -> Self:
        return self.filter(Q(one__in=games) | Q(other__in=games))

    def to_decide(self, user: User) -> Self:
        return self.open().filter(one__log__in=_administered(user))


class Twins(models.Model):
    """Two games of one log that may be one game. Telling them apart deletes the question."""

    one = models.ForeignKey(Game, models.CASCADE, related_name="+")
    other = models.ForeignKey(Game, models.CASCADE, related_name="+")

    objects = TwinsQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="one_question")]

    def __str__(self) -> str:
        return f"games {self.one_id} and {self.other_id}"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        fresh = self.filter(created_at__gt=timezone.now() - INVITATION_TIME, player__user=None)
        return fresh.filter(maker__is_active=True).select_related("player__log", "maker")


class Invitation(models.Model):
    """Whoever opens it may become this guest. Accepting or withdrawing it deletes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    maker = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, default=new_token, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    has_made_account = models.BooleanField(default=False, db_default=False)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    @property
    def link(self) -> str:
        return on_site(self.get_absolute_url())

    @property
    def expires_at(self) -> datetime.datetime:
        return self.created_at + INVITATION_TIME
