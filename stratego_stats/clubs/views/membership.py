from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from players.access import SignedInRequest, get_visible_or_404, is_admin, require_admin, visible_to
from players.children import NotAllowedError, may_share
from players.limits import TooManyClubsError
from players.models import Membership, User
from stratego_stats.clubs import services
from stratego_stats.clubs.forms import JoinForm, NewClubForm, SettingsForm
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.namesakes import namesakes
from stratego_stats.common.repeats import harmless_twice
from stratego_stats.common.stale_pages import posts_only_with
from stratego_stats.common.tokens import by_token
from stratego_stats.friends.models import Channel, Offer
from stratego_stats.friends.offers import send_to_club


def own_club(request: SignedInRequest, uuid: UUID) -> Club:
    return get_visible_or_404(request.user, Club.objects.select_related("log"), uuid=uuid)


def clubs(request: SignedInRequest) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            club, is_new = services.find_or_found_club(founder=request.user, **form.cleaned_data)
        except (TooManyClubsError, NotAllowedError) as error:
            form.add_error(None, str(error))
        else:
            if is_new:
                messages.success(request, _("The club is started."))
            else:
                messages.info(request, _("This is your club of that name."))
            return redirect("club_members", club.uuid)
    mine = visible_to(request.user, Club.objects.select_related("log")).order_by("log__name")
    return render(request, "clubs/clubs.html", {"clubs": mine, "form": form})


@by_token
def join_page(request: HttpRequest, token: str) -> HttpResponse:
    club = get_object_or_404(Club.objects.select_related("log"), join_token=token)
    user = request.user
    form = None
    if isinstance(user, User):
        data = request.POST if request.method == "POST" else None
        form = JoinForm(data, guests=namesakes(club, user))
        if form.is_valid():
            try:
                job = services.join(club=club, user=user, as_guest=form.chosen_guest)
            except (TooManyClubsError, NotAllowedError) as error:
                form.add_error(None, str(error))
            else:
                if job and not job.is_done:
                    return redirect(job)
                if club.log.is_family:
                    messages.success(request, _("You are a member of the family."))
                    return redirect(f"{reverse('home')}?{club.log.query}")
                messages.success(request, _("You are a member of the club."))
                return redirect(club)
    return render(
        request,
        "clubs/join.html",
        {"name": club.log.name, "is_family": club.log.is_family, "form": form},
    )


@posts_only_with("name")
def members(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """The members, and the form for the club's name, points and season."""
    club = own_club(request, uuid)
    log = club.log
    user = request.user
    form = SettingsForm(instance=club, initial={"name": log.name, "is_family": log.is_family})
    if request.method == "POST":
        require_admin(user, log)
        form = SettingsForm(request.POST, instance=club)
        if form.is_valid():
            services.change_settings(club=club, **form.cleaned_data)
            return _saved(request, club)
    players = {player.user_id: player for player in log.players.exclude(user=None)}
    context = {
        "club": club,
        "log": log,
        "form": form,
        "is_admin": is_admin(user, log),
        "may_share": may_share(user),
        "guests": log.players.filter(user=None, is_archived=False).order_by("key")
        if log.is_family
        else [],
        "sharers": sorted(set(log.shares.values_list("player__name", flat=True))),
        "channel": Channel.objects.filter(source=log, target__owner=user).first(),
        "members": [(m, players[m.user_id]) for m in log.memberships.order_by("role", "pk")],
    }
    return render(request, "clubs/members.html", context)


@require_POST
def trust(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = own_club(request, uuid)
    channel = Channel.objects.filter(source=club.log, target__owner=request.user)
    channel.update(is_trusted=request.POST.get("trust") == "yes")
    return _saved(request, club)


@require_POST
def renew_link(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = _managed_club(request, uuid)
    services.renew_link(club=club)
    return _saved(request, club)


@require_POST
def revoke_shares(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = _managed_club(request, uuid)
    services.revoke_shares(club=club)
    return _saved(request, club)


@require_POST
def set_role(request: SignedInRequest, uuid: UUID, pk: int) -> HttpResponse:
    club = _managed_club(request, uuid)
    membership = club.log.memberships.filter(pk=pk).first()
    role = request.POST.get("role", "")
    if membership is None or role not in Membership.Role.values:
        return redirect("club_members", uuid)
    services.set_role(membership=membership, role=role)
    return _saved(request, club)


@require_POST
def remove_member(request: SignedInRequest, uuid: UUID, pk: int) -> HttpResponse:
    club = _managed_club(request, uuid)
    if membership := club.log.memberships.exclude(user=request.user).filter(pk=pk).first():
        services.leave(club=club, user=membership.user)
    return _saved(request, club)


@require_POST
@harmless_twice("clubs")
def leave(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    services.leave(club=own_club(request, uuid), user=request.user)
    messages.success(request, _("You have left the club. The games in your own log stay yours."))
    return redirect("clubs")


@require_POST
def send_game(request: SignedInRequest, uuid: UUID, game: UUID) -> HttpResponse:
    club = own_club(request, uuid)
    user = request.user
    sent = get_visible_or_404(user, Game.objects.counted(), uuid=game, log__owner=user)
    send_to_club(game=sent, club=club.log)
    if Offer.objects.to_decide(user).filter(game=sent).exists():
        messages.info(request, _("The club may have this game already. Is it the same one?"))
        return redirect("inbox")
    return redirect(sent)


def _managed_club(request: SignedInRequest, uuid: UUID) -> Club:
    club = own_club(request, uuid)
    require_admin(request.user, club.log)
    return club


def _saved(request: SignedInRequest, club: Club) -> HttpResponse:
    messages.success(request, _("The change is saved."))
    return redirect("club_members", club.uuid)
