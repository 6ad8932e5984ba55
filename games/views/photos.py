"""Adding, showing and removing the photos of a game."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import photos
from games.models import Game, Photo, PhotoFile
from players.access import SignedInRequest, get_visible_or_404, player_in, visible_to
from players.picture_views import jpeg_response, report_refusal
from players.pictures import PictureRefusedError, read_upload


@require_POST
def add_photos(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """Any member may add one: whoever took the photo need not have logged the game."""
    is_from_script = request.headers.get("Accept") == "application/json"
    if is_from_script and request.POST.get("user") != request.user.device_key:
        return HttpResponse(status=409)
    game = get_visible_or_404(request.user, Game.objects.counted(), uuid=uuid)
    if "photos" not in request.FILES:
        messages.error(request, _("Choose a photo first."))
    add_sent_photos(request, game)
    if is_from_script:
        return JsonResponse({"url": game.get_absolute_url()})
    return redirect(game)


def add_sent_photos(request: SignedInRequest, game: Game) -> None:
    """Each one that is refused gets a message of its own, and keeps no other out."""
    uploads = request.FILES.getlist("photos")
    for number, upload in enumerate(uploads):
        if number >= photos.MOST_A_GAME:  # not worth decoding
            report_refusal(request, upload.name, photos.too_many_photos())
            continue
        try:
            photos.add_photo(game=game, user=request.user, data=read_upload(upload))
        except PictureRefusedError as error:
            report_refusal(request, upload.name, str(error))


@require_safe
def photo_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    photo = _visible_photo(request, uuid)
    game = photo.game
    game.load_sides()
    context = {
        "photo": photo,
        "photos": game.photos.all(),
        "game": game,
        "record": game.record(player_in(request.user, game.log_id)),
        "log": game.log,
        "may_remove": photo.may_be_removed_by(request.user),
    }
    return render(request, "games/photo.html", context)


@require_safe
def photo_file(request: SignedInRequest, uuid: UUID, size: str) -> HttpResponse:
    return photo_response(_visible_photo(request, uuid), size)


def photo_response(photo: Photo, size: str) -> HttpResponse:
    column = {"full": "jpeg", "small": "thumbnail"}.get(size)
    if column is None:
        raise Http404
    files = PhotoFile.objects.values_list(column, flat=True)
    return jpeg_response(get_object_or_404(files, pk=photo.pk))


@require_POST
def remove_photo(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    photo = _visible_photo(request, uuid)
    if not photo.may_be_removed_by(request.user):
        raise PermissionDenied
    photos.remove_photo(photo=photo)
    messages.success(request, _("The photo is removed."))
    return redirect(photo.game)


def _visible_photo(request: SignedInRequest, uuid: UUID) -> Photo:
    games = visible_to(request.user, Game.objects.counted())
    return get_object_or_404(Photo.objects.select_related("game__log"), uuid=uuid, game__in=games)
