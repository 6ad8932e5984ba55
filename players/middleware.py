from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers

Handler = Callable[[HttpRequest], HttpResponse]


def personal_pages(get_response: Handler) -> Handler:
    """A user's pages follow their clock and language, and are not kept on a shared device."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return get_response(request)
        if request.user.language:
            # It stays active for LocaleMiddleware, which names it in the response's headers.
            # The site's outermost middleware ends it.
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language
        with timezone.override(request.user.zone):
            response = get_response(request)
        if "immutable" not in response.get("Cache-Control", ""):  # as the photo in a face is
            add_never_cache_headers(response)
        return response

    return middleware
