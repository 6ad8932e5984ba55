"""Starting a family, and the accounts of its children."""

from uuid import UUID

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from jobs.views import follow
from players.access import SignedInRequest, own_player, require_admin
from players.children import NotAllowedError
from players.limits import TooManyClubsError
from players.models import Child, Log
from players.names import one_line
from players.services import NameTakenError
from stratego_stats.clubs import children
from stratego_stats.clubs.families import start_family
from stratego_stats.clubs.family_forms import ChildForm, ChildsPasswordForm, FamilyForm
from stratego_stats.clubs.views.membership import own_club


def new_family(request: SignedInRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = FamilyForm(data, me=own_player(request.user))
    if form.is_valid():
        try:
            return follow(request, start_family(founder=request.user, **form.cleaned_data))
        except (TooManyClubsError, NotAllowedError) as error:
            form.add_error(None, str(error))
    return render(request, "clubs/new_family.html", {"form": form})


def new_child(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    log = own_club(request, uuid).log
    require_admin(request.user, log)
    name = request.GET.get("name", "")
    data = request.POST if request.method == "POST" else None
    form = ChildForm(data, initial={"name": name, "handle": "".join(name.lower().split())})
    if form.is_valid():
        try:
            job = children.make_child(adult=request.user, club=log, **form.cleaned_data)
        except NotAllowedError:
            pass  # the page says why
        except NameTakenError:
            form.add_error("name", _("That player has an account already."))
        except IntegrityError:  # taken at this very moment
            form.add_error("handle", _("Someone already has that handle."))
        else:
            return follow(request, job)
    if child := _made_by_an_earlier_tap(request, log):
        return redirect("child", child.pk)
    context = {
        "log": log,
        "form": form,
        "refusal": children.why_not_for(request.user),
        "guests": log.players.filter(user=None, is_archived=False).order_by("key"),
    }
    return render(request, "clubs/new_child.html", context)


@require_safe
def child_page(request: SignedInRequest, pk: int) -> HttpResponse:
    child = _own_child(request, pk)
    return render(
        request, "clubs/child.html", {"child": child, "name": own_player(child.user).name}
    )


def childs_password(request: SignedInRequest, pk: int) -> HttpResponse:
    response: HttpResponse = _ask_for_a_password(request, _own_child(request, pk))
    return response


@reauthentication_required
def _ask_for_a_password(request: SignedInRequest, child: Child) -> HttpResponse:
    form = ChildsPasswordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        children.reset_password(child=child, **form.cleaned_data)
        messages.success(request, _("The password is changed."))
        return redirect("child", child.pk)
    context = {"child": child, "name": own_player(child.user).name, "form": form}
    return render(request, "clubs/childs_password.html", context)


@require_POST
def allow_sharing(request: SignedInRequest, pk: int) -> HttpResponse:
    child = _own_child(request, pk)
    children.allow_sharing(child=child, may_share=request.POST.get("allow") == "yes")
    messages.success(request, _("The change is saved."))
    return redirect("child", child.pk)


def _made_by_an_earlier_tap(request: SignedInRequest, log: Log) -> Child | None:
    return children.made_already(
        adult=request.user,
        club=log,
        name=request.POST.get("name", ""),
        handle=one_line(request.POST.get("handle", "")),
        password=request.POST.get("password", ""),
    )


def _own_child(request: SignedInRequest, pk: int) -> Child:
    return get_object_or_404(request.user.children.current(), pk=pk)
