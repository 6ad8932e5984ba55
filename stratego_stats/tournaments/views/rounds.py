"""An event's first page, with a round's tables, and the steps from one round to the next."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from players.access import SignedInRequest
from stratego_stats.tournaments.access import event_run_by, visible_event
from stratego_stats.tournaments.clock import clock_of
from stratego_stats.tournaments.disputes import disagreements, open_claims
from stratego_stats.tournaments.own_seat import seat_in
from stratego_stats.tournaments.services import events, rounds
from stratego_stats.tournaments.services.locking import RefusedError
from stratego_stats.tournaments.state import EventState, read_event
from stratego_stats.tournaments.views.frame import event_page


@require_safe
def round_page(request: SignedInRequest, uuid: UUID, number: int | None = None) -> HttpResponse:
    """Of the latest round, unless the address names one."""
    event = visible_event(request, uuid)
    # An open page asks every few seconds whether there is news.
    if request.GET.get("seen") == str(event.log.version):
        return HttpResponse(status=204)
    state = read_event(event)
    if number is None:
        number = len(state.rounds)
    elif not 1 <= number <= len(state.rounds):
        return redirect(event)  # it was taken back
    return event_page(request, state, "tournaments/round.html", **_round(request, state, number))


def _round(request: SignedInRequest, state: EventState, number: int) -> dict[str, object]:
    event = state.event
    seatings = state.seatings_in(number)
    tables = [seating for seating in seatings if seating.blue]
    open_tables = sum(seating.is_open for seating in tables)
    seated = {player for seating in seatings for player in seating.pairing.player_keys}
    unfinished = {seating.round for seating in state.open_seatings}
    claims = open_claims(state)
    entrant = next((e for e in state.entrants if e.player.user_id == request.user.pk), None)
    is_latest = number == len(state.rounds)
    return {
        "number": number,
        "next_number": len(state.rounds) + 1,
        "is_latest": is_latest,
        "round_tabs": [(paired.number, paired.number in unfinished) for paired in state.rounds],
        "has_colours": event.has_colours,
        "tables": tables,
        "open_tables": open_tables,
        "results_in": len(tables) - open_tables,
        "byes": [seating.red for seating in seatings if not seating.blue],
        "absent": [state.players[key] for key in state.remaining if key not in seated],
        "winners": [state.players[key] for key in state.winners],
        "clock": clock_of(event, state.rounds[-1]) if is_latest and open_tables else None,
        "entrant": entrant,
        "seat": seat_in(state, entrant.player_id, number) if entrant else None,
        "claims": claims,
        "disagreements": disagreements(state, claims),
        "awaits_ruling": event.is_swiss and bool(claims),
        "is_dead_end": request.GET.get("unpaired") == str(len(state.rounds) + 1),
    }


@require_POST
def pair(request: SignedInRequest, uuid: UUID, number: int) -> HttpResponse:
    event = event_run_by(request, uuid)
    try:
        rounds.pair_round(event=event, number=number)
    except rounds.NoLegalRoundError as error:
        messages.error(request, str(error))
        return redirect(f"{event.get_absolute_url()}?unpaired={number}")
    except RefusedError as error:
        messages.error(request, str(error))
    return redirect(event)


@require_POST
def take_back(request: SignedInRequest, uuid: UUID, number: int) -> HttpResponse:
    event = event_run_by(request, uuid)
    try:
        rounds.take_back_round(event=event, number=number)
    except RefusedError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("Round %(number)d is taken back.") % {"number": number})
    return redirect(event)


@require_POST
def end(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = event_run_by(request, uuid)
    events.end_event(event=event)
    if event.rounds.exists():
        messages.success(request, _("No more rounds follow. You can add some in the settings."))
    return redirect(event)
