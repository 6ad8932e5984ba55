from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import services
from games.forms.base import RecordForm
from games.forms.game import GameForm
from games.forms.party import PartyForm
from games.models import Game
from games.opponents import known_names, recent_opponents
from games.rules import RANKS
from games.rules.description import describe_rules
from games.views.reading import changeable_game
from games.wording.differences import differences
from games.wording.tracker import tracker_words
from players.access import SignedInRequest, acting_player, player_in
from players.models import Player


def new_game(request: SignedInRequest) -> HttpResponse:
    me = acting_player(request)
    if request.method != "POST":
        return _form_page(request, GameForm(me=me, initial=_defaults(request, me)))
    form = GameForm(request.POST, me=me)
    is_script = request.headers.get("Accept") == "application/json"
    if is_script and request.POST.get("user") != request.user.device_key:
        return HttpResponse(status=409)  # queued by someone who is no longer signed in here
    if not form.is_valid() or form.questions:
        return JsonResponse(form.verdict()) if is_script else _form_page(request, form)
    game, _is_new = services.add_game(me=me, record=form.record, source_key=form.source_key)
    # A game that waited on the phone is sent with "later", and the phone's script announces it.
    if "later" not in request.POST:
        messages.success(request, _("The game is saved."))
    if is_script:
        return JsonResponse({"url": game.get_absolute_url()})
    return redirect(game)


def new_party(request: SignedInRequest) -> HttpResponse:
    me = acting_player(request)
    rematch = _rematch(request, me)
    initial = PartyForm.for_rematch(rematch.record(me) if rematch else None, me)
    data = request.POST if request.method == "POST" else None
    form = PartyForm(data, me=me, initial={"date": timezone.localdate(), **initial})
    if not form.is_valid() or form.questions:
        return _form_page(request, form)
    game, _is_new = services.add_game(me=me, record=form.record, source_key=form.source_key)
    messages.success(request, _("The game is saved."))
    return redirect(game)


@require_safe
def track_game(request: SignedInRequest) -> HttpResponse:
    me = acting_player(request)
    form = GameForm(me=me, initial=_defaults(request, me))
    return _form_page(request, form, "games/track.html", words=tracker_words(), ranks=RANKS)


@require_POST
def check_game(request: SignedInRequest) -> HttpResponse:
    """What saving would say, for the form to show as one goes."""
    return JsonResponse(GameForm(request.POST, me=acting_player(request)).verdict())


def edit_game(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    game = changeable_game(request, uuid)
    me = player_in(request.user, game.log_id)
    data = request.POST.copy() if request.method == "POST" else None
    if game.deleted_at and data is None:
        return redirect(game)
    form_class = PartyForm if game.win_condition else GameForm
    form = form_class(data, me=me, before=game.record(me), initial={"version": game.version})
    if data is None or not form.is_valid() or form.questions:
        return _form_page(request, form, game=game)
    try:
        version = form.cleaned_data["version"] or 0
        services.change_game(me=me, game=game, record=form.record, version=version)
    except services.EditConflictError:
        # Having seen the other version, the user may replace it by saving again.
        data["version"] = str(game.version)
        conflict = {"differences": differences(game.record(me), form.record)}
        return _form_page(request, form, game=game, conflict=conflict)
    messages.success(request, _("Your changes are saved."))
    return redirect(game)


def _rematch(request: SignedInRequest, me: Player) -> Game | None:
    games = Game.objects.counted().filter(log=me.log).with_sides()
    try:
        return games.filter(uuid=request.GET.get("rematch", "")).first()
    except ValidationError:
        return None


def _defaults(request: SignedInRequest, me: Player) -> dict[str, Any]:
    """As in the game last entered; for a rematch, with its players too and colours swapped."""
    games = Game.objects.counted().filter(log=me.log, win_condition="").with_sides()
    rematch = _rematch(request, me)
    rematch = None if rematch and rematch.win_condition else rematch
    defaults = {"date": timezone.localdate(), "opponent": request.GET.get("opponent", "")}
    if game := rematch or games.order_by("pk").last():
        before = GameForm(me=me, before=game.record(me)).initial
        kept = ["ruleset", "house_rules", "place", *(("player", "opponent") if rematch else ())]
        defaults |= {name: before[name] for name in kept}
        if rematch and before["colour"]:
            defaults["colour"] = before["colour"].opposite
    own_entry = games.filter(entered_by=me.user).order_by("pk").last() if me.log.is_club else game
    defaults["kept_score"] = own_entry and all(s.player_id != me.pk for s in own_entry.sides.all())
    return defaults


def _form_page(
    request: SignedInRequest, form: RecordForm, template: str = "", **context: object
) -> HttpResponse:
    context |= {
        "form": form,
        "log": form.me.log,
        "known_names": known_names(form.me),
        "recent_opponents": recent_opponents(form.me),
        "rules": describe_rules(),
    }
    return render(request, template or form.page, context)
