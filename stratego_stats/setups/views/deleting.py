"""Deleting a saved set-up, and undoing that."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.setups import saved as services
from players.access import SignedInRequest
from stratego_stats.setups.access import own_saved_setup


@require_POST
def delete_setup(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    services.delete_setup(own_saved_setup(request.user, uuid))
    # The page turns the tag into a button that posts to that address.
    undo = reverse("restore_setup", args=[uuid])
    messages.success(request, _("The set-up is deleted. Its games keep it."), extra_tags=undo)
    return redirect("setups_library")


@require_POST
def restore_setup(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    try:
        saved = services.restore_setup(request.user, uuid)
    except services.TooManySetupsError as error:
        messages.error(request, str(error), extra_tags=request.path)
        return redirect("setups_library")
    if saved is None:
        messages.error(request, _("That set-up can no longer be brought back."))
        return redirect("setups_library")
    messages.success(request, _("The set-up is back."))
    return redirect(saved)
