from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players.access import SignedInRequest
from players.caching import derived
from stratego_stats.tournaments.access import visible_event
from stratego_stats.tournaments.display import display_for_members
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.state import read_event
from stratego_stats.tournaments.wall import Wall, wall_update


@require_safe
@never_cache
def wall_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = visible_event(request, uuid)
    context = {
        "event": event,
        "is_organiser": event.is_run_by(request.user),
        "wall": _wall(event),
        "source": reverse("event_wall_update", args=[uuid]),
    }
    return render(request, "tournaments/wall.html", context)


@require_safe
def update(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = visible_event(request, uuid)
    is_organiser = event.is_run_by(request.user)
    return wall_update(request, _wall(event), event=event, is_organiser=is_organiser)


def _wall(event: Event) -> Wall:
    def draw() -> Wall:
        return Wall.of(display_for_members(read_event(event)))

    return derived(event.log, "wall", event.pk, make=draw)
