import datetime
from collections.abc import Collection
from typing import Any, Self
from uuid import uuid4

from django.db import models
from django.db.models import Exists, F, OuterRef, Prefetch, Q
from django.urls import reverse
from django.utils import timezone

from games.formats.army_json import MAX_ARMY_NAME_LENGTH, NamedArmy
from games.rules import (
    Army,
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
from jobs.models import Job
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


class Photo(models.Model):
    """Written by `games.photos` alone."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="photos", db_index=False)
    added_by = models.ForeignKey(User, models.CASCADE, related_name="photos")  # in their quota
    imported_by = models.ForeignKey("Import", models.SET_NULL, null=True, related_name="photos")
    digest = models.CharField(max_length=64)  # of the JPEG; makes sending it twice harmless
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField()  # in bytes, with its thumbnail

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "digest"], name="each_photo_once")]

    def __str__(self) -> str:
        return f"photo {self.uuid}"

    def get_absolute_url(self) -> str:
        return reverse("photo", args=[self.uuid])

    def may_be_removed_by(self, user: User) -> bool:
        return self.added_by_id == user.pk or is_admin(user, self.game.log_id)


class PhotoFile(models.Model):
    """A photo's bytes. They have their own table, so that listing or deleting never loads them."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="file")
    thumbnail = models.BinaryField()
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"file of photo {self.pk}"


class Change(models.Model):
    """Which games one write touched. Delivery and the statistics both follow these rows."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="changes")
    version = models.UUIDField()  # the log's, after the write
    games = models.JSONField(null=True)  # their keys; null where the writer did not say
    is_pending = models.BooleanField(default=False)  # other logs have yet to hear of it
    is_bulk = models.BooleanField(default=False)  # one of several rows for one large write
    has_moved = models.BooleanField(default=False)  # the games got other players or another day
    is_merge = models.BooleanField(default=False, db_default=False)  # of two of their players
    is_removal = models.BooleanField(default=False, db_default=False)  # they went to the bin
    copied_from = models.BigIntegerField(null=True)  # for new copies, the key of the other log
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="changes")  # delivers it
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["log"], condition=Q(is_pending=True), name="pending")]

    def __str__(self) -> str:
        return f"change {self.pk}"


class PurgedGame(models.Model):
    """All that is left of a game after the bin: enough not to import it again."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="purged_games")
    uuid = models.UUIDField()
    common_key = models.UUIDField()
    source_key = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"purged game {self.uuid}"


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
