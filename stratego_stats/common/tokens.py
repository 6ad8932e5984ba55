"""Pages that open for whoever holds their address."""

import functools
from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.defaults import page_not_found


def by_token(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Open to whoever has the address, which must then not leak to a cache, index or other site."""

    @login_not_required
    @functools.wraps(view)
    def guarded(request: HttpRequest, token: str, **rest: object) -> HttpResponse:
        try:
            response = view(request, token, **rest)
        except Http404 as error:
            response = page_not_found(request, error)
        response["X-Robots-Tag"] = "noindex, nofollow"
        # Under no-referrer a form is sent with "Origin: null", which the CSRF check refuses.
        has_a_form = response.status_code == 200 and request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
        response["Referrer-Policy"] = "same-origin" if has_a_form else "no-referrer"
        add_never_cache_headers(response)
        return response

    return guarded
