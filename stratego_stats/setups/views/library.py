"""The list of a user's set-ups."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.setups.library import Entry, library_of
from games.setups.noted import setups_version
from players.access import SignedInRequest
from players.caching import derived
from stratego_stats.setups.results import tally_of

SETUPS_A_PAGE = 12


@require_safe
def library_page(request: SignedInRequest) -> HttpResponse:
    user = request.user
    key = ("set-up library page", user.pk, setups_version(user), request.GET.urlencode())
    content = derived(user.own_log, *key, make=lambda: _content(request))
    return render(request, "setups/library.html", {"content": content})


def _content(request: SignedInRequest) -> str:
    entries = library_of(request.user)
    usual = [entry for entry in entries if not _is_played_once(entry)]
    once = [entry for entry in entries if _is_played_once(entry)]
    is_folded = bool(usual and once) and len(entries) > SETUPS_A_PAGE
    shows_once = is_folded and request.GET.get("played") == "once"
    if is_folded:
        entries = once if shows_once else usual
    page = Paginator(entries, SETUPS_A_PAGE).get_page(request.GET.get("page"))
    cards = [(entry, tally_of(entry.uses)) for entry in page]
    context = {
        "page": page,
        "saved": [(entry, tally) for entry, tally in cards if entry.saved],
        "groups": [(entry, tally) for entry, tally in cards if not entry.saved],
        "is_folded": is_folded,
        "shows_once": shows_once,
        "usual_count": len(usual),
        "once_count": len(once),
    }
    return render_to_string("setups/shelves.html", context, request)


def _is_played_once(entry: Entry) -> bool:
    return not entry.saved and len(entry.uses) == 1
