"""The pages about everyone in a log."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import PERIODS, GameFilter
from games.models import Game
from games.rematch import rematch_url
from games.views.filtered import filtered_page
from players.access import SignedInRequest, acting_player, player_in
from players.caching import derived
from players.models import Player
from stratego_stats.dashboards import pages
from stratego_stats.dashboards.everyone import everyone_in
from stratego_stats.dashboards.home import home
from stratego_stats.dashboards.panels import tables
from stratego_stats.dashboards.panels.milestones import Shelf
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.selection import select
from stratego_stats.dashboards.trophies import Trophies
from stratego_stats.dashboards.views.overviews import FRAME, figures

LINES_A_PAGE = 10
PERIODS_OFFERED = ("month", "year", "last_year")


class LeaderboardFilter(GameFilter):
    """Without what takes one player's side."""

    player = None  # type: ignore[assignment]
    opponent = None  # type: ignore[assignment]
    colour = None  # type: ignore[assignment]


def home_page(request: SignedInRequest, frame: str, **in_frame: object) -> HttpResponse:
    """Of the user's family, unless the address names another log. A filter asks for figures.

    `frame` extends `dashboards/home/frame.html` with what higher apps have to show.
    """
    if request.GET.keys() & GameFilter.base_fields.keys():
        return figures(request)
    family = request.user.family_log()
    if family and not request.GET.get("log"):
        me = player_in(request.user, family)
    else:
        me = acting_player(request)
    trophies = Trophies(me)

    def draw() -> str:
        context = {"log": me.log, "me": me, "family": family, **_home_content(me, trophies)}
        return render_to_string("dashboards/home/page.html", context, request)

    body = derived(
        me.log, me.pk, "home", family and family.name, trophies.from_other_logs, make=draw
    )
    return render(request, frame, {"title": _("Home"), "body": body, "log": me.log, **in_frame})


def _home_content(me: Player, trophies: Trophies) -> dict[str, Any]:
    history = read_history(me.log)
    game = Game.objects.counted().filter(log=me.log).newest_first().with_sides().first()
    if not game or not history.rows:
        return {}
    game.log = me.log  # which spares a query
    record = game.record(me)
    unfiltered = GameFilter({}, me=me)
    everyone = everyone_in(history, unfiltered)
    context = {
        **home(everyone, record, game.get_absolute_url()),
        "rematch_url": rematch_url(game, record),
        "periods": _periods(unfiltered),
    }
    if any(standing.player == me.pk for standing in everyone.table):
        context["own_parts"] = pages.PLAYER_PARTS
        context["shelf"] = Shelf(select(unfiltered, history, trophies))
    elif record.winner:
        # Someone who only keeps the score has no milestones, so they see the last winner's.
        winners_games = GameFilter({"player": record.winner.name}, me=me)
        context["shelf"] = Shelf(select(winners_games, history))
        context["shelf_of"] = record.winner.name
    return context


@require_safe
def leaderboard(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        history = read_history(chosen.me.log)
        everyone = everyone_in(history, chosen)
        page = Paginator(everyone.table, LINES_A_PAGE).get_page(request.GET.get("page"))
        players = [standing.player for standing in everyone.table]
        grid = tables.grid(everyone, players, request.GET.get("down"), request.GET.get("across"))
        has_period = chosen.active.keys() & {"period", "since", "until", "year"}
        return {
            "log_has_games": bool(history.rows),
            "page": page,
            "lines": tables.lines(everyone, list(page)),
            "grid": grid,
            "periods": _periods(chosen),
            "undated": sum(row.date is None for row in history.rows) if has_period else 0,
        }

    return filtered_page(
        request,
        "dashboards/leaderboard.html",
        content,
        title=_("Leaderboard"),
        frame=FRAME,
        filter_class=LeaderboardFilter,
    )


def _periods(chosen: GameFilter) -> list[tuple[str, str, bool]]:
    """Each with its name, its query, and whether it is the one shown."""
    labels = {"": _("All time")} | {key: str(PERIODS[key].label) for key in PERIODS_OFFERED}
    periods = []
    for key, label in labels.items():
        query = chosen.query(period=key, since=None, until=None, year=None)
        periods.append((label, query, query == chosen.query()))
    return periods
