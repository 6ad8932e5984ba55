from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.models import Game
from games.services import ImpossibleGameError
from games.wording.problems import explain
from jobs.views import follow, running_for
from players.access import SignedInRequest
from players.names import one_line
from stratego_stats.friends import offers, twins
from stratego_stats.friends.inbox import (
    as_seen_by_owner,
    items,
    name_of,
)
from stratego_stats.friends.jobs import start_confirming
from stratego_stats.friends.models import Offer, Twins
from stratego_stats.friends.waiting import Inbox

OFFERS_A_PAGE = 10


@require_safe
def inbox(request: SignedInRequest) -> HttpResponse:
    user = request.user
    waiting = Inbox(user)
    page = Paginator(waiting.offers, OFFERS_A_PAGE).get_page(request.GET.get("page"))
    disputed = Offer.objects.to_settle(user).select_related("game__log", "target")
    context = {
        "page": page,
        "items": items([offer.key for offer in page]),
        "inbox": waiting,
        "running": running_for(user),
        "disputes": [
            (offer, name_of(offer.target, offer.game.log), as_seen_by_owner(offer.game))
            for offer in disputed.order_by("pk")[:OFFERS_A_PAGE]
        ],
        "twins": [
            (pair, [(g.get_absolute_url(), as_seen_by_owner(g)) for g in (pair.one, pair.other)])
            for pair in Twins.objects.to_decide(user).order_by("pk")[:OFFERS_A_PAGE]
        ],
    }
    return render(request, "friends/inbox.html", context)


@require_POST
def accept(request: SignedInRequest, pk: int) -> HttpResponse:
    with _answering(request, Offer.objects.to_decide(request.user), pk) as offer:
        if offers.accept(offer=offer, by=request.user).deleted_at:
            messages.success(request, _("The game is in the bin for 30 days."))
        else:
            messages.success(request, _("The game is confirmed."))
    return redirect("inbox")


@require_POST
def make_one(request: SignedInRequest, pk: int, game: UUID) -> HttpResponse:
    with _answering(request, Offer.objects.to_decide(request.user), pk) as offer:
        own = Game.objects.counted().filter(log=offer.target, uuid=game).first()
        if own is None:
            raise offers.OutdatedOfferError
        offers.make_one(offer=offer, by=request.user, own=own)
        messages.success(request, _("They are one game now."))
    return redirect("inbox")


@require_POST
def ignore(request: SignedInRequest, pk: int) -> HttpResponse:
    with _answering(request, Offer.objects.to_decide(request.user), pk) as offer:
        offers.ignore(offer=offer)
    return redirect("inbox")


@require_POST
def dispute(request: SignedInRequest, pk: int) -> HttpResponse:
    with _answering(request, Offer.objects.to_decide(request.user), pk) as offer:
        if reason := one_line(request.POST.get("reason", ""))[:300]:
            offers.dispute(offer=offer, reason=reason)
            messages.success(request, _("Your objection is passed on."))
        else:
            messages.error(
                request, _("Say what is wrong with the game, so that it can be put right.")
            )
    return redirect("inbox")


@require_POST
def uphold(request: SignedInRequest, pk: int) -> HttpResponse:
    with _answering(request, Offer.objects.to_settle(request.user), pk) as offer:
        offers.uphold(offer=offer)
        messages.success(request, _("They are told that the game stands as it is."))
    return redirect("inbox")


@require_POST
def accept_all(request: SignedInRequest) -> HttpResponse:
    """The new games only, and none that may be in the log already."""
    return follow(request, start_confirming(user=request.user))


@require_POST
def keep_one(request: SignedInRequest, pk: int) -> HttpResponse:
    pair = get_object_or_404(Twins.objects.to_decide(request.user), pk=pk)
    undo = reverse("restore_game", args=[twins.keep_one(twins=pair, by=request.user).uuid])
    messages.success(request, _("One counts, and the other is in the bin."), extra_tags=undo)
    return redirect("inbox")


@require_POST
def keep_both(request: SignedInRequest, pk: int) -> HttpResponse:
    twins.keep_both(twins=get_object_or_404(Twins.objects.to_decide(request.user), pk=pk))
    return redirect("inbox")


@contextmanager
def _answering(request: SignedInRequest, allowed: QuerySet[Offer], pk: int) -> Iterator[Offer]:
    """The offer as the page showed it. An answer that cannot be carried out becomes a message."""
    offer = get_object_or_404(allowed.select_related("game__log", "target"), pk=pk)
    offer.facts = request.POST.get("facts", "")
    try:
        yield offer
    except offers.OutdatedOfferError:
        messages.error(request, _("That game has changed in the meantime. Please look again."))
    except ImpossibleGameError as error:
        messages.error(request, " ".join(map(explain, error.problems)))
