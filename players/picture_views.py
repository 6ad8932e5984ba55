"""What the views of faces and of photos share."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from players.names import one_line


def jpeg_response(jpeg: bytes | memoryview) -> HttpResponse:
    """No cache keeps it, no index lists it and no other site can show it."""
    headers = {
        "Cache-Control": "private, no-store",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(bytes(jpeg), "image/jpeg", headers=headers)


def not_added(file_name: str, reason: str) -> str:
    text = _("The photo “%(name)s” is not added. %(reason)s")
    return text % {"name": file_name, "reason": reason}


def report_refusal(request: HttpRequest, file_name: str | None, reason: str) -> None:
    messages.error(request, not_added(Truncator(one_line(file_name or "")).chars(60), reason))
