"""A club's list of events."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, Exists, F, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from players.access import SignedInRequest, is_admin
from players.caching import derived
from players.faces import Faces
from players.models import Log
from stratego_stats.clubs.views.membership import own_club
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.state import read_events

EVENTS_A_PAGE = 20


@require_safe
def club_events(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = own_club(request, uuid)
    log = club.log

    def draw() -> str:
        page = Paginator(_running_first(log), EVENTS_A_PAGE).get_page(request.GET.get("page"))
        states = read_events(list(page))
        context = {
            "club": club,
            "faces": Faces.in_log(log),
            "page": page,
            "running": [state for state in states if not state.is_finished],
            "past": [
                (state, [state.players[winner] for winner in state.winners])
                for state in states
                if state.is_finished
            ],
        }
        return render_to_string("tournaments/list_body.html", context, request)

    body = derived(log, request.get_full_path(), make=draw)
    context = {"log": log, "body": body, "is_admin": is_admin(request.user, log)}
    return render(request, "tournaments/list.html", context)


def _running_first(log: Log) -> list[Event]:
    """And then the latest first. Those that are plainly over are not read to find that out."""
    open_tables = Pairing.objects.without_a_result().filter(round__event=OuterRef("pk"))
    perhaps_running = log.events.annotate(paired=Count("rounds")).filter(
        Q(planned_rounds=None) | Q(planned_rounds__gt=F("paired")) | Exists(open_tables)
    )
    running = {s.event.pk for s in read_events(list(perhaps_running)) if not s.is_finished}
    events = log.events.order_by(F("first_day").desc(nulls_last=True), "-pk")
    return sorted(events, key=lambda event: event.pk not in running)
