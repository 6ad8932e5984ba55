from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation

from players.middleware import Handler


def language_of_one_request(get_response: Handler) -> Handler:
    """Django leaves a request's language active in its thread, which serves other people next."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(settings.LANGUAGE_CODE):
            return get_response(request)

    return middleware


def scheme_of_the_site(get_response: Handler) -> Handler:
    """`serve` speaks plain HTTP, so an https SITE_URL means that something in front ends TLS.

    Django would take those requests for insecure, and redirect them for ever. A configured proxy's
    X-Forwarded-Proto still has the last word.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT:
            request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


class TextGZipMiddleware(GZipMiddleware):
    """A picture is compressed already, and doing it again would double the time to serve it."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith("image/"):
            return response
        return super().process_response(request, response)
