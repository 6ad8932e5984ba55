"""What someone without an account can reach."""

import functools
import re
from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.defaults import page_not_found

from players.links import on_site
from stratego_stats.sharing.mail.limits import mailbox_in
from stratego_stats.sharing.models import Share, Unsubscribed
from stratego_stats.sharing.presenting import card, presentation

TokenView = Callable[[HttpRequest, str], HttpResponse]
_PREVIEWERS = re.compile(r"bot\b|facebookexternalhit|whatsapp|preview|mastodon|cardyb", re.I)


def by_token(view: TokenView) -> Callable[..., HttpResponse]:
    """Open to whoever has the address, which must then not leak to a cache, index or other site."""

    @login_not_required
    @functools.wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        try:
            response = view(request, token)
        except Http404 as error:
            response = page_not_found(request, error)
        response["X-Robots-Tag"] = "noindex, nofollow"
        # Under no-referrer a form is sent with "Origin: null", which the CSRF check refuses.
        has_a_form = response.status_code == 200 and request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
        response["Referrer-Policy"] = "same-origin" if has_a_form else "no-referrer"
        add_never_cache_headers(response)
        return response

    return guarded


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


@csrf_exempt  # RFC 8058: a mail program posts here with no cookie; the token is the proof
@by_token
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST changes anything, since mail scanners follow links."""
    if (mailbox := mailbox_in(token)) is None:
        raise Http404
    entry = Unsubscribed.objects.filter(mailbox=mailbox)
    if "again" in request.POST:
        entry.delete()
    elif request.method == "POST":
        entry.get_or_create(mailbox=mailbox)
    return render(request, "sharing/unsubscribe.html", {"is_unsubscribed": entry.exists()})
