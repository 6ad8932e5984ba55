"""The forms that record a game. A page's script posts the same fields, and asks for JSON."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import services
from games.forms.base import RecordForm
from games.forms.defaults import game_defaults, party_defaults, rematch_fields
from games.forms.game import GameForm
from games.forms.party import PartyForm
from games.forms.setup_picker import setup_differences
from games.habits import habits_of
from games.models import Game
from games.opponents import known_names, recent_opponents
from games.rules import RANKS
from games.rules.description import describe_rules
from games.rules.rulesets import OTHER_EDITION
from games.setups.noted import has_setups, record_with_setups
from games.views.photos import add_sent_photos
from games.views.reading import changeable_game
from games.views.scripts import is_for_another_user, is_from_script
from games.wording.differences import differences
from games.wording.tracker import tracker_words
from players.access import SignedInRequest, acting_player, player_in
from players.faces import Faces
from players.models import Player


def new_game(request: SignedInRequest) -> HttpResponse:
    if is_for_another_user(request):
        return HttpResponse(status=409)
    me = acting_player(request)
    if request.method == "POST":
        return add(request, GameForm(request.POST, me=me))
    return form_page(request, _new_game_form(request, me))


def new_party(request: SignedInRequest) -> HttpResponse:
    if is_for_another_user(request):
        return HttpResponse(status=409)
    me = acting_player(request)
    if "carry" in request.POST:
        initial = party_defaults(me) | PartyForm.carried_over(request.POST)
    elif request.method == "POST":
        return add(request, PartyForm(request.POST, me=me))
    else:
        initial = party_defaults(me) | _rematch(request, me, is_party=True)
    return form_page(request, PartyForm(me=me, initial=initial))


@require_safe
def track_game(request: SignedInRequest) -> HttpResponse:
    form = _new_game_form(request, acting_player(request))
    if form.initial.get("ruleset") == OTHER_EDITION:
        form.initial["ruleset"] = "classic"  # the last game's has no pieces to track
    return tracker_page(request, form, "games/track.html")


def tracker_page(request: SignedInRequest, form: GameForm, template: str) -> HttpResponse:
    return form_page(request, form, template, words=tracker_words(), ranks=RANKS)


@require_POST
def check_game(request: SignedInRequest) -> HttpResponse:
    """What saving would say, for the form to show as one goes."""
    return JsonResponse(GameForm(request.POST, me=acting_player(request)).verdict())


def edit_game(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    if is_for_another_user(request):
        return HttpResponse(status=409)
    try:
        game = changeable_game(request, uuid)
    except PermissionDenied:
        if not is_from_script(request):
            raise
        # A script takes a 403 for a lapsed sign-in, and would try again for ever.
        message = _("Only an admin of the club can change this game now.")
        return JsonResponse({"errors": {"__all__": [{"message": message}]}, "questions": []})
    me = player_in(request.user, game.log_id)
    data = request.POST if request.method == "POST" else None
    if game.deleted_at and data is None:
        return redirect(game)
    form_class = PartyForm if game.win_condition else GameForm
    before = record_with_setups(game, me)
    form = form_class(data, me=me, before=before, game=game, initial={"version": game.version})
    if data is None:
        return form_page(request, form, game=game)
    if not form.is_valid() or form.questions:
        return _refusal(request, form, game=game)
    try:
        version = form.cleaned_data["version"] or 0
        services.change_game(
            me=me,
            game=game,
            record=form.record,
            version=version,
            replaces_setups=has_setups(before),
        )
    except services.EditConflictError:
        game = changeable_game(request, uuid)
        if not _is_saved_as(game, form):
            return _conflict(request, form, game)
    form.names.remember()
    return _success(request, game, _("Your changes are saved."))


def _is_saved_as(game: Game, form: RecordForm) -> bool:
    """An edit that is sent twice meets its own first sending, which is no conflict."""
    wanted = services.with_present_names(form.me, form.record).completed()
    return game.deleted_at is None and record_with_setups(game, form.me) == wanted


def _new_game_form(request: SignedInRequest, me: Player) -> GameForm:
    initial = game_defaults(me)
    initial["opponent"] = request.GET.get("opponent", "")
    initial |= _rematch(request, me, is_party=False)
    return GameForm(me=me, initial=initial)


def _rematch(request: SignedInRequest, me: Player, *, is_party: bool) -> dict[str, Any]:
    games = Game.objects.counted().filter(log=me.log).with_sides()
    try:
        record = games.get(uuid=request.GET.get("rematch", "")).record(me)
    except (ValidationError, Game.DoesNotExist):
        return {}
    return rematch_fields(record) if record.is_party == is_party else {}


def add(request: SignedInRequest, form: RecordForm) -> HttpResponse:
    if not form.is_valid() or form.questions:
        return _refusal(request, form)
    saved = form.save_as_new()
    form.names.remember()
    if saved.warning:
        messages.warning(request, saved.warning)
    return _success(request, saved.game, saved.message)


def _success(request: SignedInRequest, game: Game, message: str) -> HttpResponse:
    add_sent_photos(request, game)  # without a script, they come with the form
    # A game that waited on the phone is sent with "later", and the phone's script announces it.
    if message and "later" not in request.POST:
        messages.success(request, message)
    if is_from_script(request):
        return JsonResponse({"url": game.get_absolute_url()})
    return redirect(game)


def _refusal(request: SignedInRequest, form: RecordForm, game: Game | None = None) -> HttpResponse:
    if is_from_script(request):
        return JsonResponse(form.verdict())
    return form_page(request, form, game=game)


def _conflict(request: SignedInRequest, form: RecordForm, game: Game) -> HttpResponse:
    """The form gets the other's version: having seen it, the user may replace it."""
    saved = record_with_setups(game, form.me)
    changes = differences(saved, form.record) + setup_differences(form.me, saved, form.record)
    context = {"game": game, "differences": changes}
    notice = render_to_string("games/form/conflict.html", context)
    if is_from_script(request):
        form.add_error(None, _("This game was changed while you were editing it."))
        conflict = {"notice": notice, "version": game.version}
        return JsonResponse(form.verdict() | {"conflict": conflict})
    data = request.POST.copy()
    data["version"] = str(game.version)
    form.data = data
    return form_page(request, form, game=game, conflict=notice)


def form_page(
    request: SignedInRequest, form: RecordForm, template: str = "", **context: object
) -> HttpResponse:
    context |= {
        "form": form,
        "log": form.me.log,
        "known_names": known_names(form.me),
        "recent_opponents": recent_opponents(form.me),
        "habits": habits_of(form.me),
        "faces": Faces.in_log(form.me.log),
        "rules": describe_rules(),
    }
    return render(request, template or form.page, context)
