from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Game
from games.opponents import faces_in
from games.rematch import rematch_url
from players.access import SignedInRequest, get_visible_or_404, player_in
from stratego_stats.dashboards.effects import effects_of
from stratego_stats.friends.copies import copies_of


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
        "may_change": game.may_be_changed_by(request.user),
    }
    if game.deleted_at:
        return render(request, "games/binned.html", context, status=404)
    return render(request, "site/game.html", context | copies_of(game) | effects_of(game, me))
