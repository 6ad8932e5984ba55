import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from players.links import new_token, on_site
from players.models import Log, Player, User


class Club(models.Model):
    """A log without an owner, which carries its name, members, players and games."""

    uuid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    log = models.OneToOneField(Log, models.CASCADE, related_name="club")
    join_token = models.CharField(max_length=32, default=new_token, unique=True)
    points_win = models.PositiveSmallIntegerField(_("Points for a win"), default=6)
    points_draw = models.PositiveSmallIntegerField(_("For a draw"), default=3)
    points_loss = models.PositiveSmallIntegerField(_("For a loss"), default=1)
    season_month = models.PositiveSmallIntegerField(_("A season starts in"), default=1)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.log.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.uuid])

    @property
    def join_link(self) -> str:
        return on_site(reverse("join_club", args=[self.join_token]))


class FormerMember(models.Model):
    """The guest that someone became on leaving, and stops being on joining again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"former member {self.pk}"
