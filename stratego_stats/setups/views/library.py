from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.setups.library import library_of
from players.access import SignedInRequest
from stratego_stats.setups.access import played_entry, saved_entry


@require_safe
def library_page(request: SignedInRequest) -> HttpResponse:
    return render(request, "setups/library.html", {"entries": library_of(request.user)})


@require_safe
def saved_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return render(request, "setups/entry.html", {"entry": saved_entry(request.user, uuid)})


@require_safe
def played_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return render(request, "setups/entry.html", {"entry": played_entry(request.user, uuid)})
