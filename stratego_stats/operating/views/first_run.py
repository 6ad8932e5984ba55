"""The page behind the link that `serve` prints for a new site."""

from allauth.account.utils import complete_signup, setup_user_email
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from players.forms import SignupForm
from stratego_stats.operating.first_run.link import AlreadySetUpError, is_open, make_owner
from stratego_stats.operating.views.welcome import IS_NEW_OWNER


@login_not_required
@never_cache
@sensitive_post_parameters("password1")
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    if not is_open(token):
        raise Http404
    form = SignupForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "operating/first_run.html", {"form": form, "token": token})
    try:
        with transaction.atomic():
            owner = make_owner(
                token=token,
                handle=form.cleaned_data["username"],
                email=form.cleaned_data["email"],
                password=form.cleaned_data["password1"],
                time_zone=form.cleaned_data["time_zone"],
            )
            setup_user_email(request, owner, [])
    except AlreadySetUpError:
        raise Http404 from None
    response: HttpResponse = complete_signup(request, owner, None, reverse("site_welcome"))
    request.session[IS_NEW_OWNER] = True
    return response
