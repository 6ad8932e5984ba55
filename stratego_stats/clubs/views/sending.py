"""Sending the games of a filter on one's own list to a club."""

from typing import NamedTuple
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.forms.filters import ListFilter
from games.importing.preview_club import some_names
from games.models import GameQuerySet
from jobs.views import follow
from players.access import SignedInRequest, own_player, visible_to
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.sending import start_sending, strangers_in, unsent
from stratego_stats.clubs.views.membership import own_club


class Destination(NamedTuple):
    club: Club
    new: int
    known: int
    guests: dict[str, object]


@require_safe
def send_page(request: SignedInRequest) -> HttpResponse:
    chosen = ListFilter(request.GET, me=own_player(request.user))
    if chosen.errors:
        return _to_the_list(request)
    games = chosen.games()
    count = games.count()
    clubs = visible_to(request.user, Club.objects.select_related("log")).order_by("log__name")
    context = {
        "filter": chosen,
        "chips": chosen.chips(),
        "count": count,
        "destinations": [_destination(club, games, count) for club in clubs],
    }
    return render(request, "clubs/send.html", context)


@require_POST
def send_games(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = own_club(request, uuid)
    chosen = ListFilter(request.GET, me=own_player(request.user))
    if chosen.errors:
        return _to_the_list(request)
    return follow(request, start_sending(user=request.user, games=chosen.games(), club=club.log))


def _destination(club: Club, games: GameQuerySet, count: int) -> Destination:
    to_send = unsent(games, club.log)
    new = to_send.count()
    guests = strangers_in(to_send, club.log) if new else []
    return Destination(club, new, count - new, some_names([guest.name for guest in guests]))


def _to_the_list(request: SignedInRequest) -> HttpResponse:
    """It says what is wrong with the filter. Leaving that part out would send too many games."""
    return redirect(f"{reverse('games')}?{request.GET.urlencode()}")
