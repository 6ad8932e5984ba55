"""The People tab: the accounts, and what an owner can do to each."""

from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from players.access import SignedInRequest
from players.services import EmailTakenError
from stratego_stats.common.links import qr_code, reach
from stratego_stats.operating.models import AccountInvitation
from stratego_stats.operating.owner import invitations, people
from stratego_stats.operating.owner.people_forms import AddAccountForm, SearchForm
from stratego_stats.operating.views.access import owner_only, owner_with_password

ACCOUNTS_A_PAGE = 30
WORTH_SEARCHING = 8  # accounts


@owner_only
@require_safe
def account_list(request: SignedInRequest) -> HttpResponse:
    search = SearchForm(request.GET)
    words = search.cleaned_data["q"] if search.is_valid() else ""
    found = people.accounts().filter(Q(username__icontains=words) | Q(email__icontains=words))
    paginator = Paginator(found.order_by(Lower("username")), ACCOUNTS_A_PAGE)
    context = {
        "page": paginator.get_page(request.GET.get("page")),
        "words": words,
        "shows_search": bool(words) or paginator.count >= WORTH_SEARCHING,
        "may_invite": invitations.are_allowed(),
        "invitations": AccountInvitation.objects.open().order_by("-pk"),
    }
    return render(request, "operating/people.html", context)


@owner_only
@require_safe
def account(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(people.accounts(), pk=pk)
    context = {
        "person": person,
        "has_second_factor": is_mfa_enabled(person),
        "is_last_owner": people.is_last_owner(person),
    }
    return render(request, "operating/person.html", context)


@owner_with_password
def add_account(request: SignedInRequest) -> HttpResponse:
    form = AddAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            person = people.add_account(**form.cleaned_data)
        except (IntegrityError, EmailTakenError):  # a double click: both found the handle free
            form.add_error("handle", _("Someone already has that handle."))
        else:
            messages.success(request, _("The account is ready."))
            return redirect("site_password_link", person.pk)
    return render(request, "operating/add_person.html", {"form": form})


@owner_with_password
@require_safe
def password_link(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(people.accounts(), pk=pk)
    link = people.password_link(person)
    context = {"person": person, "link": link, "qr_code": qr_code(link), "reach": reach()}
    return render(request, "operating/password_link.html", context)


@owner_with_password
@require_POST
def remove_second_factor(request: SignedInRequest, pk: int) -> HttpResponse:
    people.remove_second_factor(user=get_object_or_404(people.accounts(), pk=pk))
    messages.success(request, _("They can sign in with their password alone."))
    return redirect("site_person", pk)


@owner_with_password
@require_POST
def block(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(people.accounts(), pk=pk)
    try:
        people.block(user=person, by=request.user)
    except people.RefusedError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("%(handle)s is blocked.") % {"handle": person.username})
    return redirect("site_person", pk)


@owner_with_password
@require_POST
def unblock(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(people.accounts(), pk=pk)
    people.unblock(user=person)
    messages.success(request, _("%(handle)s can sign in again.") % {"handle": person.username})
    return redirect("site_person", pk)


@owner_with_password
@require_POST
def promote(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(people.accounts(), pk=pk)
    try:
        people.promote(user=person)
    except people.RefusedError as error:
        messages.error(request, str(error))
    else:
        text = _("%(handle)s now finds “Run the site” on their account page.")
        messages.success(request, text % {"handle": person.username})
    return redirect("site_person", pk)


@owner_with_password
@require_POST
def demote(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(people.accounts(), pk=pk)
    try:
        people.demote(user=person)
    except people.RefusedError as error:
        messages.error(request, str(error))
        return redirect("site_person", pk)
    messages.success(request, _("%(handle)s is no longer an owner.") % {"handle": person.username})
    return redirect("preferences") if person == request.user else redirect("site_person", pk)
