from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from players.access import SignedInRequest
from stratego_stats.tournaments.access import visible_event
from stratego_stats.tournaments.state import read_event
from stratego_stats.tournaments.views.frame import event_page


@require_safe
def current_round(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return event_page(request, read_event(visible_event(request, uuid)), "tournaments/frame.html")
