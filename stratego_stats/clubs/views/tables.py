from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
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
from stratego_stats.clubs.seasons import named_season, played_seasons, seasons_of, standings
from stratego_stats.clubs.views.membership import own_club
from stratego_stats.dashboards.everyone import everyone_in
from stratego_stats.dashboards.numbers import games_text
from stratego_stats.dashboards.panels.highlights import Highlight
from stratego_stats.dashboards.panels.tables import grid
from stratego_stats.dashboards.reading import read_history

ROWS_A_PAGE = 20
RECENT_GAMES = 4
CROSS_TABLE_SIZE = 50  # a larger club is shown one group against another


def cached_club_page(
    request: SignedInRequest,
    uuid: UUID,
    template: str,
    content: Callable[[Club], dict[str, Any]],
    frame: str = "dashboards/frame.html",
    **in_frame: object,
) -> HttpResponse:
    """The same for every member, so it is cached once for them all."""
    club = own_club(request, uuid)

    def draw() -> str:
        context = {"club": club, "log": club.log, "faces": Faces.in_log(club.log)}
        return render_to_string(template, context | content(club), request)

    body = derived(club.log, request.get_full_path(), make=draw)
    return render(
        request, frame, {"title": club.log.name, "body": body, "log": club.log, **in_frame}
    )


def club_page(request: SignedInRequest, uuid: UUID, frame: str, **in_frame: object) -> HttpResponse:
    """`frame` extends `dashboards/frame.html` with what higher apps have to show."""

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

    return cached_club_page(request, uuid, "clubs/ladder.html", content, frame, **in_frame)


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


@require_safe
def standings_csv(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = own_club(request, uuid)
    seasons = seasons_of(club)
    season = named_season(seasons, request.GET.get("season")) or seasons[0]
    place = pgettext("in a ranking", "Place")
    header = [place, _("Player"), _("Points"), _("Games"), _("Wins"), _("Draws"), _("Losses")]
    rows = [[s.place, s.name, s.points, s.tally.games, *s.tally] for s in standings(season)]
    name = pgettext("file name", "standings")
    return table_download(f"{name}-{season.year}", [header, *rows])


@require_safe
def cross_table_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """A season's is in the order of its standings, and that of all seasons in the ladder's."""

    def content(club: Club) -> dict[str, Any]:
        seasons = played_seasons(club)
        asked = request.GET.get("season")
        if seasons and asked != "all":
            season = named_season(seasons, asked) or seasons[0]
            days = {"since": season.first_day.isoformat(), "until": season.last_day.isoformat()}
            players = [row.player for row in standings(season)]
        else:
            season = None
            days = {}
            players = [rung.player for rung in tables.ladder(club.log)]
        chosen = GameFilter(days, me=player_in(request.user, club.log))
        everyone = everyone_in(read_history(club.log), chosen)
        down = request.GET.get("down")
        across = request.GET.get("across")
        return {
            "seasons": seasons,
            "season": season,
            "grid": grid(everyone, players, down, across, size=CROSS_TABLE_SIZE),
            "kept_query": {"season": season.year if season else "all"},
        }

    return cached_club_page(request, uuid, "clubs/cross_table.html", content)
