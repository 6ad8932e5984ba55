"""Answers for requests that cannot be served. None of them needs the database."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from stratego_stats.api.errors import refusal


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    reason = _("That is more than the %(megabytes)s MB that the site takes at once.")
    reason %= {"megabytes": floatformat(limit / 1_000_000)}
    if request.path.startswith("/api/"):
        return refusal(request, reason, 413)
    return HttpResponse(render_to_string("413.html", {"reason": reason}), status=413)


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is away is no fault in the site."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        headers = {"Retry-After": "5", "Cache-Control": "no-store"}
        return HttpResponse(render_to_string("503.html"), status=503, headers=headers)
    return defaults.server_error(request)
