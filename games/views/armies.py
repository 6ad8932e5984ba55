"""A log's saved armies, which any of its members may change."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import saved_armies
from games.formats.army_json import MOST_SAVED_ARMIES, NamedArmy
from games.forms.saved_army import USUAL_ARMIES, SavedArmyForm
from games.models import SavedArmy
from games.rules.army import MOST_PIECES
from games.wording.armies import army_label
from players.access import SignedInRequest, acting_player, get_visible_or_404
from players.models import Log


@require_safe
def army_list(request: SignedInRequest) -> HttpResponse:
    log = acting_player(request).log
    rows = [(saved, army_label(saved.army, saved.ruleset)) for saved in log.saved_armies.all()]
    return render(request, "games/armies/list.html", {"log": log, "rows": rows})


def new_army(request: SignedInRequest) -> HttpResponse:
    ruleset = request.GET.get("ruleset", "")
    if ruleset not in USUAL_ARMIES:
        ruleset = "classic"
    return _editor(
        request, acting_player(request).log, NamedArmy("", ruleset, USUAL_ARMIES[ruleset])
    )


def edit_army(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    saved = _visible_army(request, uuid)
    return _editor(request, saved.log, saved.named, saved)


@require_POST
def delete_army(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    saved = _visible_army(request, uuid)
    saved_armies.delete_army(saved)
    # The page turns the tag into a button that posts to that address.
    values = SavedArmyForm.values_of(saved.named) | {"log": saved.log_id}
    undo = f"{reverse('restore_army')}?{urlencode(values)}"
    messages.success(request, _("The army is deleted. Its games keep it."), extra_tags=undo)
    return redirect(_list_url(saved.log))


@require_POST
def restore_army(request: SignedInRequest) -> HttpResponse:
    """The address has all that the army was."""
    log = acting_player(request).log
    form = SavedArmyForm(request.GET)
    if not _save(request, log, form):
        reasons = [str(error) for errors in form.errors.values() for error in errors]
        messages.error(request, " ".join(reasons))
    return redirect(_list_url(log))


def _visible_army(request: SignedInRequest, uuid: UUID) -> SavedArmy:
    return get_visible_or_404(request.user, SavedArmy.objects.select_related("log"), uuid=uuid)


def _editor(
    request: SignedInRequest, log: Log, start: NamedArmy, saved: SavedArmy | None = None
) -> HttpResponse:
    if request.method != "POST":
        form = SavedArmyForm(initial=SavedArmyForm.values_of(start))
        return _editor_page(request, log, form, saved)
    form = SavedArmyForm(request.POST)
    return _save(request, log, form, saved) or _editor_page(request, log, form, saved)


def _save(
    request: SignedInRequest, log: Log, form: SavedArmyForm, replacing: SavedArmy | None = None
) -> HttpResponse | None:
    """None if the army is refused, and then the form says why."""
    if not form.is_valid():
        return None
    try:
        saved = saved_armies.save_army(log=log, named=form.named, replacing=replacing)
    except saved_armies.NameTakenError:
        form.add_error("name", _("Another army has this name."))
        return None
    except saved_armies.TooManyArmiesError:
        message = _("A log can have %(count)d saved armies. Delete one first.")
        form.add_error(None, message % {"count": MOST_SAVED_ARMIES})
        return None
    messages.success(request, _("The army is saved."))
    if game_form := _game_form_url(request):
        # The form's script chooses the army for the side that it was made for.
        made = urlencode({"made": saved.uuid, "for": request.GET.get("for", "")})
        return redirect(f"{game_form}#{made}")
    return redirect(_list_url(log))


def _editor_page(
    request: SignedInRequest, log: Log, form: SavedArmyForm, saved: SavedArmy | None = None
) -> HttpResponse:
    context = {
        "log": log,
        "form": form,
        "saved": saved,
        "game_form": _game_form_url(request),
        "usual": {key: dict(army) for key, army in USUAL_ARMIES.items()},
        "most_pieces": MOST_PIECES,
    }
    return render(request, "games/armies/editor.html", context)


def _game_form_url(request: SignedInRequest) -> str:
    """Of the form for a game from which the user came, if they did."""
    url = request.GET.get("next", "")
    is_here = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_here else ""


def _list_url(log: Log) -> str:
    return f"{reverse('armies')}?{log.query}".rstrip("?")
