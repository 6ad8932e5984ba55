"""Choosing a player's face, and serving the photo in it."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.forms.face import KEEP_PHOTO, FaceForm
from players.access import SignedInRequest, get_visible_or_404, is_admin
from players.face_services import copy_face, portrait_of, set_face
from players.models import Player, User
from players.picture_views import jpeg_response, report_refusal
from players.pictures import PictureRefusedError, as_portrait, read_upload

_DAY = 24 * 60 * 60


def face_choices(user: User, player: Player) -> dict[str, object]:
    """For games/face_form.html."""
    if not _may_choose(user, player):
        return {}
    is_elsewhere_too = player.user_id == user.pk and user.club_logs().exists()
    return {"face_form": FaceForm(player=player), "face_is_elsewhere_too": is_elsewhere_too}


@require_POST
def choose_face(request: SignedInRequest, pk: int) -> HttpResponse:
    user = request.user
    player = get_visible_or_404(user, Player.objects.select_related("log"), pk=pk)
    if not _may_choose(user, player):
        raise PermissionDenied
    form = FaceForm(request.POST, player=player)
    if not form.is_valid():
        messages.error(request, _("Nothing is changed. Choose a colour and an emblem again."))
        return redirect("player", pk)

    upload = request.FILES.get("photo")
    emblem = form.cleaned_data["emblem"]
    portrait = None
    if emblem == KEEP_PHOTO:
        emblem = ""
        portrait = portrait_of(player)
    try:
        if upload is not None:
            portrait = as_portrait(read_upload(upload))
        set_face(
            player=player, colour=form.cleaned_data["colour"], emblem=emblem, portrait=portrait
        )
    except PictureRefusedError as error:
        report_refusal(request, upload.name if upload else "", str(error))
        return redirect("player", pk)

    if form.cleaned_data["everywhere"] and player.user_id == user.pk:
        _wear_everywhere(user, player)
    messages.success(request, _("The change is saved."))
    return redirect("player", pk)


@require_safe
def portrait(request: SignedInRequest, pk: int, key: UUID) -> HttpResponse:
    player = get_visible_or_404(request.user, Player.objects.all(), pk=pk, face_photo=key)
    jpeg = portrait_of(player)
    if jpeg is None:
        raise Http404
    response = jpeg_response(jpeg)
    # It is on nearly every page, and another photo gets another address. The response varies by
    # cookie, so whoever signs in next on this device is not served from the cache.
    response["Cache-Control"] = f"private, max-age={_DAY}, immutable"
    return response


def _may_choose(user: User, player: Player) -> bool:
    return player.user_id == user.pk or is_admin(user, player.log_id)


def _wear_everywhere(user: User, player: Player) -> None:
    """In the logs of which the user is a member, and so not in a friend's."""
    others = user.players.filter(log__memberships__user=user).exclude(pk=player.pk)
    for other in others.select_related("log"):
        if not player.has_chosen_face:
            set_face(player=other, colour=other.face_colour)
        copy_face(source=player, target=other)
