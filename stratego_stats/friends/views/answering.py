"""The buttons of the inbox. Each ends there, with a message that offers to undo it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from games.services import ImpossibleGameError
from games.wording.problems import explain
from jobs.models import Job
from jobs.views import follow
from jobs.work import work_of
from players.access import SignedInRequest, get_visible_or_404, logs_managed_by
from players.names import one_line
from stratego_stats.friends import offers, removals, twins
from stratego_stats.friends.confirming import start_confirming, start_matching
from stratego_stats.friends.copies import standings_of
from stratego_stats.friends.models import Answer, Offer, Removal, Twins
from stratego_stats.friends.undoing import start_undoing
from stratego_stats.friends.views.inbox import sender_or_404


@require_POST
def accept(request: SignedInRequest, pk: int) -> HttpResponse:
    with _explaining_refusals(request):
        answer = offers.accept(offer=_offer_to_decide(request, pk), by=request.user)
        if answer.kind == Answer.Kind.REMOVED:
            _report(request, answer, _("The game is in the bin for 30 days."))
        else:
            _report(request, answer, _("The game is confirmed."))
    return redirect("inbox")


@require_POST
def make_one(request: SignedInRequest, pk: int, game: UUID) -> HttpResponse:
    with _explaining_refusals(request):
        offer = _offer_to_decide(request, pk)
        own = Game.objects.counted().filter(log=offer.target, uuid=game).first()
        if own is None:
            raise offers.OutdatedOfferError
        answer = offers.make_one(offer=offer, by=request.user, own=own)
        _report(request, answer, _("They are one game now."))
    return redirect("inbox")


@require_POST
def ignore(request: SignedInRequest, pk: int) -> HttpResponse:
    with _explaining_refusals(request):
        answer = offers.ignore(offer=_offer_to_decide(request, pk), by=request.user)
        if answer.kind == Answer.Kind.LEFT_OUT:
            _report(request, answer, _("The game is left out."))
        else:
            _report(request, answer, _("You keep your own version."))
    return redirect("inbox")


@require_POST
def dispute(request: SignedInRequest, pk: int) -> HttpResponse:
    with _explaining_refusals(request):
        offer = _offer_to_decide(request, pk)
        if reason := one_line(request.POST.get("reason", ""))[:300]:
            answer = offers.dispute(offer=offer, by=request.user, reason=reason)
            _report(request, answer, _("Your objection is passed on."))
        else:
            messages.error(
                request, _("Say what is wrong with the game, so that it can be put right.")
            )
    return redirect("inbox")


@require_POST
def uphold(request: SignedInRequest, pk: int) -> HttpResponse:
    user = request.user
    _refuse_outsiders(Offer.objects.filter(pk=pk), game__log__memberships__user=user)
    with _explaining_refusals(request):
        answer = offers.uphold(offer=_as_shown(request, Offer.objects.to_settle(user), pk), by=user)
        _report(request, answer, _("They are told that the game stands as it is."))
    return redirect("inbox")


@require_POST
def accept_all(request: SignedInRequest) -> HttpResponse:
    """The new games only, and none that may be in the log already."""
    return _follow_answer(request, start_confirming(user=request.user))


@require_POST
def match(request: SignedInRequest, pk: int) -> HttpResponse:
    source = sender_or_404(request.user, pk)
    return _follow_answer(request, start_matching(user=request.user, source=source))


@require_POST
def keep_one(request: SignedInRequest, pk: int) -> HttpResponse:
    with _explaining_refusals(request):
        answer = twins.keep_one(twins=_twins_to_decide(request, pk), by=request.user)
        _report(request, answer, _("One counts, and the other is in the bin."))
    return redirect("inbox")


@require_POST
def keep_both(request: SignedInRequest, pk: int) -> HttpResponse:
    with _explaining_refusals(request):
        answer = twins.keep_both(twins=_twins_to_decide(request, pk), by=request.user)
        _report(request, answer, _("Both games count."))
    return redirect("inbox")


@require_POST
def remove_too(request: SignedInRequest, pk: int) -> HttpResponse:
    with _explaining_refusals(request):
        answer = removals.remove_too(removal=_removal_to_decide(request, pk), by=request.user)
        _report(request, answer, _("The game is in the bin for 30 days."))
    return redirect("inbox")


@require_POST
def keep_removed(request: SignedInRequest, pk: int) -> HttpResponse:
    with _explaining_refusals(request):
        answer = removals.keep(removal=_removal_to_decide(request, pk), by=request.user)
        _report(request, answer, _("The game stays."))
    return redirect("inbox")


@require_POST
def undo(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    _refuse_outsiders(Answer.objects.filter(uuid=uuid), user=request.user)
    if answer := Answer.objects.to_undo(request.user).filter(uuid=uuid).first():
        return follow(request, start_undoing(answer=answer))
    messages.info(request, _("That is undone already, or can no longer be undone."))
    return redirect("inbox")


@require_POST
def send_again(request: SignedInRequest, game: UUID, pk: int) -> HttpResponse:
    sent = get_visible_or_404(request.user, Game.objects.counted(), uuid=game)
    for standing in standings_of(sent):
        is_asked_for = standing.offer.pk == pk and standing.can_be_sent_again
        if is_asked_for and sent.may_be_changed_by(request.user):
            offers.send_again(offer=standing.offer)
    return redirect(sent)


def _refuse_outsiders(question: QuerySet[Any], **is_the_users: object) -> None:
    """One that is gone gives no 404, since somebody may have settled it while the page was open."""
    if question.exclude(**is_the_users).exists():
        raise Http404


def _offer_to_decide(request: SignedInRequest, pk: int) -> Offer:
    _refuse_outsiders(Offer.objects.filter(pk=pk), target__memberships__user=request.user)
    return _as_shown(request, Offer.objects.to_decide(request.user), pk)


def _as_shown(request: SignedInRequest, waiting: QuerySet[Offer], pk: int) -> Offer:
    offer = waiting.select_related("game__log", "target").filter(pk=pk).first()
    if offer is None:
        raise offers.OutdatedOfferError
    offer.facts = one_line(request.POST.get("facts", ""))
    return offer


def _twins_to_decide(request: SignedInRequest, pk: int) -> Twins:
    _refuse_outsiders(Twins.objects.filter(pk=pk), one__log__in=logs_managed_by(request.user))
    return Twins.objects.to_decide(request.user).get(pk=pk)


def _removal_to_decide(request: SignedInRequest, pk: int) -> Removal:
    _refuse_outsiders(Removal.objects.filter(pk=pk), game__log__memberships__user=request.user)
    return Removal.objects.to_decide(request.user).select_related("game__log").get(pk=pk)


@contextmanager
def _explaining_refusals(request: SignedInRequest) -> Iterator[None]:
    try:
        yield
    except (offers.OutdatedOfferError, Removal.DoesNotExist, Twins.DoesNotExist):
        messages.info(request, _("That was answered already, or has changed in the meantime."))
    except ImpossibleGameError as error:
        messages.error(request, " ".join(map(explain, error.problems)))


def _report(request: SignedInRequest, answer: Answer, text: str) -> None:
    messages.success(request, text, extra_tags=answer.undo_url)


def _follow_answer(request: SignedInRequest, job: Job) -> HttpResponse:
    answer = Answer.objects.to_undo(request.user).filter(pk=job.arguments["answer"]).first()
    if not (job.is_done and answer):
        return follow(request, job)
    _report(request, answer, work_of(job).ending())
    return redirect("inbox")
