"""Answers for requests that cannot be served. None of them needs the database."""

import sys

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from jobs.full_disk import is_full_disk
from stratego_stats.api.errors import ask_for_a_token, ask_to_wait, refusal


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    reason = _("That is more than the %(megabytes)s MB that the site takes at once.")
    reason %= {"megabytes": floatformat(limit / 1_000_000)}
    if _wants_json(request):
        return refusal(request, reason, 413)
    return HttpResponse(render_to_string("413.html", {"reason": reason}), status=413)


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return ask_for_a_token(request, None)
    return redirect_to_login(request.get_full_path())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        reason = _("That is more than %(limit)s files. Put them in a ZIP, and bring that.")
        reason %= {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
        return HttpResponse(render_to_string("413.html", {"reason": reason}), status=400)
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """A full disk, or a database that is away, is no fault in the site and will pass."""
    error = sys.exception()
    if is_full_disk(error):
        template = "503_full_disk.html"
    elif isinstance(error, OperationalError | InterfaceError):
        template = "503.html"
    else:
        return defaults.server_error(request)
    if _wants_json(request):
        return ask_to_wait(request, error)
    headers = {"Retry-After": "5", "Cache-Control": "no-store"}
    return HttpResponse(render_to_string(template), status=503, headers=headers)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"
