"""The page of a saved set-up, or of a group that was played, and its large view."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.setups.library import Entry, library_of
from games.setups.saved import TooManySetupsError, save_setup
from players.access import SignedInRequest
from players.faces import Faces
from players.models import Player
from stratego_stats.setups import results
from stratego_stats.setups.access import played_entry, saved_entry
from stratego_stats.setups.naming import NameForm

GAMES_A_PAGE = 5
OPPONENTS_IN_SIGHT = 4


@require_safe
def saved_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    library = library_of(request.user)
    return _entry_page(request, saved_entry(library, uuid), library)


@require_http_methods(["GET", "HEAD", "POST"])
def played_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """Naming the group saves it."""
    library = library_of(request.user)
    entry = played_entry(request.user, library, uuid)
    if entry.saved:
        return redirect(entry.saved)
    if request.method != "POST":
        return _entry_page(request, entry, library, NameForm(initial={"name": entry.name}))
    form = NameForm(request.POST)
    if form.is_valid():
        try:
            saved = save_setup(request.user, form.cleaned_data["name"], entry.setup)
        except TooManySetupsError as error:
            form.add_error("name", str(error))
        else:
            messages.success(request, _("The set-up is saved."))
            return redirect(saved)
    return _entry_page(request, entry, library, form)


@require_safe
def lay_out_saved(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return _large_view(request, saved_entry(library_of(request.user), uuid))


@require_safe
def lay_out_played(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return _large_view(request, played_entry(request.user, library_of(request.user), uuid))


def _large_view(request: SignedInRequest, entry: Entry) -> HttpResponse:
    is_mirrored = "mirrored" in request.GET
    context = {
        "entry": entry,
        "setup": entry.setup.mirrored() if is_mirrored else entry.setup,
        "is_mirrored": is_mirrored,
        "ranks": list(entry.setup.pieces()),
    }
    return render(request, "setups/large.html", context)


def _entry_page(
    request: SignedInRequest, entry: Entry, library: list[Entry], form: NameForm | None = None
) -> HttpResponse:
    context: dict[str, Any] = {"entry": entry, "form": form}
    if entry.uses:
        tally = results.tally_of(entry.uses)
        context |= {
            "tally": tally,
            "uncertainty": results.uncertainty(tally),
            "comparison": results.comparison(entry, library),
            **_games_and_opponents(request, entry),
        }
    return render(request, "setups/entry.html", context)


def _games_and_opponents(request: SignedInRequest, entry: Entry) -> dict[str, Any]:
    meetings = results.meetings_of(entry)
    opponents = {str(met.last.opponent.player): met.last.opponent for met in meetings}
    against = opponents.get(request.GET.get("against", ""))
    uses = [use for use in entry.uses if not against or use.opponent.identity == against.identity]
    page = Paginator(uses, GAMES_A_PAGE).get_page(request.GET.get("page"))
    in_sight = meetings[:OPPONENTS_IN_SIGHT]
    with_a_face = [use.opponent.player for use in page]
    return {
        "meetings": in_sight,
        "more_meetings": meetings[OPPONENTS_IN_SIGHT:],
        "against": against,
        "page": page,
        "games": [(use, results.variation(use.setup, entry.setup)) for use in page],
        "faces": Faces(Player.objects.filter(pk__in=with_a_face)),
    }
