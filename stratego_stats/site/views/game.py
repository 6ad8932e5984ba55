from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Game
from games.opponents import faces_in
from games.rematch import rematch_url
from games.views.choosing_setup import own_setup_panel
from games.views.noting_setup import other_sides
from players.access import SignedInRequest, get_visible_or_404, player_in
from players.models import User
from stratego_stats.dashboards.effects import effects_of
from stratego_stats.friends.copies import copies_of
from stratego_stats.tournaments.own_seat import table_of


@require_safe
def game_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    games = Game.objects.kept().select_related("log").with_sides()
    game = get_visible_or_404(request.user, games, uuid=uuid)
    me = player_in(request.user, game.log_id)
    record = game.record(me)
    context = {
        "game": game,
        "record": record,
        "me": me,
        "log": me.log,
        "rematch_url": rematch_url(game, record),
        "faces": faces_in([game]),
        "to_share": _own_copy(game, request.user) if me.log.is_club else game,
        "own_setup": own_setup_panel(game, me),
        "may_change": game.may_be_changed_by(request.user),
        "pairing": table_of(game, request.user),
        "other_sides": other_sides(game, me),
    }
    if game.deleted_at:
        return render(request, "games/binned.html", context, status=404)
    return render(request, "site/game.html", context | copies_of(game) | effects_of(game, me))


def _own_copy(game: Game, user: User) -> Game | None:
    """A link is always to a game of its maker's own log."""
    return Game.objects.counted().filter(log__owner=user, common_key=game.common_key).first()
