from django.http import HttpResponse
from django.shortcuts import render

from players.access import SignedInRequest
from stratego_stats.operating.version import version
from stratego_stats.operating.views.access import owner_only


@owner_only
def health(request: SignedInRequest) -> HttpResponse:
    return render(request, "operating/health.html", {"version": version()})
