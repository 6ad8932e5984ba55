"""A table's game in the full form or the tracker. Both post to the form's address.

That address is the table's own, and so are the drafts that a phone keeps under it. It goes on
answering when the table is gone, so that they can still be opened and saved.
"""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.views.scripts import is_for_another_user, is_from_script
from games.views.writing import add, form_page, tracker_page
from players.access import SignedInRequest, acting_player, player_in
from players.models import Player
from players.spellings import resolve_names
from stratego_stats.tournaments.access import may_enter, visible_event
from stratego_stats.tournaments.state import EventState, Seating, read_event
from stratego_stats.tournaments.table_forms import FormerTableForm, TableForm


def table_form(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
    if is_for_another_user(request):
        return HttpResponse(status=409)
    try:
        form = _form(request, uuid, table)
    except PermissionDenied:
        if not is_from_script(request):
            raise
        # A script takes a 403 for a lapsed sign-in, and would try again for ever.
        message = _("Only its two players or an organiser can enter a table’s result.")
        return JsonResponse({"errors": {"__all__": [{"message": message}]}, "questions": []})
    return add(request, form) if form.is_bound else form_page(request, form)


@require_safe
def table_tracker(request: SignedInRequest, uuid: UUID, table: UUID) -> HttpResponse:
    form = _form(request, uuid, table)
    if isinstance(form, TableForm) and not form.can_be_tracked:
        return redirect(form.address)
    return tracker_page(request, form, "tournaments/table_tracker.html")


def _form(request: SignedInRequest, uuid: UUID, table: UUID) -> TableForm | FormerTableForm:
    form = _form_for_what_is_there(request, uuid, table)
    form.address = reverse("table_form", args=[uuid, table])
    return form


def _form_for_what_is_there(
    request: SignedInRequest, uuid: UUID, table: UUID
) -> TableForm | FormerTableForm:
    data = request.POST if request.method == "POST" else None
    try:
        event = visible_event(request, uuid)
    except Http404:
        # The event was deleted, or the user has left its club. Nothing of it is shown.
        if "draft" not in request.GET and "log" not in request.POST:
            raise
        return FormerTableForm(data, me=acting_player(request), tournament=None)

    me = player_in(request.user, event.log)
    state = read_event(event)
    seating = state.table(table)
    if seating:
        if not may_enter(me, seating.pairing):
            raise PermissionDenied
        first = me if me.pk in seating.pairing.player_keys else seating.red
    elif moved := _seated_anew(request, state, me):
        seating, first = moved
    else:
        return FormerTableForm(data, me=me, tournament=event)
    return TableForm(data, me=me, tournament=event, seating=seating, first=first)


def _seated_anew(
    request: SignedInRequest, state: EventState, me: Player
) -> tuple[Seating, Player] | None:
    """Where the same two sit in that round now, as after a swap of colours, and who is first."""
    names = [request.POST.get("player") or me.name, request.POST.get("opponent", "")]
    players = resolve_names(me.log, names)
    keys = {player.pk for player in players.values()}
    for seating in state.seatings:
        is_theirs = seating.blue is not None and keys == set(seating.pairing.player_keys)
        if is_theirs and str(seating.round) == request.POST.get("round"):
            return (seating, players[names[0]]) if may_enter(me, seating.pairing) else None
    return None
