from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.models import Game
from games.views.downloads import table_download
from players.access import SignedInRequest, player_in
from players.caching import derived
from players.faces import Faces
from stratego_stats.clubs import tables
from stratego_stats.clubs.ladder_filter import LadderFilter
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.views.membership import own_club
from stratego_stats.dashboards.everyone import everyone_in
from stratego_stats.dashboards.numbers import games_text
from stratego_stats.dashboards.panels.highlights import Highlight
from stratego_stats.dashboards.panels.tables import grid
from stratego_stats.dashboards.reading import read_history

ROWS_A_PAGE = 20
RECENT_GAMES = 4


def _club_page(
    request: SignedInRequest, uuid: UUID, template: str, content: Callable[[Club], dict[str, Any]]
) -> HttpResponse:
    """The same for every member, so it is cached once for them all."""
    club = own_club(request, uuid)

    def draw() -> str:
        context = {"club": club, "log": club.log, "faces": Faces.in_log(club.log)}
        return render_to_string(template, context | content(club), request)

    body = derived(club.log, request.get_full_path(), make=draw)
    return render(
        request, "dashboards/frame.html", {"title": club.log.name, "body": body, "log": club.log}
    )


@require_safe
def club_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    def content(club: Club) -> dict[str, Any]:
        chosen = LadderFilter(request.GET, me=player_in(request.user, club.log))
        rungs = tables.ladder(club.log, chosen)
        page = Paginator(rungs, ROWS_A_PAGE).get_page(request.GET.get("page"))
        games = Game.objects.counted().filter(log=club.log).newest_first().with_sides()
        rows = [(game.get_absolute_url(), game.record()) for game in games[:RECENT_GAMES]]
        return {
            "filter": chosen,
            "tabs": chosen.tabs(read_history(club.log)),
            "page": page,
            "rungs": page,
            "rows": rows,
            "records": _records(club, tables.ladder(club.log) if chosen.active else rungs),
        }

    return _club_page(request, uuid, "clubs/ladder.html", content)


def _records(club: Club, rungs: list[tables.Rung]) -> list[Highlight]:
    def held(label: str, player: int, detail: str) -> Highlight:
        name = club.log.players.get(pk=player).name
        query = urlencode({"log": club.log_id, "player": name})
        return Highlight(label, name, detail, f"{reverse('figures')}?{query}", is_a_name=True)

    if not rungs:
        return []
    records = []
    for label, figure in ((_("Most games"), "games"), (_("Most wins"), "wins")):
        most = max(getattr(rung.tally, figure) for rung in rungs)
        first, *others = (rung for rung in rungs if getattr(rung.tally, figure) == most)
        detail = games_text(most)
        if others:
            shared = ngettext(
                "%(games)s, tied with %(count)d other",
                "%(games)s, tied with %(count)d others",
                len(others),
            )
            detail = shared % {"games": detail, "count": len(others)}
        records.append(held(label, first.player, detail))
    if streak := tables.longest_streak(club.log):
        records.append(held(_("Most wins in a row"), streak.player, games_text(streak.wins)))
    return records


def _seasons(request: SignedInRequest, club: Club) -> tuple[list[int], int]:
    months = Game.objects.counted().filter(log=club.log).dates("date", "month")
    seasons = sorted({tables.season_of(club, month) for month in months}, reverse=True)
    seasons = seasons or [tables.season_of(club, timezone.localdate())]
    return seasons, next((s for s in seasons if str(s) == request.GET.get("season")), seasons[0])


@require_safe
def standings_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    def content(club: Club) -> dict[str, Any]:
        seasons, season = _seasons(request, club)
        rows = tables.standings(club, season)
        return {
            "seasons": seasons,
            "season": season,
            "days": tables.season_days(club, season),
            "archived": tables.archived_in(club, season),
            "undated": Game.objects.counted().filter(log=club.log, date=None).count(),
            "page": Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
        }

    return _club_page(request, uuid, "clubs/standings.html", content)


@require_safe
def standings_csv(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = own_club(request, uuid)
    _all, season = _seasons(request, club)
    place = pgettext("in a ranking", "Place")
    header = [place, _("Player"), _("Points"), _("Games"), _("Wins"), _("Draws"), _("Losses")]
    rows = [
        [s.place, s.name, s.points, s.tally.games, *s.tally] for s in tables.standings(club, season)
    ]
    name = pgettext("file name", "standings")
    return table_download(f"{name}-{season}", [header, *rows])


@require_safe
def cross_table_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """In the ladder's order."""

    def content(club: Club) -> dict[str, Any]:
        unfiltered = GameFilter({}, me=player_in(request.user, club.log))
        everyone = everyone_in(read_history(club.log), unfiltered)
        players = [rung.player for rung in tables.ladder(club.log)]
        return {"grid": grid(everyone, players, request.GET.get("down"), request.GET.get("across"))}

    return _club_page(request, uuid, "clubs/cross_table.html", content)
