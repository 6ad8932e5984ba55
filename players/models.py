import datetime
import uuid
import zoneinfo
from typing import Any, ClassVar, Self

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as AuthUserManager
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.names import MAX_NAME_LENGTH, name_key

# No "@", so that what is typed to sign in is either a handle or an address.
HANDLE_VALIDATORS = [
    RegexValidator(r"^[\w.-]+\Z", _("A handle has letters, digits and . - _ only, and no spaces."))
]


def latest_today() -> datetime.date:
    """Today where it comes first, so that someone whose zone is unknown can log their own today."""
    return timezone.localdate(timezone=datetime.timezone(datetime.timedelta(hours=14)))


def queue_behind_linked_logs() -> None:
    """Kept for programs written against 0.2.0. No lock spans the site, so there is no queue."""


class Numbering(models.TextChoices):
    MODERN = "modern", _("Modern: the marshal is 10")
    OLD_US = "us", _("Old US: the marshal is 1")


class FaceColour(models.TextChoices):
    """In the order in which new players get them. Red and blue belong to the sides."""

    GOLD = "gold", _("Gold")
    MINT = "mint", _("Mint")
    LILAC = "lilac", _("Lilac")
    ORANGE = "orange", _("Orange")
    PINK = "pink", _("Pink")
    LIME = "lime", _("Lime")
    SAND = "sand", _("Sand")
    TURQUOISE = "turquoise", _("Turquoise")
    SILVER = "silver", _("Silver")
    GREEN = "green", _("Green")


class UserManager(AuthUserManager["User"]):
    def site_owners(self) -> "models.QuerySet[User]":
        """Those who can sign in and run the site."""
        return self.filter(is_staff=True, is_superuser=True, is_active=True)

    @transaction.atomic
    def create_user(self, *args: Any, **fields: Any) -> "User":
        user = super().create_user(*args, **fields)
        Log.objects.open_for(user)
        return user

    @transaction.atomic
    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        user = super().create_superuser(*args, **fields)
        Log.objects.open_for(user)
        return user


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("handle"), max_length=40, unique=True, validators=HANDLE_VALIDATORS
    )
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    language = models.CharField(_("language"), max_length=16, blank=True)  # else the browser's
    # That of the browser in which they last signed in or saved their settings.
    last_language = models.CharField(max_length=16, blank=True, editable=False, db_default="")
    wants_offer_mail = models.BooleanField(default=False)
    numbering = models.CharField(max_length=8, choices=Numbering, default=Numbering.MODERN)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_a_handle")]

    @property
    def is_site_owner(self) -> bool:
        return self.is_staff and self.is_superuser

    @property
    def zone(self) -> zoneinfo.ZoneInfo:
        return zoneinfo.ZoneInfo(self.time_zone or "UTC")

    @property
    def usual_language(self) -> str:
        """For what is written while they are away, with no browser to ask."""
        return self.language or self.last_language or settings.LANGUAGE_CODE

    @property
    def device_key(self) -> str:
        """What a browser files this user's unsent games under. It differs on a site set up anew."""
        return f"{self.pk}-{self.date_joined.timestamp():.0f}"

    def club_logs(self) -> "models.QuerySet[Log]":
        """The one last joined first."""
        return Log.objects.filter(owner=None, memberships__user=self).order_by("-memberships__pk")

    def family_log(self) -> "Log | None":
        return self.club_logs().filter(is_family=True).first()

    def last_playable_day(self) -> datetime.date:
        return timezone.localdate(timezone=self.zone) if self.time_zone else latest_today()


class ChildQuerySet(models.QuerySet["Child"]):
    def current(self) -> Self:
        """An account stops being a child's when it has an address of its own."""
        return self.exclude(user__emailaddress__verified=True)


class Child(models.Model):
    """An account without an email address, and the adult who made it."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    guardian = models.ForeignKey(User, models.SET_NULL, null=True, related_name="children")
    may_share = models.BooleanField(default=False)

    objects = ChildQuerySet.as_manager()

    def __str__(self) -> str:
        return f"child {self.user_id}"


class LogManager(models.Manager["Log"]):
    def open_for(self, user: User) -> "Log":
        """A new account's own log, with its owner as the first player."""
        log = self.create(owner=user)
        log.memberships.create(user=user, role=Membership.Role.ADMIN)
        log.players.create(
            user=user, name=user.username, key=name_key(user.username), face_colour=FaceColour.GOLD
        )
        return log


