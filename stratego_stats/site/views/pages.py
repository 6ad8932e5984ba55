from typing import cast
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from games.rules import RANKS
from players.access import SignedInRequest
from players.models import Log
from stratego_stats.clubs.views.tables import club_page
from stratego_stats.dashboards import example
from stratego_stats.dashboards.views.home import home_page
from stratego_stats.operating.disk import has_room
from stratego_stats.tournaments.own_seat import open_seats


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        signed_in = cast(SignedInRequest, request)
        seats = SimpleLazyObject(lambda: open_seats(signed_in.user))
        return home_page(signed_in, "site/home.html", seats=seats)
    return render(request, "site/landing.html", {"ranks": RANKS, "example": example.home_page()})


@require_safe
def club(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return club_page(request, uuid, "site/club.html", seats=open_seats(request.user, club=uuid))


@login_not_required
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "site/about.html")


@login_not_required
@csrf_exempt  # it changes no account, and a token would give every reader of a link a cookie
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    return set_language(request)


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Log.objects.exists()
    except DatabaseError:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    if not has_room():
        return HttpResponse("the disk is full\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
