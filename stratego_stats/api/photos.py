"""The photos of a game in the user's own log."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_noop
from ninja import File, Router, Status, UploadedFile

from games import photos
from games.models import Photo
from games.views.photos import photo_response
from players.access import SignedInRequest
from players.links import on_site
from players.pictures import PictureRefusedError, read_upload
from stratego_stats.api import schemas
from stratego_stats.api.errors import RefusedError, or_refusal
from stratego_stats.api.operations import own_game

router = Router()
_A_JPEG = {"description": "OK", "content": {"image/jpeg": {"schema": {"type": "string"}}}}


@router.post(
    "/games/{game_id}/photos",
    response=or_refusal({201: schemas.PhotoOut}),
    description=gettext_noop(
        "Add a photo, as the multipart field “file”. Sent twice, it adds one."
    ),
)
def add_photo(request: SignedInRequest, game_id: UUID, file: File[UploadedFile]) -> Any:
    game = own_game(request, game_id)
    try:
        photo = photos.add_photo(game=game, user=request.user, data=read_upload(file))
    except PictureRefusedError as error:
        raise RefusedError([("file", str(error))]) from None
    return Status(201, _as_json(photo, game_id))


@router.get(
    "/games/{game_id}/photos",
    response=or_refusal({200: list[schemas.PhotoOut]}),
    description=gettext_noop("A game’s photos, oldest first."),
)
def list_photos(request: SignedInRequest, game_id: UUID) -> Any:
    return [_as_json(photo, game_id) for photo in own_game(request, game_id).photos.all()]


@router.get(
    "/games/{game_id}/photos/{photo_id}",
    response=or_refusal({}),
    openapi_extra={"responses": {200: _A_JPEG}},
    url_name="photo",
    description=gettext_noop("One photo, as a JPEG."),
)
def get_photo(request: SignedInRequest, game_id: UUID, photo_id: UUID) -> Any:
    return photo_response(_own_photo(request, game_id, photo_id), "full")


@router.delete(
    "/games/{game_id}/photos/{photo_id}",
    response=or_refusal({204: None}),
    description=gettext_noop("Remove a photo, for good."),
)
def remove_photo(request: SignedInRequest, game_id: UUID, photo_id: UUID) -> Any:
    photos.remove_photo(photo=_own_photo(request, game_id, photo_id))
    return Status(204, None)


def _own_photo(request: SignedInRequest, game_id: UUID, photo_id: UUID) -> Photo:
    return get_object_or_404(own_game(request, game_id).photos.all(), uuid=photo_id)


def _as_json(photo: Photo, game_id: UUID) -> dict[str, Any]:
    url = on_site(reverse("api:photo", args=[game_id, photo.uuid]))
    return {"id": photo.uuid, "url": url, "width": photo.width, "height": photo.height}
