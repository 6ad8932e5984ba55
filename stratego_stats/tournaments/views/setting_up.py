"""Making an event, changing its settings, and deleting it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.access import SignedInRequest, player_in
from players.writing import writing
from stratego_stats.clubs.views.membership import own_club
from stratego_stats.common.repeats import harmless_twice
from stratego_stats.tournaments.access import event_run_by
from stratego_stats.tournaments.event_forms import NewEventForm, SettingsForm
from stratego_stats.tournaments.services import events
from stratego_stats.tournaments.services.locking import RefusedError
from stratego_stats.tournaments.state import read_event
from stratego_stats.tournaments.views.frame import event_page


def new_event(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = own_club(request, uuid)
    me = player_in(request.user, club.log)
    form = NewEventForm(request.POST if request.method == "POST" else None, me=me)
    if form.is_valid():
        with writing(me.log):
            event = events.create_event(
                me=me, names=form.chosen_names, uuid=form.event_key, **form.settings
            )
            form.remember_spellings()
        return redirect(event)
    last = club.log.events.exclude(first_day=None).order_by("first_day", "pk").last()
    context = {
        "club": club,
        "log": club.log,
        "form": form,
        "last_players": list(last.entrants.values_list("player", flat=True)) if last else [],
    }
    return render(request, "tournaments/new.html", context)


@require_POST
def event_plan(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """For the form's script: what would come of the form as it is. It writes nothing."""
    form = NewEventForm(request.POST, me=player_in(request.user, own_club(request, uuid).log))
    faults = [
        fault for name in ("names", "system", "planned_rounds") for fault in form[name].errors
    ]
    guests = _("New here: %(names)s") % {"names": ", ".join(form.new_names)}
    return JsonResponse(
        {
            "plan": faults[0] if faults else str(form.plan or ""),
            "rounds": form.plan.rounds if form.plan else None,
            "guests": guests if form.new_names else "",
        }
    )


def event_settings(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = event_run_by(request, uuid)
    state = read_event(event)
    form = SettingsForm(request.POST if request.method == "POST" else None, state=state)
    if form.is_valid():
        try:
            events.change_event(event=event, **form.settings)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            event.refresh_from_db()
        else:
            messages.success(request, _("Saved."))
            return redirect(event)
    return event_page(request, state, "tournaments/settings.html", form=form)


@require_POST
@harmless_twice("clubs")
def delete_event(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    event = event_run_by(request, uuid)
    events.delete_event(event=event)
    messages.success(request, _("The tournament is deleted. Its games stay."))
    return redirect("club_events", event.log.club.uuid)
