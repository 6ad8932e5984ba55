"""Who takes part in an event, and who comes and goes."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from players.access import SignedInRequest, player_in
from stratego_stats.tournaments.access import event_run_by, visible_event
from stratego_stats.tournaments.entrant_forms import LateEntrantsForm
from stratego_stats.tournaments.models import Entrant, Event
from stratego_stats.tournaments.services.events import add_entrants, set_presence
from stratego_stats.tournaments.services.locking import RefusedError, changing
from stratego_stats.tournaments.state import EventState, Seating, read_event
from stratego_stats.tournaments.views.frame import event_page


class EntrantRow(NamedTuple):
    entrant: Entrant
    seating: Seating | None  # in the round that is being played
    has_been_paired: bool


def entrants_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    is_adding = request.method == "POST"
    event = event_run_by(request, uuid) if is_adding else visible_event(request, uuid)
    state = read_event(event)
    form = None
    if event.is_run_by(request.user):
        me = player_in(request.user, event.log)
        data = request.POST if is_adding else None
        form = LateEntrantsForm(data, me=me, entered=frozenset(state.players))
        if form.is_valid():
            try:
                messages.success(request, _add(event, form))
            except RefusedError as refusal:
                form.add_error(None, str(refusal))
            else:
                return redirect("event_players", uuid)
    in_play = _round_in_play(state)
    rows = [
        EntrantRow(
            entrant,
            state.seating_of(entrant.player_id, in_play) if in_play else None,
            bool(state.history.turns_of(entrant.player_id)),
        )
        for entrant in sorted(state.entrants, key=lambda entrant: entrant.player.key)
    ]
    latecomers = [row.entrant.player for row in rows if in_play and not row.has_been_paired]
    return event_page(
        request,
        state,
        "tournaments/entrants.html",
        form=form,
        may_add=_has_room_for_more(state),
        rows=rows,
        in_play=in_play,
        latecomers=latecomers,
    )


@require_POST
def change_presence(request: SignedInRequest, uuid: UUID, player: int) -> HttpResponse:
    event = event_run_by(request, uuid)
    page = reverse("event_players", args=[uuid])
    presence = request.POST.get("presence", "")
    entrant = event.entrants.filter(player=player).select_related("player").first()
    if entrant is None or presence not in Entrant.Presence.values:
        return redirect(page)
    set_presence(event=event, player=player, presence=presence)
    if event.entrants.filter(player=player).exists():
        return redirect(f"{page}#player-{player}")  # whose row says how things stand now
    messages.success(request, _("%(name)s is off the list.") % {"name": entrant.player.name})
    return redirect(page)


def _add(event: Event, form: LateEntrantsForm) -> str:
    """Returns what to tell the organiser."""
    names = form.chosen_names
    with changing(event) as state:
        if not _has_room_for_more(state):
            raise RefusedError(_("This tournament is over. Give it another round first."))
        add_entrants(event=event, names=names)
        form.remember_spellings()
    message = ngettext("%(names)s takes part.", "%(names)s take part.", len(names))
    return message % {"names": ", ".join(names)}


def _has_room_for_more(state: EventState) -> bool:
    """A whole round robin that is over goes on until all have met the newcomer too."""
    return not state.is_finished or state.event.planned_rounds is None


def _round_in_play(state: EventState) -> int | None:
    latest = len(state.rounds)
    return latest if any(seating.is_open for seating in state.seatings_in(latest)) else None
