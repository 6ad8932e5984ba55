"""Changing a paired round by hand."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from players.access import SignedInRequest
from stratego_stats.tournaments.access import event_run_by
from stratego_stats.tournaments.services import seating
from stratego_stats.tournaments.services.locking import RefusedError, changing
from stratego_stats.tournaments.state import EventState, read_event
from stratego_stats.tournaments.views.frame import event_page


def change_round(request: SignedInRequest, uuid: UUID, number: int) -> HttpResponse:
    event = event_run_by(request, uuid)
    state = read_event(event)
    if not 1 <= number <= len(state.rounds):
        messages.info(request, _("Round %(number)d is not paired.") % {"number": number})
        return redirect(event)
    refusal = None
    if request.method == "POST":
        try:
            with changing(event) as now:
                # A second tap finds other tables than its page had, and so does not swap back.
                if request.POST.get("seen") == seating.fingerprint(now, number):
                    messages.success(request, _change(request, now, number))
                else:
                    messages.info(request, _("The round had changed. This is how it stands now."))
        except RefusedError as error:
            refusal = str(error)
        else:
            return redirect("change_round", uuid, number)
    absent = [state.players[key] for key in state.remaining if not state.seating_of(key, number)]
    return event_page(
        request,
        state,
        "tournaments/change_round.html",
        number=number,
        seatings=state.seatings_in(number),
        absent=sorted(absent, key=lambda player: player.key),
        seen=seating.fingerprint(state, number),
        ticked=_ticked(request, state),
        has_colours=event.has_colours,
        refusal=refusal,
    )


def _ticked(request: SignedInRequest, state: EventState) -> list[int]:
    sent = request.POST.getlist("players")
    return [key for key in state.players if str(key) in sent]


def _change(request: SignedInRequest, state: EventState, number: int) -> str:
    """Returns what to tell the organiser."""
    for key in state.players:
        if str(key) == request.POST.get("seat"):
            seating.seat_player(event=state.event, number=number, player=key)
            return _("%(name)s is in the round.") % {"name": state.players[key].name}
    if "take_out" in request.POST:
        return _take_out(state, number, _ticked(request, state))
    return _swap(state, number, _ticked(request, state))


def _swap(state: EventState, number: int, ticked: list[int]) -> str:
    if len(ticked) != 2:
        raise RefusedError(_("Tick the two players who change places."))
    if not any(state.seating_of(key, number) for key in ticked):
        raise RefusedError(_("Neither of these two is in the round."))
    one, other = ticked
    seating.swap_players(event=state.event, number=number, one=one, other=other)
    names = {"one": state.players[one].name, "other": state.players[other].name}
    return _("%(one)s and %(other)s have changed places.") % names


def _take_out(state: EventState, number: int, ticked: list[int]) -> str:
    table = state.seating_of(ticked[0], number) if ticked else None
    if table is None or not set(ticked) <= set(table.pairing.player_keys):
        raise RefusedError(_("Tick one player to take out, or the two at one table."))
    names = [state.players[key].name for key in ticked]
    if len(ticked) == 1:
        seating.unseat_player(event=state.event, number=number, player=ticked[0])
        return _("%(name)s misses this round.") % {"name": names[0]}
    seating.clear_table(event=state.event, number=number, player=ticked[0])
    return _("%(one)s and %(other)s miss this round.") % {"one": names[0], "other": names[1]}
