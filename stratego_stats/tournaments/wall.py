"""The wall, for members and for a link's readers.

A page includes `tournaments/wall_body.html` with a `Wall` as `wall`, and `wall_head.html` in its
head. With `source` in the context it refreshes itself from that address, whose view answers with
`wall_update`. `corner` is a `Corner`.
"""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.safestring import SafeString

from players.caching import remembered
from stratego_stats.common import links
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


@dataclass(frozen=True)
class Corner:
    """Where the wall shows a shared link, for those in the room to scan."""

    link: str  # empty while there is none

    @property
    def can_be_scanned(self) -> bool:
        return links.reach() != "computer"

    @property
    def qr_code(self) -> SafeString:
        return remembered("QR code", self.link, make=lambda: links.qr_code(self.link))


def wall_update(request: HttpRequest, wall: Wall, **context: object) -> HttpResponse:
    """The heading with its clock, and the panels unless the page has these already."""
    context |= {"wall": wall, "has_panels": request.GET.get("version") == wall.version}
    html = render_to_string("tournaments/wall_parts.html", context, request)
    response = JsonResponse({"html": html})
    add_never_cache_headers(response)
    return response
