"""Making, copying and changing a saved set-up. The page's script posts the same form for JSON."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.forms.armies import army_text
from games.models import SavedSetup
from games.models.setups import MAX_SETUP_NAME_LENGTH
from games.setups.library import Entry, library_of
from games.setups.saved import TooManySetupsError, change_setup, save_setup
from games.views.scripts import is_for_another_user, is_from_script
from players.access import SignedInRequest
from stratego_stats.setups.access import own_saved_setup, played_entry, saved_entry
from stratego_stats.setups.editing_form import SetupForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_setup(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, SetupForm(user=request.user))
    if is_for_another_user(request):
        return HttpResponse(status=409)
    form = SetupForm(request.POST, user=request.user)
    if not form.is_valid():
        return _refusal(request, form)
    data = form.cleaned_data
    try:
        saved = save_setup(request.user, data["name"], data["setup"], data["notes"])
    except TooManySetupsError as error:
        form.add_error(None, str(error))
        return _refusal(request, form)
    return _success(request, saved)


@require_http_methods(["GET", "HEAD", "POST"])
def edit_setup(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    if is_for_another_user(request):
        return HttpResponse(status=409)
    saved = own_saved_setup(request.user, uuid)
    if request.method != "POST":
        initial = {
            "army": army_text(saved.setup.pieces()),
            "setup": saved.setup,
            "name": saved.name,
            "notes": saved.notes,
        }
        return _page(request, SetupForm(user=request.user, initial=initial), saved)
    form = SetupForm(request.POST, user=request.user)
    if not form.is_valid():
        return _refusal(request, form, saved)
    data = form.cleaned_data
    return _success(request, change_setup(saved, data["name"], data["setup"], data["notes"]))


@require_safe
def vary_saved(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return _copy_to_vary(request, saved_entry(library_of(request.user), uuid))


@require_safe
def vary_played(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    return _copy_to_vary(request, played_entry(request.user, library_of(request.user), uuid))


def _copy_to_vary(request: SignedInRequest, entry: Entry) -> HttpResponse:
    """The form for a new set-up, which posts to `new_setup`."""
    initial = {"army": army_text(entry.setup.pieces()), "setup": entry.setup}
    if entry.saved:
        name = _("Variation on %(name)s") % {"name": entry.name}
        initial["name"] = Truncator(name).chars(MAX_SETUP_NAME_LENGTH)
    return _page(request, SetupForm(user=request.user, initial=initial))


def _page(
    request: SignedInRequest, form: SetupForm, saved: SavedSetup | None = None
) -> HttpResponse:
    return render(request, "setups/editing.html", {"form": form, "saved": saved})


def _refusal(
    request: SignedInRequest, form: SetupForm, saved: SavedSetup | None = None
) -> HttpResponse:
    if is_from_script(request):
        return JsonResponse({"errors": form.errors.get_json_data(), "questions": []})
    return _page(request, form, saved)


def _success(request: SignedInRequest, saved: SavedSetup) -> HttpResponse:
    # One that waited on the phone is sent with "later", and the phone's script announces it.
    if "later" not in request.POST:
        messages.success(request, _("The set-up is saved."))
    if is_from_script(request):
        return JsonResponse({"url": saved.get_absolute_url()})
    return redirect(saved)
