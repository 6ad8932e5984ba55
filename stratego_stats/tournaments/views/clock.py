from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from players.access import SignedInRequest
from stratego_stats.tournaments.access import event_run_by
from stratego_stats.tournaments.services.clock import pause_clock, reset_clock, start_clock
from stratego_stats.tournaments.services.locking import RefusedError


@require_POST
def start(request: SignedInRequest, uuid: UUID, number: int) -> HttpResponse:
    return _set(request, uuid, number, start_clock)


@require_POST
def pause(request: SignedInRequest, uuid: UUID, number: int) -> HttpResponse:
    return _set(request, uuid, number, pause_clock)


@require_POST
def reset(request: SignedInRequest, uuid: UUID, number: int) -> HttpResponse:
    return _set(request, uuid, number, reset_clock)


def _set(
    request: SignedInRequest, uuid: UUID, number: int, service: Callable[..., None]
) -> HttpResponse:
    event = event_run_by(request, uuid)
    try:
        service(event=event, number=number)
    except RefusedError as error:
        messages.error(request, str(error))
    return redirect("event_wall" if "from_wall" in request.POST else "event", uuid)
