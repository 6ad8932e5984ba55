from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from players import choices
from players.access import SignedInRequest, own_player
from players.adapter import mail_failed
from players.children import NotAllowedError, as_child, check_may_add_address
from players.forms import PreferencesForm
from players.models import Player, User
from players.services import (
    EmailTakenError,
    NameTakenError,
    rename_in_clubs,
    rename_player,
    replace_email,
)

_PREFERENCES = ["language", "last_language", "time_zone", "numbering", "wants_offer_mail"]


def preferences(request: SignedInRequest) -> HttpResponse:
    user = request.user
    me = own_player(request.user)
    form = PreferencesForm(
        request.POST if request.method == "POST" else None,
        initial={
            "name": me.name,
            "language": user.language,
            "time_zone": user.zone.key,
            "numbering": user.numbering,
            "wants_offer_mail": user.wants_offer_mail,
        },
    )
    if form.is_valid():
        try:
            rename_and_report(request, me, form.cleaned_data["name"])
        except NameTakenError:
            form.add_error("name", _("Another player in your games has that name."))
        else:
            user.time_zone = form.cleaned_data["time_zone"]
            user.numbering = form.cleaned_data["numbering"] or user.numbering
            user.wants_offer_mail = form.cleaned_data.get("wants_offer_mail", False)
            user.language = form.cleaned_data["language"]
            # What was chosen before signing in would otherwise outrank the browser.
            request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
            user.last_language = translation.get_language_from_request(request)
            user.save(update_fields=_PREFERENCES)
            with translation.override(user.usual_language):
                messages.success(request, _("Your settings are saved."))
            response = redirect("preferences")
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
            return response
    child = as_child(user)
    context = {
        "form": form,
        "guardian": child and child.guardian and own_player(child.guardian),
        "children": [(one, own_player(one.user)) for one in user.children.current().order_by("pk")],
    }
    return render(request, "players/preferences.html", context)


def rename_and_report(request: SignedInRequest, player: Player, name: str) -> None:
    """Whoever changes their own name changes it in their clubs too."""
    former_name = player.name
    rename_player(player=player, name=name)
    is_own_name = player.user_id == player.log.owner_id == request.user.pk
    if is_own_name and player.name != former_name:
        for club in rename_in_clubs(user=request.user, name=name):
            text = _("In %(club)s another player is called %(name)s, so you keep your name there.")
            messages.info(request, text % {"club": club.name, "name": player.name})


class SignupView(allauth_views.SignupView):
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:  # a double click: both requests found the handle free
            messages.info(self.request, _("That account has just been made. Sign in to use it."))
            return redirect("account_login")


class EmailView(allauth_views.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # A site without mail skips allauth's own flow, which is where it asks for the password.
        post = (
            reauthentication_required(super().post)
            if "action_add" in request.POST
            else super().post
        )
        response: HttpResponse = post(request, *args, **kwargs)
        if "action_send" in request.POST and not messages.get_messages(request):
            # Past its limit allauth sends nothing, and says nothing either.
            messages.error(request, _("Nothing was sent: that was too soon. Wait ten minutes."))
        return response

    def form_valid(self, form: Any) -> HttpResponse:
        user = cast(User, self.request.user)
        try:
            check_may_add_address(user)
            if choices.afresh().mail_enabled:
                return super().form_valid(form)
            replace_email(user=user, email=form.cleaned_data["email"])
        except NotAllowedError as error:
            form.add_error("email", str(error))
        except EmailTakenError:
            form.add_error("email", _("Another account has that address."))
        else:
            messages.success(self.request, _("Your email address is changed."))
            return redirect("account_email")
        refusal: HttpResponse = self.form_invalid(form)
        return refusal


@method_decorator(login_not_required, name="dispatch")
class PasswordResetView(allauth_views.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not choices.afresh().mail_enabled:
            return render(request, "players/ask_the_operator.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        return self.form_invalid(form) if mail_failed(self.request) else response
