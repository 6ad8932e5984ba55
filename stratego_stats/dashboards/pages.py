"""Which panels make up a page. The owner's pages and the shared ones both come from here."""

from collections.abc import Mapping
from typing import Any

from games.rules import GameRecord
from stratego_stats.dashboards.figures.bests import personal_bests
from stratego_stats.dashboards.panels import calendar, highlights, pieces, record, results, trends
from stratego_stats.dashboards.selection import Selection

RECENT_GAMES = 6


def dashboard(selection: Selection) -> dict[str, Any]:
    if not selection.plays:
        return {"selection": selection}
    has_a_few = len(selection.plays) >= 3
    last_day = selection.plays[-1].date
    bests = personal_bests(selection.plays)
    linked = [*selection.plays[-record.FORM_GAMES :], *bests.values()]
    game_urls = selection.links.games([play.game for play in linked])
    return {
        **_common(selection, game_urls),
        "rating_chart": trends.rating(selection),
        "results_chart": results.over_time(selection),
        "length_chart": has_a_few and results.length(selection),
        "activity": has_a_few and calendar.activity(selection, last_day),
        "bests": highlights.personal_bests(selection, bests, game_urls),
        "opponents": highlights.opponents(selection),
        "review_url": last_day and selection.links.to("review", year=last_day.year, period=None),
        "colours_url": selection.links.to("colours", colour=None),
        "players_url": selection.links.to("players"),
    }


def head_to_head(selection: Selection) -> dict[str, Any]:
    opponent = selection.names[selection.opponent or 0]
    context: dict[str, Any] = {
        "selection": selection,
        "opponent_name": opponent,
        "player_url": selection.links.to("home", opponent=None),
        "opponent_url": selection.links.to("home", player=opponent, opponent=None, colour=None),
        "opponent_forecast": None if selection.forecast is None else 1 - selection.forecast,
    }
    if selection.plays:
        linked = [play.game for play in selection.plays[-record.FORM_GAMES :]]
        context |= _common(selection, selection.links.games(linked))
        context["lead_chart"] = trends.lead(selection)
    return context


def _common(selection: Selection, game_urls: Mapping[int, str]) -> dict[str, Any]:
    recent: list[tuple[str, GameRecord]] = [
        (game_urls[play.game], play.record(selection.names, selection.reader))
        for play in reversed(selection.plays[-RECENT_GAMES:])
    ]
    return {
        "selection": selection,
        "summary": record.summary(selection, game_urls),
        "endings_chart": results.endings(selection),
        "colours": results.colours(selection),
        "pieces": pieces.pieces(selection),
        "rows": recent,
        "marks_first_side": True,
    }
