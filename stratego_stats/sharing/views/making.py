"""Making, sending and revoking one's links."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.forms.filters import GameFilter
from games.models import Game, SavedSetup
from players.access import SignedInRequest, get_visible_or_404, own_player, player_in
from players.children import NotAllowedError
from stratego_stats.clubs.ladder_filter import LadderFilter
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.seasons import named_season, played_seasons
from stratego_stats.common import links
from stratego_stats.common.mail.mailing import Mailing
from stratego_stats.sharing import services
from stratego_stats.sharing.forms import ChoicesForm
from stratego_stats.sharing.listing import listed
from stratego_stats.sharing.mail import compose
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.presenting import presentation
from stratego_stats.sharing.social_links import service_links
from stratego_stats.tournaments.access import visible_event

LINKS_A_PAGE = 20
_NEEDED_FILTER = {Share.Kind.STATS: None, Share.Kind.VERSUS: "opponent", Share.Kind.YEAR: "year"}


@require_POST
def share_game(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    game = get_visible_or_404(
        request.user, Game.objects.counted(), uuid=uuid, log__owner=request.user
    )
    return _to_new_link(request, lambda: services.share_game(maker=request.user, game=game))


@require_POST
def share_setup(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    saved = get_visible_or_404(request.user, SavedSetup.objects.all(), uuid=uuid)
    return _to_new_link(
        request,
        lambda: services.share_setup(maker=request.user, name=saved.name, setup=saved.setup),
    )


@require_POST
def share_ladder(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = get_visible_or_404(request.user, Club.objects.all(), uuid=uuid)
    chosen = LadderFilter(request.GET, me=player_in(request.user, club.log))
    if chosen.errors:
        messages.error(request, _("Nothing is shared, since the filter cannot be read."))
        return redirect(club)
    return _to_new_link(
        request, lambda: services.share_ladder(maker=request.user, log=club.log, chosen=chosen)
    )


@require_POST
def share_season(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    club = get_visible_or_404(request.user, Club.objects.all(), uuid=uuid)
    season = named_season(played_seasons(club), request.GET.get("season"))
    if season is None:
        messages.error(request, _("Nothing is shared, since that season has no games."))
        return redirect("club_standings", club.uuid)
    return _to_new_link(request, lambda: services.share_season(maker=request.user, season=season))


def share_event(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """It asks about the names first: they are not the maker's own, yet a wall needs them."""
    event = visible_event(request, uuid)
    if request.method != "POST":
        earlier = request.user.shares.open().filter(event=event).order_by("pk")
        return render(request, "sharing/new_event_link.html", {"event": event, "links": earlier})
    show_names = "show_names" in request.POST
    make = partial(services.share_event, maker=request.user, event=event, show_names=show_names)
    return _to_new_link(request, make)


@require_POST
def share_figures(request: SignedInRequest, kind: str) -> HttpResponse:
    if kind not in _NEEDED_FILTER:
        raise Http404
    chosen = GameFilter(request.GET, me=own_player(request.user))
    needed = _NEEDED_FILTER[Share.Kind(kind)]
    if chosen.errors or "log" in request.GET or (needed and needed not in chosen.active):
        # Leaving out what cannot be read would share more than was meant.
        messages.error(request, _("Nothing is shared, since the filter cannot be read."))
        return redirect("home")
    return _to_new_link(
        request, lambda: services.share_figures(maker=request.user, kind=kind, chosen=chosen)
    )


def _to_new_link(request: SignedInRequest, make: Callable[[], Share]) -> HttpResponse:
    try:
        return redirect(make())
    except (services.TooManyLinksError, NotAllowedError) as error:
        messages.error(request, str(error))
        return redirect("shares")


def share_page(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    share = _own_share(request, uuid)
    mailing = Mailing(request)
    if not share.has_expired and mailing.send(partial(compose, share)):
        return redirect(share)
    shown = presentation(share)
    reach = links.reach()
    text = shown.text if reach == "computer" else f"{shown.text}\n{share.link}"
    context = {
        "share": share,
        "shown": shown,
        "reach": reach,
        "text": text,
        "services": service_links(shown.title, share.link),
        "mailto": links.mailto(shown.title, f"{shown.text}\n{share.link}"),
        "qr_code": links.qr_code(share.link),
        "choices": ChoicesForm(None, share=share),
        "mailing": mailing,
    }
    return render(request, "sharing/share.html", context)


@require_POST
def change_share(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    share = _own_share(request, uuid)
    form = ChoicesForm(request.POST, share=share)
    if not form.is_valid():
        messages.error(request, _("Nothing is changed. Choose again how long the link works."))
        return redirect(share)
    if form.held_back():
        messages.error(
            request,
            _("That page was out of date, so the link shows no more than it did. Choose again."),
        )
    if changes := form.changes():
        services.change_choices(share=share, **changes)
        messages.success(request, _("The link is changed, also for those who have it already."))
    return redirect(share)


@require_POST
def unfreeze(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    share = _own_share(request, uuid)
    services.set_frozen(share=share, frozen=False)
    messages.success(request, _("The link follows your games again."))
    return redirect(share)


@require_safe
def shares(request: SignedInRequest) -> HttpResponse:
    own = request.user.shares.select_related(
        "log__club", "game", "event", "player", "opponent"
    ).defer("snapshot")
    page = Paginator(own.order_by("-pk"), LINKS_A_PAGE).get_page(request.GET.get("page"))
    rows = listed(request.user, list(page))
    return render(request, "sharing/shares.html", {"page": page, "links": rows})


@require_POST
def revoke(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    """A link that is gone gets the same answer as another's, so that nobody learns what exists."""
    request.user.shares.filter(uuid=uuid).delete()
    messages.success(request, _("The link is revoked."))
    return redirect("shares")


@require_POST
def revoke_all(request: SignedInRequest) -> HttpResponse:
    request.user.shares.all().delete()
    messages.success(request, _("All your links are revoked."))
    return redirect("shares")


def _own_share(request: SignedInRequest, uuid: UUID) -> Share:
    return get_visible_or_404(
        request.user, Share.objects.not_binned(), uuid=uuid, maker=request.user
    )
