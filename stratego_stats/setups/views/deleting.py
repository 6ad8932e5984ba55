"""Deleting a saved set-up, and undoing that."""

from uuid import UUID

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import SavedSetup
from games.rules import Setup
from games.setups import saved as services
from players.access import SignedInRequest
from stratego_stats.setups.access import own_saved_setup
from stratego_stats.setups.naming import library_is_full

# What was deleted waits in the cache, and not in the button's address, which servers log.
SECONDS_TO_UNDO = 60 * 60


@require_POST
def delete_setup(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    saved = own_saved_setup(request.user, uuid)
    deleted = {
        "name": saved.name,
        "notes": saved.notes,
        "squares": saved.squares,
        "earlier_squares": saved.earlier_squares,
    }
    services.delete_setup(saved)
    cache.set(_cache_key(request, uuid), deleted, SECONDS_TO_UNDO)
    # The page turns the tag into a button that posts to that address.
    undo = reverse("restore_setup", args=[uuid])
    messages.success(request, _("The set-up is deleted. Its games keep it."), extra_tags=undo)
    return redirect("setups_library")


@require_POST
def restore_setup(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    if restored := SavedSetup.objects.filter(log__owner=request.user, uuid=uuid).first():
        return redirect(restored)
    deleted = cache.get(_cache_key(request, uuid))
    if not deleted:
        messages.error(request, _("That set-up can no longer be brought back."))
        return redirect("setups_library")
    try:
        saved = services.save_setup(
            request.user,
            deleted["name"],
            Setup(deleted["squares"]),
            deleted["notes"],
            earlier_squares=deleted["earlier_squares"],
            uuid=uuid,
        )
    except services.TooManySetupsError:
        messages.error(request, library_is_full(), extra_tags=request.path)
        return redirect("setups_library")
    messages.success(request, _("The set-up is back."))
    return redirect(saved)


def _cache_key(request: SignedInRequest, uuid: UUID) -> str:
    return f"deleted-setup:{request.user.pk}:{uuid}"
