from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from players.access import SignedInRequest, get_visible_or_404, is_admin, require_admin, visible_to
from players.models import Membership, User
from stratego_stats.clubs import services
from stratego_stats.clubs.forms import NewClubForm, SettingsForm
from stratego_stats.clubs.models import Club
from stratego_stats.common.tokens import by_token
from stratego_stats.friends.models import Channel, Offer
from stratego_stats.friends.offers import send_to_club


def own_club(request: SignedInRequest, uuid: UUID) -> Club:
    return get_visible_or_404(request.user, Club.objects.select_related("log"), uuid=uuid)


def clubs(request: SignedInRequest) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        club = services.found_club(founder=request.user, name=form.cleaned_data["name"])
        messages.success(request, _("The club is started."))
        return redirect("club_members", club.uuid)
    mine = visible_to(request.user, Club.objects.select_related("log")).order_by("log__name")
    return render(request, "clubs/clubs.html", {"clubs": mine, "form": form})


@by_token
def join_page(request: HttpRequest, token: str) -> HttpResponse:
    club = get_object_or_404(Club.objects.select_related("log"), join_token=token)
    if request.method == "POST" and isinstance(request.user, User):
        services.join(club=club, user=request.user)
        messages.success(request, _("You are a member of the club."))
        return redirect(club)
    return render(request, "clubs/join.html", {"name": club.log.name})


def members(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club, user, data = own_club(request, uuid), request.user, request.POST
    log = club.log
    form = SettingsForm(data if "name" in data else None, instance=club, initial={"name": log.name})
    channel = Channel.objects.filter(source=log, target__owner=user)
    if request.method == "POST":
        if "trust" in data:
            channel.update(is_trusted=data["trust"] == "yes")
        else:
            require_admin(user, log)
            _administer(request, club, form)
        if not form.errors:
            messages.success(request, _("The change is saved."))
            return redirect("club_members", uuid)
    players = {player.user_id: player for player in log.players.exclude(user=None)}
    context = {
        "club": club,
        "log": log,
        "form": form,
        "is_admin": is_admin(user, log),
        "sharers": sorted(set(log.shares.values_list("player__name", flat=True))),
        "channel": channel.first(),
        "members": [(m, players[m.user_id]) for m in log.memberships.order_by("role", "pk")],
    }
    return render(request, "clubs/members.html", context)


@transaction.atomic
def _administer(request: SignedInRequest, club: Club, form: SettingsForm) -> None:
    data, memberships = request.POST, {str(m.pk): m for m in club.log.memberships.all()}
    if "renew" in data:
        services.renew_link(club=club)
    elif "unshare" in data:
        club.log.shares.all().delete()
    elif (removed := memberships.get(data.get("remove", ""))) and removed.user != request.user:
        services.leave(club=club, user=removed.user)
    elif form.is_valid():
        form.save()
        club.log.begin_write(only_adds=True)
        club.log.name = form.cleaned_data["name"]
        club.log.save(update_fields=["name"])
    for role in Membership.Role:
        if membership := memberships.get(data.get(role, "")):
            services.set_role(membership=membership, role=role)


@require_POST
def leave(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    services.leave(club=own_club(request, uuid), user=request.user)
    messages.success(request, _("You have left the club. The games in your own log stay yours."))
    return redirect("clubs")


@require_POST
def send_game(request: SignedInRequest, uuid: UUID, game: UUID) -> HttpResponse:
    club, user = own_club(request, uuid), request.user
    sent = get_visible_or_404(user, Game.objects.counted(), uuid=game, log__owner=user)
    send_to_club(game=sent, club=club.log)
    if Offer.objects.to_decide(user).filter(game=sent).exists():
        messages.info(request, _("The club may have this game already. Is it the same one?"))
        return redirect("inbox")
    return redirect(sent)
