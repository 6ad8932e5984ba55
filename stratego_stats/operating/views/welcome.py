"""What a new owner sees first: who may sign up, and then where to begin."""

import datetime

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players import choices
from players.access import SignedInRequest
from players.models import Signup
from stratego_stats.operating.views.access import owner_only, owner_with_password

IS_NEW_OWNER = "is_new_owner"  # in the session, until they have answered the welcome
_TIME_TO_ANSWER = datetime.timedelta(minutes=30)


class SignupChoiceForm(forms.Form):
    signup = forms.ChoiceField(
        label=_("Who may sign up?"), choices=Signup, widget=forms.RadioSelect
    )


@owner_only
def welcome(request: SignedInRequest) -> HttpResponse:
    """It changes a setting, so only someone who has just chosen their password is not asked it."""
    is_recent = timezone.now() - request.user.date_joined < _TIME_TO_ANSWER
    if request.session.get(IS_NEW_OWNER) and is_recent:
        return _ask_who_may_sign_up(request)
    return owner_with_password(_ask_who_may_sign_up)(request)


def _ask_who_may_sign_up(request: SignedInRequest) -> HttpResponse:
    in_force = choices.afresh()
    if in_force.signup_is_fixed:
        return redirect("site_begin")
    form = SignupChoiceForm(
        request.POST if request.method == "POST" else None,
        initial={"signup": in_force.stored.signup or Signup.INVITATION},
    )
    if form.is_valid():
        choices.choose(signup=form.cleaned_data["signup"])
        return redirect("site_begin")
    return render(request, "operating/welcome.html", {"form": form})


@owner_only
def begin(request: SignedInRequest) -> HttpResponse:
    request.session.pop(IS_NEW_OWNER, None)
    in_force = choices.afresh()
    fixed = Signup(in_force.signup).label if in_force.signup_is_fixed else None
    return render(request, "operating/begin.html", {"fixed_signup": fixed})
