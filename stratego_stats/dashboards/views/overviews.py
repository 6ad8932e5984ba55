from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.models import Game
from games.views.filtered import filtered_page
from players.access import SignedInRequest
from stratego_stats.dashboards import example, pages
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.panels.record import record_of
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.selection import select

FRAME = "dashboards/frame.html"
PLAYERS_A_PAGE = 50


def dashboard(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        has_games = Game.objects.counted().filter(log=chosen.me.log).exists()
        return {"log_has_games": has_games, **pages.dashboard(select(chosen))}

    return filtered_page(
        request, "dashboards/dashboard.html", content, title=_("Dashboard"), frame=FRAME
    )


@login_not_required
@require_safe
def example_dashboard(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboards/example.html", {"overview": example.overview()})


@require_safe
def versus(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        has_two = chosen.active.get("opponent") not in (None, chosen.subject)
        return pages.head_to_head(select(chosen)) if has_two else {}

    return filtered_page(
        request, "dashboards/versus.html", content, title=_("Head to head"), frame=FRAME
    )


@require_safe
def review(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        played = GameFilter({"player": chosen.subject.name}, me=chosen.me).games()
        years = [day.year for day in played.dates("date", "year", "DESC")]
        year = chosen.active.get("year") or max(years, default=timezone.localdate().year)
        in_year = GameFilter({"player": chosen.subject.name, "year": year}, me=chosen.me)
        return {
            **pages.year_in_review(select(in_year), year),
            "share_query": in_year.query(),
            "years": [(other, in_year.query(year=other)) for other in years],
        }

    title = _("Year in review")
    return filtered_page(request, "dashboards/review.html", content, title=title, frame=FRAME)


@require_safe
def players(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        history = read_history(chosen.me.log)
        selection = select(chosen, history)
        names, links = selection.names, selection.links
        met = DIMENSIONS["opponent"].split(selection.plays)[0]
        is_narrowed = bool(chosen.active.keys() - {"player"})
        everyone = chosen.me.log.players
        archived = list(everyone.filter(is_archived=True).order_by("key"))
        linked = set(everyone.exclude(user=None).values_list("pk", flat=True))
        listed = set(met) if is_narrowed else (history.players | linked) - {selection.player}
        listed -= {player.pk for player in archived}
        # Someone who only keeps the score has no record against anyone.
        shows_their_own = not selection.plays and not is_narrowed
        order = sorted(listed, key=lambda pk: (-len(met.get(pk, [])), names[pk].casefold()))
        page = Paginator(order, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
        rows = [
            (
                record_of(selection, history.plays_of(pk), names[pk], player=names[pk])
                if shows_their_own
                else record_of(selection, met.get(pk, []), names[pk], opponent=names[pk]),
                history.ratings.rating(pk),
                reverse("player", args=[pk]),
                links.to("home", player=names[pk], opponent=None, colour=None),
            )
            for pk in page
        ]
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
