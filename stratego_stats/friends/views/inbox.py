"""The pages of the inbox. Its buttons post to `answering`."""

import functools
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.formats.game_json import game_from_json
from games.models import Game
from games.rules import GameRecord
from jobs.views import running_for
from players.access import SignedInRequest
from players.faces import Faces
from players.models import Log, User
from stratego_stats.friends.histories import match_histories
from stratego_stats.friends.inbox import Item, as_seen_by_owner, items, name_of
from stratego_stats.friends.models import Answer, Offer, Removal, Twins
from stratego_stats.friends.pairing import Outline
from stratego_stats.friends.twins import kept_and_spare
from stratego_stats.friends.waiting import Inbox

OFFERS_A_PAGE = 10
ANSWERS_A_PAGE = 20
_EXAMPLES = 5


class Row(NamedTuple):
    """For games/rows.html."""

    url: str
    record: GameRecord


@require_safe
def inbox(request: SignedInRequest) -> HttpResponse:
    user = request.user
    waiting = Inbox(user)
    page = Paginator(waiting.offers, OFFERS_A_PAGE).get_page(request.GET.get("page"))
    offered = items([offer.key for offer in page])
    disputed = Offer.objects.to_settle(user).select_related("game__log", "target")
    removals = Removal.objects.to_decide(user).select_related("game__log", "source")
    twins = Twins.objects.to_decide(user).select_related("one__log")
    faces_in = functools.cache(Faces.in_log)
    context = {
        "page": page,
        "items": [(item, faces_in(item.offer.target)) for item in offered],
        "histories": _histories_to_match(offered),
        "inbox": waiting,
        "running": running_for(user),
        "has_answers": Answer.objects.to_undo(user).exists(),
        "disputes": [
            (
                offer,
                name_of(offer.target, offer.game.log),
                as_seen_by_owner(offer.game),
                faces_in(offer.game.log),
            )
            for offer in disputed.order_by("pk")[:OFFERS_A_PAGE]
        ],
        "removals": [
            (
                removal,
                name_of(removal.source, removal.game.log),
                as_seen_by_owner(removal.game),
                faces_in(removal.game.log),
            )
            for removal in removals.order_by("pk")[:OFFERS_A_PAGE]
        ],
        "twins": [
            (pair, [_row(game) for game in kept_and_spare(pair)], faces_in(pair.one.log))
            for pair in twins.order_by("pk")[:OFFERS_A_PAGE]
        ],
    }
    return render(request, "friends/inbox.html", context)


@require_safe
def answered(request: SignedInRequest) -> HttpResponse:
    answers = Answer.objects.to_undo(request.user).select_related("log").order_by("-pk")
    page = Paginator(answers, ANSWERS_A_PAGE).get_page(request.GET.get("page"))
    rows = [
        (answer, game_from_json(answer.game), 1)
        if answer.game
        else (answer, None, answer.effects.values("own").distinct().count())
        for answer in page
    ]
    return render(request, "friends/answered.html", {"page": page, "answers": rows})


@require_safe
def match_page(request: SignedInRequest, pk: int) -> HttpResponse:
    log = request.user.own_log
    source = sender_or_404(request.user, pk)
    match = match_histories(source, log)
    context = {
        "source": source,
        "sender": name_of(source, log),
        "match": match,
        "faces": Faces.in_log(log),
        "same": [_row(game) for game in _latest([pair.other for pair in match.clear])],
        "new": _offered_rows(match.new, log),
        "unclear": _offered_rows(match.unclear, log),
    }
    return render(request, "friends/match.html", context)


def sender_or_404(user: User, pk: int) -> Log:
    return get_object_or_404(Log, pk=pk, channels_out__target__owner=user)


def _histories_to_match(offered: Sequence[Item]) -> list[tuple[int, str]]:
    """The key and name of each log that offers several games which the reader seems to have."""
    familiar = Counter(
        (item.offer.game.log_id, item.sender)
        for item in offered
        if item.seems_logged and not item.offer.target.is_club
    )
    return [source for source, games in familiar.items() if games > 1]


def _latest(games: Sequence[Outline]) -> list[Game]:
    keys = sorted(game.key for game in games)[-_EXAMPLES:]
    return list(Game.objects.filter(pk__in=keys).newest_first().select_related("log").with_sides())


def _row(game: Game) -> Row:
    return Row(game.get_absolute_url(), as_seen_by_owner(game))


def _offered_rows(games: Sequence[Outline], target: Log) -> list[Row]:
    """Where a club offers one of them too, its version is the one that counts."""
    latest = _latest(games)
    waiting = Offer.objects.open().connected().of_the_same_games(latest, target)
    clubs_last = waiting.order_by(F("game__log__owner").asc(nulls_last=True))
    offer_of = dict(clubs_last.values_list("game__common_key", "pk"))
    keys = [offer_of[game.common_key] for game in latest if game.common_key in offer_of]
    return [Row("", item.record) for item in items(keys)]
