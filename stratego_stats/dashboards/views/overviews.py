from dataclasses import replace
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.models import Game
from games.views.filtered import filtered_page
from players.access import SignedInRequest, acting_player
from stratego_stats.dashboards import example, pages
from stratego_stats.dashboards.figures.ruleset_ratings import FrozenRatings
from stratego_stats.dashboards.panels.milestones import Shelf
from stratego_stats.dashboards.review import year_in_review
from stratego_stats.dashboards.selection import select
from stratego_stats.dashboards.trophies import Trophies

FRAME = "dashboards/frame.html"


@require_safe
def figures(request: SignedInRequest, part: pages.Part = pages.OVERVIEW) -> HttpResponse:
    """One part of a player's page."""
    me = acting_player(request)
    trophies = Trophies(me)

    def content(chosen: GameFilter) -> dict[str, Any]:
        selection = select(chosen, trophies=trophies)
        ruleset_ratings_query = ""
        may_wait = not part.shows_ratings or "by_ruleset" in request.GET
        if not may_wait and selection.by_ruleset.is_far_behind:
            # They would hold up all else on the page, so it is sent first and then fetches them.
            selection = replace(selection, by_ruleset=FrozenRatings())
            ruleset_ratings_query = chosen.query(by_ruleset="now")
        chips = chosen.chips(but=("player",))
        context = {
            **pages.panels_of(selection, part),
            "part": part,
            "parts": pages.PLAYER_PARTS,
            "chips": chips,
            "ruleset_ratings_query": ruleset_ratings_query,
            "log_has_games": Game.objects.counted().filter(log=chosen.me.log).exists,
        }
        if part is pages.OVERVIEW and not chips:
            context["shelf"] = Shelf(selection)
            context["shelf_of"] = "" if chosen.subject == chosen.me else selection.name
        return context

    has_medals = part in (pages.OVERVIEW, pages.MILESTONES)
    won = trophies.from_other_logs if has_medals else ()
    return filtered_page(
        request,
        "dashboards/player.html",
        content,
        title=part.label,
        frame=FRAME,
        me=me,
        cache_key=won,
    )


@login_not_required
@require_safe
def example_dashboard(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboards/example.html", {"overview": example.all_parts()})


@require_safe
def versus(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        opponent = chosen.active.get("opponent")
        if opponent in (None, chosen.subject):
            return {}
        scouted = [player for player in (chosen.subject, opponent) if player != chosen.me]
        return pages.head_to_head(select(chosen)) | {"scouted": scouted}

    return filtered_page(
        request, "dashboards/versus.html", content, title=_("Head to head"), frame=FRAME
    )


@require_safe
def review(request: SignedInRequest) -> HttpResponse:
    me = acting_player(request)
    trophies = Trophies(me)

    def content(chosen: GameFilter) -> dict[str, Any]:
        played = _in_year(chosen, None).games()
        years = [day.year for day in played.dates("date", "year", "DESC")]
        year = chosen.active.get("year") or max(years, default=timezone.localdate().year)
        in_year = _in_year(chosen, year)
        return {
            **year_in_review(select(in_year, trophies=trophies), year),
            "chips": in_year.chips(but=("player", "year")),  # the title has those two
            "share_query": in_year.query(),
            "years": [(other, in_year.query(year=other)) for other in years],
        }

    title = _("Year in review")
    won = trophies.from_other_logs
    return filtered_page(
        request, "dashboards/review.html", content, title=title, frame=FRAME, me=me, cache_key=won
    )


def _in_year(chosen: GameFilter, year: int | None) -> GameFilter:
    """The filter with a year, or all time, in place of its own span of time."""
    query = chosen.query(player=chosen.subject, year=year, period=None, since=None, until=None)
    return GameFilter(QueryDict(query), me=chosen.me)
