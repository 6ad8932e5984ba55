from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players.access import SignedInRequest
from players.caching import derived
from players.models import User
from stratego_stats.tournaments.access import visible_event
from stratego_stats.tournaments.display import display_for_members
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.state import read_event
from stratego_stats.tournaments.wall import Corner, Wall, wall_update


@require_safe
@never_cache
def wall_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = visible_event(request, uuid)
    context = {
        "event": event,
        "is_organiser": event.is_run_by(request.user),
        "wall": _wall(event),
        "corner": _corner(event, request.user),
        "source": reverse("event_wall_update", args=[uuid]),
    }
    return render(request, "tournaments/wall.html", context)


@require_safe
def update(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = visible_event(request, uuid)
    is_organiser = event.is_run_by(request.user)
    corner = _corner(event, request.user)
    return wall_update(request, _wall(event), event=event, is_organiser=is_organiser, corner=corner)


def _wall(event: Event) -> Wall:
    def draw() -> Wall:
        return Wall.of(display_for_members(read_event(event)))

    return derived(event.log, "wall", event.pk, make=draw)


def _corner(event: Event, reader: User) -> Corner:
    """The organiser's first link, so that sharing again changes nothing, or else one's own."""
    shares = list(event.shares.open().filter(maker__in=[event.organiser_id, reader.pk]))
    shares.sort(key=lambda share: (share.maker_id != event.organiser_id, share.pk))
    return Corner(shares[0].link if shares else "")
