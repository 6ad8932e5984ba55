from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils import translation

from players.middleware import Handler
from stratego_stats.operating.bodies import (
    FROM_A_STRANGER,
    STORING_FAULT,
    declared_bytes,
    most_bytes,
    restore_token,
)
from stratego_stats.operating.first_run import backup_uploads
from stratego_stats.site.views.errors import ask_to_sign_in, too_large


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
            if isinstance(request, ASGIRequest):
                request.scope = {**request.scope, "scheme": "https"}
            else:
                request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def whole_bodies_only(get_response: Handler) -> Handler:
    """`serve` leaves a body unread if it is too large, a stranger's upload, or finds no room."""

    def middleware(request: HttpRequest) -> HttpResponse:
        limit = most_bytes(request)
        if declared_bytes(request.META) > limit:
            return too_large(request, limit)
        token = restore_token(request)
        if token and (refusal := backup_uploads.refusal(request, token)):
            return refusal
        if request.META.get(FROM_A_STRANGER):
            return ask_to_sign_in(request)
        if fault := request.META.get(STORING_FAULT):
            raise fault
        return get_response(request)

    return middleware


class TextGZipMiddleware(GZipMiddleware):
    """A picture or a ZIP is compressed already, and doing it again would only cost time.

    A backup is mostly pictures, and keeps its length so that a browser notices a broken download.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        left_alone = ("image/", "application/zip", "application/vnd.sqlite3")
        if response.get("Content-Type", "").startswith(left_alone):
            return response
        return super().process_response(request, response)
