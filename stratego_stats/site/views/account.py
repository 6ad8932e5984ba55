from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from players.access import SignedInRequest
from stratego_stats.operating.account_deletion import remove_user


def delete_account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        logout(request)
        remove_user(user)
        messages.success(request, _("Your account and your games are deleted."))
        return redirect("home")
    return render(request, "players/delete_account.html", {"form": form})
