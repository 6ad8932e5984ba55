from uuid import uuid4

from django.db import models
from django.urls import reverse

from games.models.games import Game
from players.access import is_admin
from players.models import User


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
