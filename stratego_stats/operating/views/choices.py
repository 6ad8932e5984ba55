"""The Settings tab: the site's name, who may sign up, and mail."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from players import choices
from players.access import SignedInRequest
from players.models import Signup
from stratego_stats.operating.owner.choice_forms import MailForm, SiteForm, TestMessageForm
from stratego_stats.operating.owner.mail_trial import send_test_message
from stratego_stats.operating.views.access import owner_with_password


@owner_with_password
def site_settings(request: SignedInRequest) -> HttpResponse:
    chosen = choices.afresh()
    if request.method != "POST":
        return _page(request, chosen)
    form = SiteForm(chosen, request.POST)
    if not form.is_valid():
        return _page(request, chosen, site_form=form)
    choices.choose(**form.cleaned_data)
    messages.success(request, _("The site’s settings are saved."))
    return redirect("site_settings")


@sensitive_post_parameters("mail_password")
@owner_with_password
def save_mail(request: SignedInRequest) -> HttpResponse:
    chosen = choices.afresh()
    if request.method != "POST":
        return _page(request, chosen)
    form = MailForm(chosen, request.POST)
    if not form.is_valid():
        return _page(request, chosen, mail_form=form)
    choices.choose(**form.cleaned_data)
    messages.success(request, _("The mail settings are saved. Send a test message to try them."))
    return redirect("site_settings")


@owner_with_password
@require_POST
def remove_mail(request: SignedInRequest) -> HttpResponse:
    choices.choose(mail_host="", mail_user="", mail_password="")
    messages.success(request, _("The mail server and its password are forgotten."))
    return redirect("site_settings")


@owner_with_password
def try_mail(request: SignedInRequest) -> HttpResponse:
    chosen = choices.afresh()
    if request.method != "POST" or not chosen.mail_enabled:
        return redirect("site_settings")
    form = TestMessageForm(request.POST)
    if not form.is_valid():
        return _page(request, chosen, test_form=form)
    trial = send_test_message(chosen, form.cleaned_data["to"])
    messages.add_message(
        request, messages.SUCCESS if trial.is_sent else messages.ERROR, trial.report
    )
    return redirect("site_settings")


def _page(request: SignedInRequest, chosen: choices.Choices, **refused: Form) -> HttpResponse:
    for form in refused.values():
        # The page is long, and this brings the error into view.
        first_wrong = next(field for field in form if field.errors)
        first_wrong.field.widget.attrs["autofocus"] = True
    context = {
        "chosen": chosen,
        "signup_in_words": Signup(chosen.signup).label,
        "server": chosen.mail_host,
        "site_form": SiteForm(chosen),
        "mail_form": MailForm(chosen),
        "test_form": TestMessageForm(initial={"to": request.user.email}),
        **refused,
    }
    return render(request, "operating/settings.html", context)
