from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import services
from games.models import Game
from games.opponents import faces_in
from games.views.reading import GAMES_A_PAGE, changeable_game
from players.access import SignedInRequest, acting_player


@require_POST
def delete_game(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    game = changeable_game(request, uuid)
    services.delete_game(game=game, by=request.user)
    # The page turns the tag into a button that posts to that address.
    undo = reverse("restore_game", args=[game.uuid])
    messages.success(request, _("The game is in the bin for 30 days."), extra_tags=undo)
    return redirect(f"{reverse('games')}?{game.log.query}".rstrip("?"))


@require_POST
def restore_game(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    game = changeable_game(request, uuid)
    services.restore_game(game=game)
    messages.success(request, _("The game is back."))
    return redirect(game)


@require_safe
def bin_page(request: SignedInRequest) -> HttpResponse:
    me = acting_player(request)
    games = Game.objects.in_bin().filter(log=me.log).order_by("-deleted_at", "-pk").with_sides()
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    rows = [(game, game.record(me)) for game in page]
    return render(request, "games/bin.html", {"page": page, "rows": rows, "faces": faces_in(page)})


@require_POST
def empty_bin(request: SignedInRequest) -> HttpResponse:
    services.purge_games(request.user.own_log.games.all())
    messages.success(request, _("The bin is empty."))
    return redirect("bin")
