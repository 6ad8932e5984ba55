from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.views.filtered import filtered_page
from players.access import SignedInRequest
from stratego_stats.dashboards.figures.history import tallies_by_player
from stratego_stats.dashboards.figures.tally import NO_GAMES, tally
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.panels.record import record_of
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.selection import select
from stratego_stats.dashboards.views.overviews import FRAME

PLAYERS_A_PAGE = 50


@require_safe
def players(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        history = read_history(chosen.me.log)
        selection = select(chosen, history)
        names = selection.names
        met = DIMENSIONS["opponent"].split(selection.plays).groups
        own_tallies = tallies_by_player(history.rows)

        everyone = chosen.me.log.players
        archived = list(everyone.filter(is_archived=True).order_by("key"))
        is_narrowed = bool(chosen.active.keys() - {"player"})
        if is_narrowed:
            listed = set(met)
        else:
            linked = everyone.exclude(user=None).values_list("pk", flat=True)
            listed = {*own_tallies, *linked} - {selection.player}
        listed -= {player.pk for player in archived}
        order = sorted(listed, key=lambda pk: (-len(met.get(pk, [])), names[pk].casefold()))
        page = Paginator(order, PLAYERS_A_PAGE).get_page(request.GET.get("page"))

        # Someone who only keeps the score has no record against anyone.
        shows_their_own = not selection.plays and not is_narrowed
        rows = []
        for pk in page:
            name = names[pk]
            if shows_their_own:
                record = record_of(selection, own_tallies.get(pk, NO_GAMES), name, player=name)
            else:
                record = record_of(selection, tally(met.get(pk, [])), name, opponent=name)
            rating = history.ratings.rating(pk)
            dashboard_url = selection.links.to("home", player=name, opponent=None, colour=None)
            rows.append((record, rating, reverse("player", args=[pk]), dashboard_url))
        return {
            "selection": selection,
            "page": page,
            "players": rows,
            "archived": archived,
            "shows_their_own": shows_their_own,
        }

    return filtered_page(
        request, "dashboards/players.html", content, title=_("Players"), frame=FRAME
    )
