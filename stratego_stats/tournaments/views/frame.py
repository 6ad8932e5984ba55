from django.http import HttpResponse
from django.shortcuts import render

from players.access import SignedInRequest
from players.faces import Faces
from stratego_stats.tournaments.state import EventState


def event_page(
    request: SignedInRequest, state: EventState, template: str, **context: object
) -> HttpResponse:
    """For a template that extends `tournaments/frame.html`."""
    event = state.event
    context |= {
        "event": event,
        "state": state,
        "log": event.log,
        "faces": Faces.in_log(event.log),
        "is_organiser": event.is_run_by(request.user),
    }
    return render(request, template, context)
