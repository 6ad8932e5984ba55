"""What someone without an account can reach."""

import re
from uuid import UUID

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from games.views.photos import photo_response
from jobs.full_disk import unless_the_disk_is_full
from players import choices
from players.links import on_site
from stratego_stats.common.tokens import by_token
from stratego_stats.sharing.content import SharedSetup
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.presenting import card, event_wall, presentation
from stratego_stats.tournaments.wall import Corner

# Cubot is a make of phone.
_PREVIEWERS = re.compile(r"(?<!cu)bot\b|facebookexternalhit|whatsapp|preview|mastodon|cardyb", re.I)
_FOR_PREVIEW = "preview"


def _is_previewer(request: HttpRequest) -> bool:
    return bool(_PREVIEWERS.search(request.headers.get("User-Agent", "")))


def open_share(request: HttpRequest, token: str) -> Share:
    """A preview is in the maker's language, since a robot's is not that of the people in a chat."""
    share = get_object_or_404(Share.objects.open(), token=token)
    has_no_language = request.headers.get("Accept-Language", "*") == "*" and not request.COOKIES
    if has_no_language or _is_previewer(request) or _FOR_PREVIEW in request.GET:
        translation.activate(share.maker.usual_language)
    return share


@require_safe
@by_token
def shared(request: HttpRequest, token: str) -> HttpResponse:
    share = open_share(request, token)
    is_person = request.method == "GET" and not _is_previewer(request)
    if is_person and request.user != share.maker:
        with unless_the_disk_is_full():
            Share.objects.filter(pk=share.pk).update(views=F("views") + 1)
    if share.event and not event_wall(share).heading.is_finished:
        return shared_wall_page(request, share)
    return shared_page(request, share)


def shared_wall_page(request: HttpRequest, share: Share) -> HttpResponse:
    context = _page_context(share) | {"wall": event_wall(share), "corner": Corner(share.link)}
    return render(request, "sharing/shared_wall.html", context)


def shared_page(request: HttpRequest, share: Share) -> HttpResponse:
    context = _page_context(share) | {"photos": share.shown_photos()}
    if share.kind == Share.Kind.SETUP:
        context["setup"] = SharedSetup.of(share).setup
        context["can_sign_up"] = choices.in_force().signup == "open"
    return render(request, "sharing/shared.html", context)


def _page_context(share: Share) -> dict[str, object]:
    # Some robots pass for a browser, but only robots read the preview's tags.
    with translation.override(share.maker.usual_language):
        preview = presentation(share)
    is_makers_language = translation.get_language() == share.maker.usual_language
    picture = on_site(reverse("shared_card", args=[share.token]))
    return {
        "share": share,
        "shown": preview if is_makers_language else presentation(share),
        "preview": preview,
        "picture": f"{picture}?{_FOR_PREVIEW}",
    }


@require_safe
@by_token
def shared_card(request: HttpRequest, token: str) -> HttpResponse:
    return HttpResponse(card(open_share(request, token)), "image/png")


@require_safe
@by_token
def shared_photo(request: HttpRequest, token: str, uuid: UUID, size: str) -> HttpResponse:
    photo = get_object_or_404(open_share(request, token).shown_photos(), uuid=uuid)
    return photo_response(photo, size)
