"""A reader keeps a shared set-up in their own library."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.setups.saved import TooManySetupsError, save_setup
from stratego_stats.common.tokens import by_token
from stratego_stats.sharing.content import SharedSetup
from stratego_stats.sharing.models import Share


@require_POST
@by_token
def copy_setup(request: HttpRequest, token: str) -> HttpResponse:
    share = get_object_or_404(Share.objects.open(), token=token, kind=Share.Kind.SETUP)
    user = request.user
    if not user.is_authenticated:
        return redirect("shared", token)  # which offers to sign in
    shared = SharedSetup.of(share)
    if earlier := user.own_log.saved_setups.filter(squares=shared.setup.squares).first():
        messages.success(request, _("You have this set-up already."))
        return redirect(earlier)
    try:
        saved = save_setup(user, shared.name, shared.setup)
    except TooManySetupsError as error:
        messages.error(request, str(error))
        return redirect("shared", token)
    messages.success(request, _("It is among your set-ups now. Only you see your copy."))
    return redirect(saved)
