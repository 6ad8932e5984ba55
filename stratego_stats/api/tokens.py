import secrets

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from ninja.security import HttpBearer

from players.access import SignedInRequest
from players.forms import NameField
from players.models import User
from stratego_stats.api.models import Token, digest_of


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        tokens = Token.objects.filter(digest=digest_of(token), user__is_active=True)
        if found := tokens.select_related("user").first():
            request.user = found.user
        return found.user if found else None


class TokenForm(forms.Form):
    name = NameField(label=_("What is it for?"), max_length=80)


def tokens_page(request: SignedInRequest) -> HttpResponse:
    tokens = Token.objects.filter(user=request.user)
    secret = None
    if "revoke" in request.POST:
        tokens.filter(
            pk__in=[t.pk for t in tokens.all() if str(t.pk) == request.POST["revoke"]]
        ).delete()
        messages.success(request, _("The token is revoked."))
        return redirect("api_tokens")
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        secret = f"stratego_{secrets.token_urlsafe(32)}"
        Token.objects.create(
            user=request.user, name=form.cleaned_data["name"], digest=digest_of(secret)
        )
        form = TokenForm()
    return render(
        request,
        "api/tokens.html",
        {"form": form, "secret": secret, "tokens": tokens.order_by("pk")},
    )
