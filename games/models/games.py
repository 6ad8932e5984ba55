import datetime
from collections.abc import Collection
from typing import Any, Self
from uuid import uuid4

from django.db import models
from django.db.models import Exists, F, OuterRef, Prefetch, Q
from django.urls import reverse
from django.utils import timezone

from games.rules import (
    Colour,
    Ending,
    GameRecord,
    HouseRule,
    MoveRecord,
    Result,
    SideRecord,
    WinCondition,
)
from games.rules.packing import unpack_army, unpack_events, unpack_losses
from games.rules.validation import MAX_LENGTHS
from players.access import is_admin
from players.models import Log, Player, User

BIN_TIME = datetime.timedelta(days=30)


class GameQuerySet(models.QuerySet["Game"]):
    def counted(self) -> Self:
        """The games that count. Every list, figure, share and export starts here."""
        return self.filter(deleted_at=None, is_staged=False)

    def in_bin(self) -> Self:
        return self.filter(deleted_at__gt=timezone.now() - BIN_TIME, is_staged=False)

    def kept(self) -> Self:
        return self.counted() | self.in_bin()

    def from_sources(self, keys: Collection[str]) -> Self:
        # The index leaves out games without a key, and SQLite uses it only if the query says so.
        return self.filter(source_key__in=keys).exclude(source_key="")

    def in_order_of_play(self) -> Self:
        return self.order_by(F("date").asc(nulls_first=True), "pk")

    def newest_first(self) -> Self:
        return self.in_order_of_play().reverse()

    def played_by(self, players: Collection[int]) -> Self:
        """By all of these, and nobody else."""
        games = self.exclude(
            Exists(Side.objects.filter(game=OuterRef("pk")).exclude(player__in=players))
        )
        for player in players:
            games = games.filter(sides__player=player)
        return games

    def with_sides(self) -> Self:
        return self.prefetch_related(_sides_with_players())


def _sides_with_players() -> "Prefetch[Any]":
    return Prefetch("sides", Side.objects.select_related("player"))


class Game(models.Model):
    """Written by `games.services` alone. The primary key is its place in the order of entry."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    log = models.ForeignKey(Log, models.CASCADE, related_name="games")
    common_key = models.UUIDField(default=uuid4)  # the same for one game's copies in other logs
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    changed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # last
    date = models.DateField(null=True)  # the players' own calendar day, never passed through UTC
    ruleset = models.CharField(max_length=32)
    edition = models.CharField(max_length=MAX_LENGTHS["edition"], default="", db_default="")
    house_rules = models.CharField(max_length=255, blank=True)  # keys, sorted, with spaces between
    ending = models.CharField(max_length=16)
    moves = models.PositiveIntegerField(null=True)
    minutes = models.PositiveIntegerField(null=True)
    place = models.CharField(max_length=MAX_LENGTHS["place"], blank=True)
    event = models.CharField(max_length=MAX_LENGTHS["event"], default="", db_default="")
    round = models.PositiveSmallIntegerField(null=True)
    notes = models.TextField(blank=True)
    strikes = models.BinaryField(default=b"")  # see games.rules.packing
    win_condition = models.CharField(max_length=32, blank=True)  # only with three or more sides
    flags_agreed = models.PositiveSmallIntegerField(null=True)
    source_key = models.CharField(max_length=64, blank=True)  # makes entering it twice harmless
    imported_by = models.ForeignKey("Import", models.SET_NULL, null=True, related_name="games")
    is_staged = models.BooleanField(default=False)  # by an import that has not finished
    version = models.PositiveIntegerField(default=1)  # catches two edits at once
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)
    setup = models.BinaryField(default=b"")  # these two are a games.rules.MoveRecord, if any
    played_moves = models.BinaryField(default=b"")

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["log", "source_key"], condition=~Q(source_key=""), name="one_game_a_source"
            ),
            models.UniqueConstraint(fields=["common_key", "log"], name="one_copy_a_log"),
        ]
        indexes = [
            models.Index(
                fields=["log", "deleted_at", "date", "id", "is_staged"], name="order_of_play"
            ),
            models.Index(fields=["deleted_at"], condition=Q(deleted_at__isnull=False), name="bin"),
        ]

    def __str__(self) -> str:
        return f"game {self.uuid}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.uuid])

    def load_sides(self) -> None:
        """As `with_sides`, for a game that has just been written."""
        models.prefetch_related_objects([self], _sides_with_players())

    def is_the_word_of(self, user: User) -> bool:
        return self.entered_by_id == user.pk and self.changed_by_id in (None, user.pk)

    def may_be_changed_by(self, user: User) -> bool:
        """What an admin has corrected or deleted is no longer up to whoever entered it."""
        return self.is_the_word_of(user) or is_admin(user, self.log_id)

    @property
    def days_left_in_bin(self) -> int:
        return 1 + (self.deleted_at + BIN_TIME - timezone.now()).days if self.deleted_at else 0

    def record(self, me: Player | None = None) -> GameRecord:
        """The game as a plain record, in which `me` marks that player's side."""
        return GameRecord(
            sides=tuple(side.record(me) for side in self.sides.all()),
            date=self.date,
            ruleset=self.ruleset,
            house_rules=frozenset(map(HouseRule, self.house_rules.split())),
            ending=Ending(self.ending),
            moves=self.moves,
            minutes=self.minutes,
            place=self.place,
            notes=self.notes,
            strikes=unpack_events(bytes(self.strikes)),
            board=MoveRecord(bytes(self.setup), bytes(self.played_moves)) if self.setup else None,
            win_condition=WinCondition(self.win_condition) if self.win_condition else None,
            flags_agreed=self.flags_agreed,
            edition=self.edition,
            event=self.event,
            round=self.round,
        )


class Side(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="sides", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="sides")
    result = models.CharField(max_length=4)
    colour = models.CharField(max_length=4, blank=True)
    lost = models.BinaryField(null=True)  # see games.rules.packing; null is "not recorded"
    flags_taken = models.PositiveSmallIntegerField(null=True)
    army = models.BinaryField(null=True)  # packed like `lost`; null is the ruleset's

    class Meta:
        ordering = ["seat"]
        indexes = [
            models.Index(fields=["player"], condition=Q(army__isnull=False), name="own_armies")
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_side_a_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="nobody_plays_themselves"),
            models.CheckConstraint(
                condition=Q(result__in=[result.value for result in Result]), name="known_result"
            ),
            models.CheckConstraint(
                condition=Q(colour__in=["", *(colour.value for colour in Colour)]),
                name="known_colour",
            ),
        ]

    def __str__(self) -> str:
        return f"side {self.seat} of game {self.game_id}"

    def record(self, me: Player | None) -> SideRecord:
        return SideRecord(
            name=self.player.name,
            result=Result(self.result),
            colour=Colour(self.colour) if self.colour else None,
            lost=unpack_losses(None if self.lost is None else bytes(self.lost)),
            me=me is not None and self.player_id == me.pk,
            flags_taken=self.flags_taken,
            army=unpack_army(bytes(self.army)) if self.army else None,
        )


class PurgedGame(models.Model):
    """All that is left of a game after the bin: enough not to import it again."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="purged_games")
    uuid = models.UUIDField()
    common_key = models.UUIDField()
    source_key = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"purged game {self.uuid}"
