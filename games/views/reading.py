from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms.filters import GameFilter, ListFilter
from games.models import Game
from games.opponents import faces_in
from games.views.filtered import filtered_page
from players.access import SignedInRequest, get_visible_or_404, is_admin

GAMES_A_PAGE = 25


@require_safe
def game_list(request: SignedInRequest) -> HttpResponse:
    def content(chosen: GameFilter) -> dict[str, Any]:
        games = chosen.games().newest_first().with_sides()
        page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
        rows = [(game.get_absolute_url(), game.record(chosen.me)) for game in page]
        log = chosen.me.log
        return {
            "page": page,
            "rows": rows,
            "faces": faces_in(page),
            "is_admin": not log.is_club or is_admin(request.user, log),
            "has_clubs": not log.is_club and request.user.club_logs().exists(),
        }

    return filtered_page(
        request, "games/list.html", content, title=_("Games"), filter_class=ListFilter
    )


def changeable_game(request: SignedInRequest, uuid: UUID) -> Game:
    """In a club, a game is changed by who entered it or by an admin."""
    game = get_visible_or_404(request.user, Game.objects.kept().with_sides(), uuid=uuid)
    if not game.may_be_changed_by(request.user):
        raise PermissionDenied
    return game
