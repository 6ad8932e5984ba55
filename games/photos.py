"""Every write to the photos of a game. A copy of the game in another log gets none unasked."""

import hashlib
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from games.models import Game, Import, Photo, PhotoFile
from jobs.batches import batches_of
from players.models import Log, User
from players.pictures import Picture, PictureRefusedError, as_photo
from players.writing import writing

MOST_A_GAME = 6
PHOTOS_A_STEP = 10  # for one transaction, since a photo weighs as much as a thousand games


def add_photo(*, game: Game, user: User, data: bytes) -> Photo:
    """One that the game has already is not added again. PictureRefusedError says what is wrong."""
    picture = as_photo(data)
    with writing(game.log):
        if earlier := game.photos.filter(digest=digest_of(picture.jpeg)).first():
            return earlier
        if game.photos.count() >= MOST_A_GAME:
            raise PictureRefusedError(too_many_photos())
        return _store(picture, game, user)


def restore_photo(*, game: Game, user: User, picture: Picture, of_import: Import) -> bool:
    """Whether it was new. An exported game that was made of two may have more than is usual."""
    with writing(game.log):
        if game.photos.filter(digest=digest_of(picture.jpeg)).exists():
            return False
        _store(picture, game, user, of_import)
    return True


def copy_photo(*, photo: Photo, to: Game, user: User) -> None:
    """Into another log. It counts in the quota again, or raises PictureRefusedError."""
    picture = Picture(
        jpeg=bytes(photo.file.jpeg),
        thumbnail=bytes(photo.file.thumbnail),
        width=photo.width,
        height=photo.height,
    )
    with writing(to.log):
        has_room = to.photos.count() < MOST_A_GAME
        if has_room and not to.photos.filter(digest=photo.digest).exists():
            _store(picture, to, user)


def remove_photo(*, photo: Photo) -> None:
    with writing(photo.game.log):
        photo.delete()


def move_photos(*, photos: QuerySet[Photo], to: Game) -> list[int]:
    """Within one log. Returns the keys of those that moved, which are the ones that `to` lacked."""
    with writing(to.log):
        lacking = photos.exclude(digest__in=to.photos.values("digest"))
        keys = list(lacking.values_list("pk", flat=True))
        Photo.objects.filter(pk__in=keys).update(game=to)
    return keys


def delete_in_steps(log: Log, photos: QuerySet[Any]) -> Iterator[None]:
    """Yields between its transactions. Call it before many games are deleted at once."""
    for batch in batches_of(photos, PHOTOS_A_STEP):
        with writing(log):
            photos.filter(pk__in=batch).delete()
        yield


def bytes_used(user: User) -> int:
    used: int = user.photos.aggregate(used=Sum("size", default=0))["used"]
    return used


def digest_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()


def too_many_photos() -> str:
    return _("A game has room for %(count)d photos.") % {"count": MOST_A_GAME}


def _store(picture: Picture, game: Game, user: User, of_import: Import | None = None) -> Photo:
    # One at a time for each user, who may be adding photos to two logs at once.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    size = len(picture.jpeg) + len(picture.thumbnail)
    if bytes_used(user) + size > settings.PHOTO_QUOTA_BYTES:
        reason = _("Your %(megabytes)d MB for photos are full. Remove some, or empty the bin.")
        raise PictureRefusedError(reason % {"megabytes": settings.PHOTO_QUOTA_BYTES // 1_000_000})
    photo = game.photos.create(
        added_by=user,
        imported_by=of_import,
        digest=digest_of(picture.jpeg),
        width=picture.width,
        height=picture.height,
        size=size,
    )
    # By key: two objects that name each other would hold the bytes until the next full collection.
    PhotoFile.objects.create(photo_id=photo.pk, thumbnail=picture.thumbnail, jpeg=picture.jpeg)
    return photo
