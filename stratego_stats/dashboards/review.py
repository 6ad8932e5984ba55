"""A year in review, for its own page and for a link."""

import datetime
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from stratego_stats.dashboards import pages
from stratego_stats.dashboards.figures.bests import personal_bests
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.panels import calendar, highlights
from stratego_stats.dashboards.panels.milestones import Shelf
from stratego_stats.dashboards.panels.record import record_of
from stratego_stats.dashboards.panels.went_well import best_news, went_well
from stratego_stats.dashboards.selection import Selection

MEDALS_SHOWN = 6


def year_in_review(selection: Selection, year: int) -> dict[str, Any]:
    if not selection.plays:
        return {"year": year, "selection": selection}
    bests = personal_bests(selection.plays)
    game_urls = selection.links.games([play.game for play in bests.values()])
    shelf = Shelf(selection)
    return {
        "year": year,
        "selection": selection,
        "faces": selection.faces,
        "face": selection.face(selection.player),
        "best_news": best_news(selection),
        "went_well": went_well(selection),
        "medals": shelf.earned_in_selection()[:MEDALS_SHOWN],
        "shelf_url": shelf.url,
        "bests": highlights.personal_bests(selection, bests, game_urls),
        "moments": highlights.moments(selection),
        "year_record": record_of(selection.links, tally(selection.plays)),
        "figures_url": selection.links.to("figures"),
    }


def year_with_figures(selection: Selection, year: int) -> dict[str, Any]:
    """For a link, whose reader has no other page of figures to go on to."""
    review = pages.Part("year", _("Year"), "medal", lambda chosen: year_in_review(chosen, year))
    # Today's rating says nothing about that year, so it is left out.
    context = pages.panels_of(replace(selection, rating=None), review, *pages.PARTS)
    if selection.plays:
        context["activity"] = calendar.activity(selection, datetime.date(year, 12, 31))
    return context
