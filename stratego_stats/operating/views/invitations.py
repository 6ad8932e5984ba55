"""Making an invitation to the site, and signing up with one."""

from allauth.account.utils import complete_signup, setup_user_email
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from players.access import SignedInRequest
from players.forms import SignupForm
from stratego_stats.common.links import qr_code, reach
from stratego_stats.common.tokens import by_token
from stratego_stats.operating.models import AccountInvitation
from stratego_stats.operating.owner import invitations
from stratego_stats.operating.owner.people_forms import InvitationForm
from stratego_stats.operating.views.access import owner_only


@owner_only
def invite(request: SignedInRequest) -> HttpResponse:
    if not invitations.are_allowed():
        return redirect("site_people")  # which says why
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        made = request.user.account_invitations.create(name=form.cleaned_data["name"])
        return redirect("site_invitation", made.pk)
    return render(request, "operating/invite.html", {"form": form})


@owner_only
@require_safe
def invitation_page(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = AccountInvitation.objects.open().filter(pk=pk).first()
    if invitation is None or not invitations.are_allowed():
        messages.info(request, _("That invitation has been used, or no longer works."))
        return redirect("site_people")
    link = invitation.link
    context = {"invitation": invitation, "link": link, "qr_code": qr_code(link), "reach": reach()}
    return render(request, "operating/invitation.html", context)


@owner_only
@require_POST
def revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    deleted, _by_model = AccountInvitation.objects.filter(pk=pk).delete()
    if deleted:
        messages.success(request, _("The invitation is revoked. Its link no longer works."))
    else:
        messages.info(request, _("That invitation has been used, or no longer works."))
    return redirect("site_people")


@by_token
@sensitive_post_parameters("password1")
def sign_up(request: HttpRequest, token: str) -> HttpResponse:
    invitation = AccountInvitation.objects.open().filter(token=token).first()
    if invitation is None or not invitations.are_allowed():
        return _no_longer_works(request)
    if request.user.is_authenticated:  # such as the owner, who tries the link before sending it
        return render(request, "operating/invited.html")
    form = SignupForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return _make_account(request, invitation, form)
        except invitations.InvitationUsedError:
            return _no_longer_works(request)
        except IntegrityError:  # taken in the moment since the form looked
            form.add_error("username", _("Someone already has that handle."))
    return render(request, "operating/invited.html", {"form": form})


def _make_account(
    request: HttpRequest, invitation: AccountInvitation, form: SignupForm
) -> HttpResponse:
    with transaction.atomic():
        user = invitations.accept(
            invitation=invitation,
            handle=form.cleaned_data["username"],
            email=form.cleaned_data["email"],
            password=form.cleaned_data["password1"],
            time_zone=form.cleaned_data["time_zone"],
        )
        setup_user_email(request, user, [])
    response: HttpResponse = complete_signup(request, user, None, reverse("home"))
    return response


def _no_longer_works(request: HttpRequest) -> HttpResponse:
    return render(request, "operating/invitation_gone.html", status=404)
