from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.views.filtered import filtered_page
from players.access import SignedInRequest
from stratego_stats.dashboards.figures.history import tallies_against, tallies_by_player
from stratego_stats.dashboards.figures.tally import NO_GAMES
from stratego_stats.dashboards.links import OwnLinks
from stratego_stats.dashboards.panels.record import record_of
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.selection import filtered_games
from stratego_stats.dashboards.views.overviews import FRAME

PLAYERS_A_PAGE = 50


@require_safe
def players(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        history = read_history(chosen.me.log)
        subject = chosen.subject.pk
        everyone = list(chosen.me.log.players.order_by("key"))
        names = {player.pk: player.name for player in everyone}
        archived = [player for player in everyone if player.is_archived]
        own_tallies = tallies_by_player(history.rows)

        wanted = filtered_games(chosen)
        if wanted is None:
            met = tallies_against(subject, history.games_of_two())
            linked = [player.pk for player in everyone if player.user_id]
            listed = {*own_tallies, *linked} - {subject}
        else:
            games = (row for row in history.games_of_two() if row.game in wanted)
            met = tallies_against(subject, games)
            listed = set(met)
        listed -= {player.pk for player in archived}
        order = sorted(listed, key=lambda pk: (-met.get(pk, NO_GAMES).games, names[pk].casefold()))
        page = Paginator(order, PLAYERS_A_PAGE).get_page(request.GET.get("page"))

        # Someone who only keeps the score has no record against anyone.
        shows_their_own = wanted is None and subject not in own_tallies
        links = OwnLinks(chosen)
        rows = []
        for pk in page:
            name = names[pk]
            if shows_their_own:
                record = record_of(links, own_tallies.get(pk, NO_GAMES), name, player=name)
            else:
                record = record_of(links, met.get(pk, NO_GAMES), name, opponent=name)
            rating = history.ratings.rating(pk)
            dashboard_url = links.to("home", player=name, opponent=None, colour=None)
            rows.append((record, rating, reverse("player", args=[pk]), dashboard_url))
        return {
            "page": page,
            "players": rows,
            "archived": archived,
            "shows_their_own": shows_their_own,
        }

    return filtered_page(
        request, "dashboards/players.html", content, title=_("Players"), frame=FRAME
    )
