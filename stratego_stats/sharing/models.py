import uuid
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, Photo
from players.links import new_token, on_site
from players.models import Log, Player, User
from stratego_stats.common.models import SentMail, Unsubscribed  # noqa: F401 (offered from here)
from stratego_stats.tournaments.models import Event

SHOWN = (
    "show_names",
    "show_place",
    "show_notes",
    "show_board",
    "show_score",
    "show_photos",
    "show_setup",
)


class ShareQuerySet(models.QuerySet["Share"]):
    def with_subjects(self) -> Self:
        return self.select_related("log", "maker", "game", "event", "player", "opponent").defer(
            "snapshot"
        )

    def not_binned(self) -> Self:
        return self.with_subjects().filter(game__deleted_at=None)

    def open(self) -> Self:
        unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        return self.not_binned().filter(unexpired, maker__is_active=True)


class Share(models.Model):
    """A link that opens without an account. Revoking it deletes it."""

    class Kind(models.TextChoices):
        GAME = "game", _("Game")
        STATS = "stats", _("Statistics")
        VERSUS = "versus", _("Head to head")
        YEAR = "year", _("Year in review")
        LADDER = "ladder", _("Club ladder")
        SETUP = "setup", _("Set-up")
        SEASON = "season", _("Season’s standings")
        EVENT = "event", _("Tournament")

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    token = models.CharField(max_length=32, default=new_token, unique=True, editable=False)
    log = models.ForeignKey(Log, models.CASCADE, related_name="shares")
    maker = models.ForeignKey(
        User, models.CASCADE, related_name="shares", verbose_name=_("shared by")
    )
    created_at = models.DateTimeField(_("shared on"), auto_now_add=True)
    expires_at = models.DateTimeField(_("expires on"), null=True)
    views = models.PositiveIntegerField(_("times opened"), default=0)

    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="shares")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="shares")
    season = models.PositiveSmallIntegerField(null=True)  # the year in which it began
    # A filter's players are kept by key, so that a link survives their renaming.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    query = models.CharField(max_length=255, blank=True)  # the rest of the filter
    frozen_on = models.DateField(null=True)
    snapshot = models.JSONField(null=True)  # see stratego_stats.sharing.snapshot for these two
    frozen_summary = models.JSONField(null=True)
    frozen_setup = models.JSONField(null=True)  # see stratego_stats.sharing.setup_snapshot

    show_names = models.BooleanField(default=True)
    show_place = models.BooleanField(default=False)
    show_notes = models.BooleanField(default=False)
    show_board = models.BooleanField(default=False)
    show_setup = models.BooleanField(default=False, db_default=False)  # the maker's own, in a game
    show_score = models.BooleanField(default=False)
    show_photos = models.BooleanField(default=False, db_default=False)
    # The ids of those that the game had when that was ticked, so that a later one stays private.
    chosen_photos = models.JSONField(null=True)
    # Until its choices are first changed, no page that shows them can be out of date.
    was_changed = models.BooleanField(default=False, editable=False)

    objects = ShareQuerySet.as_manager()

    class Meta:
        verbose_name = _("shared link")
        verbose_name_plural = _("shared links")
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="game", game__isnull=False) | (~Q(kind="game") & Q(game=None)),
                name="a_game_link_has_its_game",
            ),
            models.CheckConstraint(
                condition=Q(kind="event", event__isnull=False) | (~Q(kind="event") & Q(event=None)),
                name="an_event_link_has_its_event",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.maker})"

    def get_absolute_url(self) -> str:
        return reverse("share", args=[self.uuid])

    def shown_photos(self) -> "models.QuerySet[Photo]":
        chosen = self.chosen_photos if self.show_photos else None
        return Photo.objects.filter(game=self.game_id, uuid__in=chosen or [])

    @property
    def link(self) -> str:
        return on_site(reverse("shared", args=[self.token]))

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def can_be_frozen(self) -> bool:
        return self.kind in (self.Kind.STATS, self.Kind.VERSUS, self.Kind.YEAR)

    @property
    def may_name_people(self) -> bool:
        """Whether the names are hidden, and the maker's own words could still give them away."""
        return not self.show_names and (self.show_notes or self.show_place)

    @property
    def version(self) -> tuple[object, ...]:
        """With the log's version, all that the page and the picture depend on."""
        return (self.uuid, self.frozen_on, *(getattr(self, name) for name in SHOWN))
