import secrets

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from ninja.security import HttpBearer

from players.access import SignedInRequest
from players.forms import NameField
from players.models import User
from stratego_stats.api.errors import RefusedError
from stratego_stats.api.models import Token, digest_of
from stratego_stats.common.stale_pages import posts_only_with

MOST_TOKENS = 20
_OWN_LOG_ONLY = "stratego.own_log_only"  # in META


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        tokens = Token.objects.filter(digest=digest_of(token), user__is_active=True)
        if found := tokens.select_related("user").first():
            request.user = found.user
            request.META[_OWN_LOG_ONLY] = not found.reaches_clubs
            if request.path.startswith(reverse("api:clubs")):
                require_reach_of_clubs(request)
        return found.user if found else None


def require_reach_of_clubs(request: HttpRequest) -> None:
    """Every route under /clubs does. Any other calls this before it touches a club."""
    if request.META.get(_OWN_LOG_ONLY):
        reason = _("This token reaches your own log alone. Make a new one for your clubs.")
        raise RefusedError([("", str(reason))], 403)


class TokenForm(forms.Form):
    name = NameField(label=_("What is it for?"), max_length=80)
    own_log_only = forms.BooleanField(label=_("Keep it out of my clubs"), required=False)


@posts_only_with("name")
def tokens_page(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = None
    if form.is_valid():
        secret = _make_token(request.user, **form.cleaned_data)
        if secret:
            form = TokenForm()
        else:
            message = _("You have reached the limit of %(limit)s tokens. Revoke one first.")
            form.add_error(None, message % {"limit": MOST_TOKENS})
    tokens = request.user.api_tokens.order_by("pk")
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "tokens": tokens})


@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    request.user.api_tokens.filter(pk=pk).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("api_tokens")


@transaction.atomic
def _make_token(user: User, *, name: str, own_log_only: bool) -> str | None:
    """The new token's secret, or None if the user has no room for another."""
    # Locked, so that two requests at once cannot both take the last place.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.api_tokens.count() >= MOST_TOKENS:
        return None
    secret = f"stratego_{secrets.token_urlsafe(32)}"
    user.api_tokens.create(name=name, digest=digest_of(secret), reaches_clubs=not own_log_only)
    return secret
