import datetime
import uuid
from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Game, Import
from games.rules import RULESETS, HouseRule
from games.rules.validation import MAX_LENGTHS
from players.access import is_admin
from players.models import Log, Player, User
from stratego_stats.tournaments.engine.history import Points, System

# So long after its round was paired and its event's last day, a table waits no more for a result.
ABANDONED_AFTER = datetime.timedelta(days=30)

SYSTEM_NAMES = {
    System.SWISS.value: _("Swiss"),
    System.ROUND_ROBIN.value: _("Round robin"),
    System.DOUBLE_ROUND_ROBIN.value: _("Double round robin"),
}


class Event(models.Model):
    """A tournament of a club. It stores who meets whom; the results are the club's games."""

    class Seeding(models.TextChoices):
        RATING = "rating", _("By rating")
        LOT = "lot", _("By lot")

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    log = models.ForeignKey(Log, models.CASCADE, related_name="events")
    organiser = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # A past event that was made from a file's games goes when that import is undone.
    imported_by = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="events")
    created_at = models.DateTimeField(auto_now_add=True)

    name = models.CharField(max_length=MAX_LENGTHS["event"])
    first_day = models.DateField(null=True)  # unknown only for one from a file without dates
    last_day = models.DateField(null=True)
    ruleset = models.CharField(max_length=32, default="classic")
    house_rules = models.CharField(max_length=255, blank=True)  # as in a game
    system = models.CharField(max_length=24, choices=SYSTEM_NAMES, default=System.SWISS.value)
    # None for a round robin that goes on until all have met.
    planned_rounds = models.PositiveSmallIntegerField(null=True)
    seeding = models.CharField(max_length=8, choices=Seeding, default=Seeding.RATING)
    round_minutes = models.PositiveSmallIntegerField(null=True)  # None is no clock
    points_win = models.PositiveSmallIntegerField(default=6)
    points_draw = models.PositiveSmallIntegerField(default=3)
    points_loss = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(last_day__gte=F("first_day")), name="an_event_ends_after_it_begins"
            ),
            models.CheckConstraint(
                condition=~Q(system="swiss") | Q(planned_rounds__isnull=False),
                name="a_swiss_event_has_its_rounds",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.uuid])

    @property
    def points(self) -> Points:
        return Points(self.points_win, self.points_draw, self.points_loss)

    @property
    def is_swiss(self) -> bool:
        return self.system == System.SWISS

    @property
    def has_colours(self) -> bool:
        return not RULESETS[self.ruleset].is_card_deck

    @property
    def house_rule_set(self) -> frozenset[HouseRule]:
        return frozenset(map(HouseRule, self.house_rules.split()))

    def is_run_by(self, user: User) -> bool:
        """Whoever made it, and the club's admins."""
        return self.organiser_id == user.pk or is_admin(user, self.log_id)


class Entrant(models.Model):
    class Presence(models.TextChoices):
        PLAYING = "playing", _("Playing")
        SKIPPING = "skipping", _("Skips the next round")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    # Given when they are first paired, from 1 for the strongest or the first that was drawn.
    seed = models.PositiveSmallIntegerField(null=True)
    presence = models.CharField(max_length=16, choices=Presence, default=Presence.PLAYING)

    class Meta:
        ordering = [F("seed").asc(nulls_last=True), "pk"]
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry")]

    def __str__(self) -> str:
        return f"entrant {self.pk}"


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    paired_on = models.DateField(null=True)  # None for one from a file
    # A running clock has the moment at which it ends, and a stopped one what is left.
    ends_at = models.DateTimeField(null=True)
    time_left = models.DurationField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"round {self.number} of event {self.event_id}"


class PairingQuerySet(models.QuerySet["Pairing"]):
    def without_a_result(self) -> Self:
        """Tables only, since a bye has none to wait for."""
        result = Game.objects.counted().filter(pk=OuterRef("game"))
        return self.filter(~Exists(result), blue__isnull=False)

    def waiting_on(self, day: datetime.date) -> Self:
        """The tables without a result, less those that are abandoned by that day."""
        cut_off = day - ABANDONED_AFTER
        is_recent = Q(round__paired_on__gte=cut_off) | Q(round__event__last_day__gte=cut_off)
        return self.without_a_result().filter(is_recent)


class Pairing(models.Model):
    """Two players at a table, or one with a bye.

    Its `uuid` changes when other players are seated, so that a result that is typed on a page of
    before cannot land with the wrong two.
    """

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table = models.PositiveSmallIntegerField(null=True)  # None with a bye
    red = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    blue = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="pairing")
    imported_by = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")

    objects = PairingQuerySet.as_manager()

    class Meta:
        ordering = [F("table").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_pairing_a_table"),
            models.CheckConstraint(condition=~Q(red=F("blue")), name="two_players_a_table"),
            models.CheckConstraint(
                condition=Q(blue=None, table=None, game=None)
                | Q(blue__isnull=False, table__isnull=False),
                name="a_bye_has_no_table_and_no_game",
            ),
        ]

    def __str__(self) -> str:
        return f"pairing {self.uuid}"

    @property
    def is_bye(self) -> bool:
        return self.blue_id is None

    @property
    def player_keys(self) -> list[int]:
        return [self.red_id] if self.blue_id is None else [self.red_id, self.blue_id]


class Dispute(models.Model):
    """A result that a player entered for a table that had another. The organiser settles it."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="disputes")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.JSONField()  # in the public shape of a game, Red first, without typed set-ups
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pairing", "user"], name="one_dispute_each")]

    def __str__(self) -> str:
        return f"dispute {self.pk}"
