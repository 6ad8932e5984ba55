"""A table's result in one tap. The round's script posts the same fields, and asks for JSON."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.models import Game
from games.rules import Ending, Result
from games.services import ImpossibleGameError
from games.views.scripts import is_for_another_user, is_from_script
from games.wording.problems import explain
from players.access import SignedInRequest, player_in
from stratego_stats.tournaments.access import event_run_by, may_enter, visible_event
from stratego_stats.tournaments.disputes import disagreements, open_claims
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.services import results
from stratego_stats.tournaments.services.locking import OutOfDateError, RefusedError
from stratego_stats.tournaments.state import read_event
from stratego_stats.tournaments.views.frame import event_page

TableView = Callable[..., HttpResponse]


def _saying_why_not(view: TableView) -> TableView:
    @wraps(view)
    def answer(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
        if is_for_another_user(request):
            return HttpResponse(status=409)
        try:
            return view(request, uuid, table)
        except RefusedError as error:
            reason = str(error)
        except ImpossibleGameError as error:
            reason = " ".join(explain(problem) for problem in error.problems)
        if is_from_script(request):
            return JsonResponse({"message": reason})
        messages.error(request, reason)
        return redirect("event", uuid)

    return answer


@require_safe
@_saying_why_not
def result_page(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
    """All that an organiser can do at one table."""
    state = read_event(event_run_by(request, uuid))
    seating = state.table(table)
    if seating is None:
        raise OutOfDateError
    games = Game.objects.with_sides()
    game = games.get(uuid=seating.outcome.game) if seating.outcome else None
    disputed = disagreements(state, open_claims(state))
    return event_page(
        request,
        state,
        "tournaments/result.html",
        seating=seating,
        game=game,
        record=game.record() if game else None,
        disagreements=[found for found in disputed if found.seating is seating],
        back=_address(seating.pairing, state.event),
    )


@require_POST
@_saying_why_not
def enter(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
    """By either player or an organiser. It overrules nobody, since their page may be old."""
    event = visible_event(request, uuid)
    pairing = _pairing(event, table)
    me = player_in(request.user, event.log)
    if not may_enter(me, pairing):
        raise PermissionDenied
    results.tap_result(me=me, pairing=pairing, result=_result(request, "result"))
    message = ""
    if pairing.disputes.filter(user=request.user).exists():
        message = _("Someone else entered another result. The organiser picks the right one.")
    if is_from_script(request):
        return JsonResponse({"message": message})
    if message:
        messages.warning(request, message)
    is_for_the_top = message or me.pk in pairing.player_keys
    return redirect(event.get_absolute_url() if is_for_the_top else _address(pairing, event))


@require_POST
@_saying_why_not
def correct(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
    event = event_run_by(request, uuid)
    pairing = _pairing(event, table)
    is_forfeit = "forfeit" in request.POST
    results.set_result(
        me=player_in(request.user, event.log),
        pairing=pairing,
        result=_result(request, "forfeit" if is_forfeit else "result"),
        ending=Ending.FORFEIT if is_forfeit else Ending.UNKNOWN,
    )
    if is_from_script(request):
        return JsonResponse({"message": ""})
    return redirect(_address(pairing, event))


@require_POST
@_saying_why_not
def remove(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
    event = event_run_by(request, uuid)
    pairing = _pairing(event, table)
    results.remove_result(me=player_in(request.user, event.log), pairing=pairing)
    message = _("Table %(table)d has no result now.") % {"table": pairing.table}
    messages.success(request, message, extra_tags=reverse("restore_result", args=[uuid, table]))
    return redirect(_round_address(pairing, event))


@require_POST
@_saying_why_not
def restore(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
    event = event_run_by(request, uuid)
    pairing = _pairing(event, table)
    results.restore_result(pairing=pairing)
    return redirect(_address(pairing, event))


def _pairing(event: Event, table: UUID) -> Pairing:
    tables = Pairing.objects.filter(round__event=event).exclude(blue=None).select_related("round")
    if (pairing := tables.filter(uuid=table).first()) is None:
        raise OutOfDateError
    pairing.round.event = event
    return pairing


def _result(request: SignedInRequest, field: str) -> Result:
    try:
        return Result(request.POST.get(field, ""))
    except ValueError:
        raise RefusedError(_("Choose who won.")) from None


def _address(pairing: Pairing, event: Event) -> str:
    return f"{_round_address(pairing, event)}#table-{pairing.table}"


def _round_address(pairing: Pairing, event: Event) -> str:
    """The event's own for its latest round, since that page moves on to the next by itself."""
    if event.rounds.filter(number__gt=pairing.round.number).exists():
        return reverse("event_round", args=[event.uuid, pairing.round.number])
    return event.get_absolute_url()
