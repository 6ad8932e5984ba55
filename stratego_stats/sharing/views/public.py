"""What someone without an account can reach."""

import re

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from players.links import on_site
from stratego_stats.common.tokens import by_token
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.presenting import card, presentation

_PREVIEWERS = re.compile(r"bot\b|facebookexternalhit|whatsapp|preview|mastodon|cardyb", re.I)


def _open_share(request: HttpRequest, token: str) -> Share:
    """A chat program's preview robot asks for no language, and gets the maker's."""
    share = get_object_or_404(Share.objects.open(), token=token)
    if request.headers.get("Accept-Language", "*") == "*" and not request.COOKIES:
        translation.activate(share.maker.usual_language)
    return share


@require_safe
@by_token
def shared(request: HttpRequest, token: str) -> HttpResponse:
    share = _open_share(request, token)
    is_person = request.method == "GET" and not _PREVIEWERS.search(
        request.headers.get("User-Agent", "")
    )
    if is_person and request.user != share.maker:
        Share.objects.filter(pk=share.pk).update(views=F("views") + 1)
    context = {
        "share": share,
        "shown": presentation(share),
        "picture": on_site(reverse("shared_card", args=[token])),
    }
    return render(request, "sharing/shared.html", context)


@require_safe
@by_token
def shared_card(request: HttpRequest, token: str) -> HttpResponse:
    return HttpResponse(card(_open_share(request, token)), "image/png")
