"""What the reader knows of a player's set-ups. All of it is for their own eyes."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.player_notes import note_on, notes_elsewhere
from games.setups.noted import known_setups, setups_version
from games.views.filtered import Content, filtered_page
from games.wording import Words
from players.access import SignedInRequest
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.setups import placements_of, sightings_in
from stratego_stats.dashboards.figures.usual_setups import MAPPED_RANKS
from stratego_stats.dashboards.pages import PLAYER_PARTS
from stratego_stats.dashboards.panels.setups import SetupHabits
from stratego_stats.dashboards.selection import select
from stratego_stats.dashboards.views.insights import play_list

FRAME = "dashboards/scouting/frame.html"


@require_safe
def scouting(request: SignedInRequest) -> HttpResponse:
    """The part of a player's page to read before a game against them."""

    def content(chosen: GameFilter) -> dict[str, Any]:
        return {
            "habits": _habits(request, chosen),
            "parts": PLAYER_PARTS,
            "chips": chosen.chips(but=("player",)),
            "note": note_on(chosen.subject, request.user),
            "notes_elsewhere": notes_elsewhere(chosen.subject, request.user),
        }

    return _private_page(request, "dashboards/scouting/page.html", content, _("Set-ups"))


@require_safe
def setups(request: SignedInRequest) -> HttpResponse:
    """The heat maps alone; with `spot`, the games behind one of their figures."""

    def maps(chosen: GameFilter) -> dict[str, Any]:
        return {"habits": _habits(request, chosen)}

    def games(chosen: GameFilter) -> dict[str, Any]:
        habits = _habits(request, chosen)
        plays = _plays_behind(habits, request.GET["spot"])
        if "result" in request.GET:
            plays = [play for play in plays if play.result == request.GET["result"]]
        return play_list(request, habits.selection, plays)

    if request.GET.get("spot"):
        return _private_page(request, "dashboards/figure_games.html", games, _("Games"))
    return _private_page(request, "dashboards/setups.html", maps, _("Set-ups"))


def _private_page(
    request: SignedInRequest, template: str, content: Content, title: Words
) -> HttpResponse:
    secrets = (request.user.pk, setups_version(request.user))
    return filtered_page(request, template, content, title=title, frame=FRAME, cache_key=secrets)


def _habits(request: SignedInRequest, chosen: GameFilter) -> SetupHabits:
    selection = select(chosen)
    their_games = chosen.games().filter(sides__player=chosen.subject)
    known = known_setups(request.user, their_games)
    return SetupHabits(selection, sightings_in(selection.plays, known))


def _plays_behind(habits: SetupHabits, key: str) -> list[Play]:
    """The key "flag-30" means the flag on that spot, and "flag" on any."""
    plays = {}
    for rank in MAPPED_RANKS:
        placements = placements_of(rank, habits.sightings)
        plays[str(rank)] = placements.known
        plays |= {f"{rank}-{spot}": there for spot, there in placements.by_spot.items()}
    return plays.get(key, [])
