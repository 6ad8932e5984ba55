"""Installing the site on a phone, and what it needs to log games without a signal."""

import functools
import json

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players import choices
from players.models import User
from stratego_stats.common.colours import palette
from stratego_stats.tournaments.own_seat import open_seats

MOST_CLUBS_KEPT = 3
_FORMS = ("new_game", "track_game", "new_party")
_NEEDED_OFFLINE = (
    "site/*.css",
    "site/*.js",
    "site/*.svg",
    "players/*.css",
    "games/**/*.*",
    "setups/editing/*.*",
    "vendor/*/*latin-700*",
)


@login_not_required
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """What stands in for any other page without a signal. It names the forms to keep with it."""
    clubs = request.user.club_logs()[:MOST_CLUBS_KEPT] if isinstance(request.user, User) else []
    response = render(request, "site/offline.html", {"clubs": clubs})
    queries = ["", *(f"?{log.query}" for log in clubs)]
    forms = [reverse(route) + query for query in queries for route in _FORMS]
    trackers = (
        _trackers_of_a_table(request.user) if isinstance(request.user, User) and clubs else []
    )
    response["Offline-Pages"] = " ".join([*forms, reverse("new_setup"), *trackers])
    return response


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"site/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    name = choices.in_force().name
    content = {
        "name": name,
        "short_name": "Stratego" if name == choices.DEFAULT_NAME else name,
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": palette()["ground"],
        "theme_color": palette()["surface"],
        "icons": icons,
        "shortcuts": [
            {"name": _("Log a game"), "url": reverse("new_game")},
            {"name": _("Track a game"), "url": reverse("track_game")},
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@login_not_required
@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """The static worker with its settings. It has to be served from the root to cover the site."""
    worker_settings = {
        "files": _offline_files(),
        "fallback": reverse("offline"),
    }
    worker = json.dumps(static("site/worker.js"))
    script = f"self.settings = {json.dumps(worker_settings)};\nimportScripts({worker});\n"
    return HttpResponse(script, "text/javascript")


def _trackers_of_a_table(user: User) -> list[str]:
    """Of a table that waits for the user: as its round links to it, and as a draft does."""
    seats = open_seats(user)
    if not seats:
        return []
    seat = max(seats, key=lambda seat: seat.seating.pairing.pk)
    event = seat.event
    path = reverse("table_tracker", args=[event.uuid, seat.seating.pairing.uuid])
    return [path, f"{path}?{event.log.query}"]


@functools.cache
def _offline_files() -> list[str]:
    root = settings.STATICFILES_DIRS[0]
    paths = sorted(path for pattern in _NEEDED_OFFLINE for path in root.glob(pattern))
    return [static(path.relative_to(root).as_posix()) for path in paths]
