import math
from collections import defaultdict
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.rules import Rank
from games.rules.board import SIZE
from games.views.filtered import filtered_page
from players.access import SignedInRequest
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.setups import SPOTS, spots_of
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.panels.record import Record
from stratego_stats.dashboards.selection import Selection, select
from stratego_stats.dashboards.views.insights import play_list
from stratego_stats.dashboards.views.overviews import FRAME

_SHADES = 4
_FAVOURITES = 6


@require_safe
def setups(request: SignedInRequest) -> HttpResponse:
    """The heat maps; with `spot`, the games behind one of their squares."""

    def content(chosen: GameFilter) -> dict[str, Any]:
        selection = select(chosen)
        recorded = dict(chosen.games().exclude(setup=b"").values_list("pk", "setup"))
        plays = [play for play in selection.plays if play.game in recorded]
        placed: dict[str, list[Play]] = defaultdict(list)
        for play in plays:
            for rank in (Rank.FLAG, Rank.BOMB):
                for spot in spots_of(bytes(recorded[play.game]), play.colour, rank):
                    placed[f"{rank}-{spot}"].append(play)
        if spot_key := request.GET.get("spot"):
            listed = placed[spot_key]
            if "result" in request.GET:
                listed = [play for play in listed if play.result == request.GET["result"]]
            return play_list(request, selection, listed)
        return {
            "selection": selection,
            "games": len(plays),
            "left_out": len(selection.plays) - len(plays),
            "maps": [_heat_map(selection, placed, rank) for rank in (Rank.FLAG, Rank.BOMB)],
        }

    if request.GET.get("spot"):
        return filtered_page(request, "dashboards/figure_games.html", content, title=_("Games"))
    return filtered_page(
        request, "dashboards/setups.html", content, title=_("Set-ups"), frame=FRAME
    )


def _heat_map(selection: Selection, placed: dict[str, list[Play]], rank: Rank) -> dict[str, Any]:
    rows = (_("Front row"), _("Second row"), _("Third row"), _("Back row"))
    records = []
    for spot in SPOTS:
        name = _("%(row)s, square %(number)d from the left") % {
            "row": rows[spot // SIZE],
            "number": spot % SIZE + 1,
        }
        url = selection.links.to("setups", spot=f"{rank}-{spot}")
        urls = {"all": url} | {
            result: f"{url}&result={result}" for result in ("win", "draw", "loss")
        }
        records.append(Record(name, tally(placed[f"{rank}-{spot}"]), urls))
    most = max(record.tally.games for record in records) or 1
    favourites = sorted(records, key=lambda record: -record.tally.games)[:_FAVOURITES]
    return {
        "rank": rank,
        "spots": [
            (record, math.ceil(_SHADES * math.sqrt(record.tally.games / most)))
            for record in records
        ],
        "favourites": [record for record in favourites if record.tally.games],
    }