class Log(models.Model):
    """Everything belongs to exactly one log, which carries access, caching and deletion."""

    owner = models.OneToOneField(User, models.CASCADE, null=True, related_name="own_log")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # of a club, which has no owner
    is_family = models.BooleanField(default=False, db_default=False)  # a club that is called so
    # Random and not a counter, so that a restored backup cannot meet an old cache entry.
    version = models.UUIDField(default=uuid.uuid4)

    objects: ClassVar[LogManager] = LogManager()

    def __str__(self) -> str:
        return self.name or f"log {self.pk}"

    @property
    def is_club(self) -> bool:
        return self.owner_id is None

    @property
    def query(self) -> str:
        """What points a page at this log. A user's own needs nothing."""
        return f"log={self.pk}" if self.is_club else ""

    def is_connected(self) -> bool:
        """Whether its games can concern another log: it is a club's, or has friends or clubs."""
        if self.is_club:
            return True
        linked = models.Q(log=self, user__isnull=False) | models.Q(user=self.owner_id)
        # The owner as a player in their own log is always one of these.
        return Player.objects.filter(linked).count() > 1

    @property
    def edition(self) -> uuid.UUID:
        """Kept for programs written against 0.2.0. Use `version`."""
        return self.version

    def begin_write(self, *, only_adds: bool = False) -> None:
        """Kept for programs written against 0.2.0. Use `players.writing.writing`."""
        self.version = uuid.uuid4()
        self.save(update_fields=["version"])
        # Such a program does not say which games it changes, so all are read again.
        self.changes.create(version=self.version, games=None)


class Membership(models.Model):
    class Role(models.TextChoices):
        ADMIN = "admin", _("admin")
        MEMBER = "member", _("member")

    log = models.ForeignKey(Log, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["log", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.log}"


class Player(models.Model):
    """A name in one log: a member if it is linked to a user, else a guest."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="players")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="players")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=3 * MAX_NAME_LENGTH)  # folding case can triple a letter
    is_archived = models.BooleanField(default=False)  # no longer offered, though their games count
    face_colour = models.CharField(max_length=16, blank=True, db_default="")  # a FaceColour
    face_emblem = models.CharField(max_length=16, blank=True, db_default="")  # a rank's key
    face_photo = models.UUIDField(null=True, editable=False)  # in the address of their Portrait

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["log", "key"], name="one_player_a_name"),
            models.UniqueConstraint(fields=["log", "user"], name="one_player_a_user"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def has_chosen_face(self) -> bool:
        return bool(self.face_emblem or self.face_photo)


class Portrait(models.Model):
    """The photo in a player's face. It has its own table, so that no query for players loads it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="portrait")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"portrait of player {self.pk}"


class Spelling(models.Model):
    """Another name that means a player, such as the one before a rename or a merge."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="spellings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="spellings")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=3 * MAX_NAME_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["log", "key"], name="one_player_a_spelling")]

    def __str__(self) -> str:
        return self.name


class Signup(models.TextChoices):
    OPEN = "open", _("Anyone who finds the site")
    INVITATION = "invitation", _("Only people who are invited")
    CLOSED = "closed", _("Nobody")


class MailSecurity(models.TextChoices):
    STARTTLS = "starttls", _("STARTTLS, usually on port 587")
    TLS = "tls", _("SSL/TLS, usually on port 465")
    NONE = "none", _("None, for a server on this machine")


class SiteChoices(models.Model):
    """What the owner chose on the site: one row at most. `players.choices` says what holds."""

    KEY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=KEY)
    name = models.CharField(max_length=40, blank=True)
    signup = models.CharField(max_length=10, choices=Signup, blank=True)
    mail_host = models.CharField(max_length=253, blank=True)
    mail_port = models.PositiveIntegerField(default=587)
    mail_security = models.CharField(
        max_length=8, choices=MailSecurity, default=MailSecurity.STARTTLS
    )
    mail_user = models.CharField(max_length=254, blank=True)
    mail_password = models.CharField(max_length=500, blank=True)
    mail_sender = models.EmailField(blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_row_of_choices")]

    def __str__(self) -> str:
        return self.name
