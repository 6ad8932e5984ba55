"""The wall, for members and for a link's readers.

A page includes `tournaments/wall_body.html` with a `Wall` as `wall`, and `wall_head.html` in its
head. With `source` in the context it refreshes itself from that address, whose view answers with
`wall_update`. `corner` is a place for a QR code.
"""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.safestring import SafeString

from stratego_stats.tournaments.display import EventDisplay


@dataclass(frozen=True)
class Wall:
    """It can be cached by the log's version, since the clock is read when a page is made."""

    heading: EventDisplay  # without its players, so that it comes out of the cache fast
    panels: SafeString
    version: str  # of the panels

    @classmethod
    def of(cls, display: EventDisplay) -> Self:
        panels = render_to_string("tournaments/wall_panels.html", {"display": display})
        heading = replace(display, boards=(), byes=(), rows=())
        return cls(heading, panels, hashlib.sha256(panels.encode()).hexdigest()[:16])


def wall_update(request: HttpRequest, wall: Wall, **context: object) -> HttpResponse:
    """The heading with its clock, and the panels unless the page has these already."""
    context |= {"wall": wall, "has_panels": request.GET.get("version") == wall.version}
    html = render_to_string("tournaments/wall_parts.html", context, request)
    response = JsonResponse({"html": html})
    add_never_cache_headers(response)
    return response
