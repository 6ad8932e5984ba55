"""A club's Standings page. It is here because it also lists the season's tournaments."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from games.models import Game
from players.access import SignedInRequest
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.seasons import archived_in, named_season, seasons_of, standings
from stratego_stats.clubs.views.tables import ROWS_A_PAGE, cached_club_page
from stratego_stats.tournaments.season import events_in


@require_safe
def standings_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    def content(club: Club) -> dict[str, Any]:
        seasons = seasons_of(club)
        season = named_season(seasons, request.GET.get("season")) or seasons[0]
        return {
            "seasons": seasons,
            "season": season,
            "archived": archived_in(season),
            "undated": Game.objects.counted().filter(log=club.log, date=None).count(),
            "page": Paginator(standings(season), ROWS_A_PAGE).get_page(request.GET.get("page")),
            "events": events_in(season),
        }

    return cached_club_page(request, uuid, "tournaments/season.html", content)
