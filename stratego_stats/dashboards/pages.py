"""Which panels make up a page. The owner's pages and the shared ones both come from here."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.wording import Words
from players.counts import whole_percent
from stratego_stats.dashboards.figures.bests import personal_bests
from stratego_stats.dashboards.panels import (
    calendar,
    highlights,
    pieces,
    record,
    results,
    rulesets,
    trends,
)
from stratego_stats.dashboards.panels.leads import leads
from stratego_stats.dashboards.panels.milestones import Shelf
from stratego_stats.dashboards.selection import Selection

RECENT_GAMES = 4
FEWEST_FOR_A_PATTERN = 3  # games


class Part(NamedTuple):
    """A few panels that fit three phone screens. Its key names its template, and its route."""

    key: str
    label: Words
    icon: str
    panels: Callable[[Selection], dict[str, Any]]
    follows_filter: bool = True
    shows_ratings: bool = False

    @property
    def template(self) -> str:
        return f"dashboards/parts/{self.key}.html"


def _overview(selection: Selection) -> dict[str, Any]:
    bests = personal_bests(selection.plays)
    linked = [*selection.plays[-record.FORM_GAMES :], *bests.values()]
    game_urls = selection.links.games([play.game for play in linked])
    return {
        **_latest(selection, game_urls),
        "bests": highlights.personal_bests(selection, bests, game_urls),
        "leads": leads(selection),
    }


def _rivals(selection: Selection) -> dict[str, Any]:
    return {
        "opponents": highlights.opponents(selection),
        "players_url": selection.links.to("players"),
        "colours": results.colours(selection),
        "colours_url": selection.links.to("colours", colour=None),
    }


def _progress(selection: Selection) -> dict[str, Any]:
    last_day = selection.plays[-1].date
    has_a_few = len(selection.plays) >= FEWEST_FOR_A_PATTERN
    return {
        "results_chart": results.over_time(selection),
        "rating_chart": trends.rating(selection),
        "activity": has_a_few and calendar.activity(selection, last_day),
        "review_url": last_day and selection.links.to("review", year=last_day.year, period=None),
    }


def _battles(selection: Selection) -> dict[str, Any]:
    has_a_few = len(selection.plays) >= FEWEST_FOR_A_PATTERN
    return {
        "endings_chart": results.endings(selection),
        **_pieces(selection),
        "length_chart": has_a_few and results.length(selection),
    }


def _milestones(selection: Selection) -> dict[str, Any]:
    return {"shelf": Shelf(selection)}


def _course(selection: Selection) -> dict[str, Any]:
    linked = [play.game for play in selection.plays[-record.FORM_GAMES :]]
    return {
        **_latest(selection, selection.links.games(linked)),
        "lead_chart": trends.lead(selection),
    }


def _endings(selection: Selection) -> dict[str, Any]:
    return {"endings_chart": results.endings(selection), "colours": results.colours(selection)}


def _pieces(selection: Selection) -> dict[str, Any]:
    return {"piece_totals": pieces.totals(selection), "comparison": pieces.comparison(selection)}


OVERVIEW = Part("figures", _("Overview"), "person", _overview, shows_ratings=True)
PARTS = (
    OVERVIEW,
    Part("rivals", _("Rivals"), "people", _rivals),
    Part("progress", _("Progress"), "chart", _progress, shows_ratings=True),
    Part("battles", _("Battles"), "swords", _battles),
)
MILESTONES = Part("milestones", _("Milestones"), "medal", _milestones, follows_filter=False)
PLAYER_PARTS = (*PARTS, MILESTONES)
HEAD_TO_HEAD_PARTS = (
    Part("course", _("How it went"), "chart", _course),
    Part("endings", _("Endings"), "flag", _endings),
    Part("pieces", _("Pieces"), "swords", _pieces),
)


def panels_of(selection: Selection, *parts: Part) -> dict[str, Any]:
    context = {"selection": selection, "faces": selection.faces, "parts": parts}
    for part in parts:
        if selection.plays or not part.follows_filter:
            context |= part.panels(selection)
    return context


def dashboard(selection: Selection) -> dict[str, Any]:
    """All the parts on one page, for a link."""
    return panels_of(selection, *PARTS)


def head_to_head(selection: Selection) -> dict[str, Any]:
    opponent = selection.names[selection.opponent or 0]
    context = panels_of(selection, *HEAD_TO_HEAD_PARTS)
    is_filled = {
        "course": True,
        "endings": context.get("endings_chart") or context.get("colours"),
        "pieces": context.get("piece_totals"),
    }
    return context | {
        "parts": [part for part in HEAD_TO_HEAD_PARTS if is_filled[part.key]],
        "opponent_name": opponent,
        "rating_pairs": rulesets.side_by_side(selection),
        "player_url": selection.links.to("figures", opponent=None),
        "opponent_url": selection.links.to("figures", player=opponent, opponent=None, colour=None),
        "opponent_forecast": _rest_of(selection.forecast),
    }


def _rest_of(chance: float | None) -> float | None:
    """Taken after rounding, so that the two percentages add up to 100."""
    return None if chance is None else 1 - whole_percent(chance) / 100


def _latest(selection: Selection, game_urls: Mapping[int, str]) -> dict[str, Any]:
    recent = [
        (game_urls[play.game], play.record(selection.names, selection.reader))
        for play in reversed(selection.plays[-RECENT_GAMES:])
    ]
    return {
        "summary": record.summary(selection, game_urls),
        "rows": recent,
        "marks_first_side": True,
    }
