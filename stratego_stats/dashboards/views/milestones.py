from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter
from games.views.filtered import filtered_page
from players.access import SignedInRequest
from stratego_stats.dashboards.panels.milestones import Shelf
from stratego_stats.dashboards.selection import select


@require_safe
def milestones(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        selection = select(chosen)
        return {
            "selection": selection,
            "face": selection.face(selection.player),
            "shelf": Shelf(selection),
        }

    return filtered_page(request, "dashboards/milestones/page.html", content, title=_("Milestones"))
