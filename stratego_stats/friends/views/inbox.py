from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from games.services import ImpossibleGameError
from games.wording.problems import explain
from players.access import SignedInRequest
from players.models import User
from players.names import one_line
from stratego_stats.friends import offers
from stratego_stats.friends.inbox import as_seen_by_owner, item, name_of, once_each
from stratego_stats.friends.models import Offer, Twins
from stratego_stats.friends.player_mapping import PlayerMapping
from stratego_stats.friends.twins import keep_one

OFFERS_A_PAGE = 10
MOST_AT_ONCE = 500


def _waiting(user: User) -> QuerySet[Offer]:
    return Offer.objects.to_decide(user).select_related("game__log", "target").order_by("game_id")


@require_safe
def inbox(request: SignedInRequest) -> HttpResponse:
    user = request.user
    waiting = once_each(_waiting(user))
    page = Paginator(waiting, OFFERS_A_PAGE).get_page(request.GET.get("page"))
    disputed = Offer.objects.to_settle(user).select_related("game__log", "target")
    context = {
        "page": page,
        "items": [item(offer) for offer in page],
        "new_games": sum(
            not offer.is_change and offer.target.owner_id == user.pk for offer in waiting
        ),
        "disputes": [
            (offer, name_of(offer.target, offer.game.log), as_seen_by_owner(offer.game))
            for offer in disputed
        ],
        "twins": [
            (pair, [(g.get_absolute_url(), as_seen_by_owner(g)) for g in (pair.one, pair.other)])
            for pair in Twins.objects.to_decide(user).order_by("pk")[:OFFERS_A_PAGE]
        ],
    }
    return render(request, "friends/inbox.html", context)


@require_POST
def answer(request: SignedInRequest, pk: int) -> HttpResponse:
    user, data = request.user, request.POST
    offer = get_object_or_404(Offer.objects.to_decide(user) | Offer.objects.to_settle(user), pk=pk)
    offer.facts = data.get("facts", "")  # as it was when the page was drawn
    reason = one_line(data.get("reason", ""))[:300]
    try:
        if offer.state == Offer.State.DISPUTED:
            if "uphold" not in data:
                raise offers.OutdatedOfferError
            offers.uphold(offer=offer)
            messages.success(request, _("They are told that the game stands as it is."))
        elif "dispute" in data and not reason:
            messages.error(
                request, _("Say what is wrong with the game, so that it can be put right.")
            )
        elif "dispute" in data:
            offers.dispute(offer=offer, reason=reason)
            messages.success(request, _("Your objection is passed on."))
        elif "ignore" in data:
            offers.ignore(offer=offer)
        elif "same" in data:
            own = next(
                (g for g, *_rest in item(offer).look_alikes if str(g.uuid) == data["same"]), None
            )
            if own is None:
                raise offers.OutdatedOfferError
            offers.make_one(offer=offer, by=user, own=own)
            messages.success(request, _("They are one game now."))
        else:
            is_binned = offers.accept(offer=offer, by=user).deleted_at
            done = (
                _("The game is in the bin for 30 days.")
                if is_binned
                else _("The game is confirmed.")
            )
            messages.success(request, done)
    except offers.OutdatedOfferError:
        messages.error(request, _("That game has changed in the meantime. Please look again."))
    except ImpossibleGameError as error:
        messages.error(request, " ".join(map(explain, error.problems)))
    return redirect("inbox")


@require_POST
def answer_twins(request: SignedInRequest, pk: int) -> HttpResponse:
    twins = get_object_or_404(Twins.objects.to_decide(request.user), pk=pk)
    if "same" in request.POST:
        undo = reverse("restore_game", args=[keep_one(twins=twins, by=request.user).uuid])
        messages.success(request, _("One counts, and the other is in the bin."), extra_tags=undo)
    else:
        twins.delete()
    return redirect("inbox")


@require_POST
def accept_all(request: SignedInRequest) -> HttpResponse:
    """The new games only, and none that may be in the log already."""
    accepted, user = 0, request.user
    new = _waiting(user).filter(is_change=False, target__owner=user, state=Offer.State.WAITING)
    for offer in once_each(new):
        if accepted == MOST_AT_ONCE:
            break
        with suppress(offers.OutdatedOfferError, ImpossibleGameError):
            if not offers.look_alikes(offer, PlayerMapping(offer.game.log, offer.target)).exists():
                offers.accept(offer=offer, by=user)
                accepted += 1
    text = ngettext("%d game is added to yours.", "%d games are added to yours.", accepted)
    messages.success(request, text % accepted)
    return redirect("inbox")
