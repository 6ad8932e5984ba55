"""Taking an answer back: its effects in reverse order, after which the question is asked again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import takewhile

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import services
from games.changes import GAMES_A_CHANGE, deliver_after_commit
from games.models import Game, Photo
from games.photos import move_photos
from games.setups.handing_over import take_back
from jobs.models import Job
from jobs.services import start_job
from jobs.work import Link, Steps, Work
from players.access import player_in
from players.counts import Count
from players.models import Log
from players.writing import writing
from stratego_stats.friends import copying, ties
from stratego_stats.friends.models import Answer, Effect, Offer, Removal, Twins
from stratego_stats.friends.obstacles import Obstacle, former_record, obstacles
from stratego_stats.friends.offering import as_change, offer_change

_DONE_AT_ONCE = 50  # effects


def start_undoing(*, answer: Answer) -> Job:
    is_small = answer.effects.all()[: _DONE_AT_ONCE + 1].count() <= _DONE_AT_ONCE
    return start_job("undo_answer", {"answer": answer.pk}, user=answer.user, is_small=is_small)


class UndoAnswer(Work):
    def steps(self) -> Steps:
        job = self.job
        effects = Effect.objects.filter(answer=job.arguments["answer"]).order_by("-pk")
        job.report(total=job.done + effects.count())
        while batch := _next_batch(list(effects[:GAMES_A_CHANGE])):
            answer = batch[0].answer
            with writing(answer.log, *_other_logs(batch)):
                # Read again under the lock, where a second tap finds them gone.
                claimed = effects.filter(pk__in=[effect.pk for effect in batch])
                batch = list(claimed.select_related("own__log", "other__log"))
                claimed.delete()
                staying = Counter(job.outcome) + _undo(answer, batch)
                job.report(done=job.done + len(batch), outcome=staying)
            yield

    def title(self) -> str:
        return _("Undoing an answer")

    def ending(self) -> str:
        sentences = []
        if changed := self.job.outcome.get(Obstacle.CHANGED):
            text = ngettext(
                "%s game has been changed since, and keeps what it says now.",
                "%s games have been changed since, and keep what they say now.",
                changed,
            )
            sentences.append(text % Count(changed))
        if withdrawn := self.job.outcome.get(Obstacle.WITHDRAWN):
            text = ngettext(
                "%s game is no longer offered to you, so your answer to it stands.",
                "%s games are no longer offered to you, so your answer to them stands.",
                withdrawn,
            )
            sentences.append(text % Count(withdrawn))
        return " ".join(sentences) or _("Your answer is undone.")

    def next_page(self) -> Link:
        return Link(_("Inbox"), reverse("inbox"))


def _next_batch(effects: Sequence[Effect]) -> list[Effect]:
    """What goes in one transaction: many new copies, or all that was done about one game."""
    added = list(takewhile(lambda effect: effect.deed == Effect.Deed.ADDED, effects))
    if added or not effects:
        return added
    if effects[0].answer.game:
        return list(effects)
    return list(takewhile(lambda effect: effect.own_id == effects[0].own_id, effects))


def _other_logs(effects: Sequence[Effect]) -> list[Log]:
    tied = [effect for effect in effects if effect.deed == Effect.Deed.TIED]
    return [log for effect in tied for log in ties.holders_of(effect.own_game)]


def _undo(answer: Answer, effects: Sequence[Effect]) -> Counter[Obstacle]:
    """Says how many games stay as they are, and why."""
    staying = obstacles(answer, effects)
    undone = [effect for effect in effects if effect not in staying]
    for effect in undone:
        if undo := _UNDO.get(effect.deed):
            undo(answer, effect)
    if copies := [effect.own_game.pk for effect in undone if effect.deed == Effect.Deed.ADDED]:
        services.return_copies(log=answer.log, games=copies)
    offered = [effect.other for effect in undone if effect.other]
    _ask_again([game for game in offered if game.log_id != answer.log_id], answer.log)
    return Counter(staying.values())


def _ask_again(games: Sequence[Game], target: Log) -> None:
    """On behalf of every log that offered one of these games."""
    by_source: dict[Log, set[int]] = defaultdict(set)
    others = Offer.objects.of_the_same_games(games, target).select_related("game__log")
    for game in [*games, *(offer.game for offer in others)]:
        by_source[game.log].add(game.pk)
    for source, keys in by_source.items():
        offer_change(as_change(source, sorted(keys)), target, is_sent=True, asks_again=True)


def _put_record_back(answer: Answer, effect: Effect) -> None:
    game = effect.own_game
    me = player_in(answer.user, answer.log)
    record = former_record(effect, me)
    deliver_after_commit(services.receive_change(me=me, game=game, record=record))
    _make_way_for_the_answer_before(effect)
    # Taking back one's own answer proposes nothing to anybody else.
    told = game.offers.exclude(state__in=Offer.OPEN, is_change=False)
    copying.keep_to_itself(game, told.values_list("target", flat=True))


def _untie(answer: Answer, effect: Effect) -> None:
    ties.untie(effect.own_game, **effect.details)


def _restore(answer: Answer, effect: Effect) -> None:
    services.restore_game(game=effect.own_game)
    given_away = Photo.objects.filter(pk__in=effect.details.get("photos", []))
    move_photos(photos=given_away, to=effect.own_game)
    take_back(effect.details.get("setups", []))
    if effect.is_the_latest:
        _make_way_for_the_answer_before(effect)


def _make_way_for_the_answer_before(undone: Effect) -> None:
    """The game is again as that answer left it, though its version has moved on."""
    game = undone.own_game
    former_version = undone.details["former_version"]
    for earlier in Effect.objects.filter(own=game, details__version=former_version):
        earlier.details["version"] = game.version
        earlier.save(update_fields=["details"])


def _ask_about_removal(answer: Answer, effect: Effect) -> None:
    Removal.objects.filter(game=effect.own_id).update(is_kept=False)


def _reopen_dispute(answer: Answer, effect: Effect) -> None:
    upheld = Offer.objects.filter(pk=effect.details["offer"], state=Offer.State.UPHELD)
    upheld.update(state=Offer.State.DISPUTED)


def _ask_about_twins(answer: Answer, effect: Effect) -> None:
    Twins.objects.get_or_create(one=effect.own, other=effect.other)


# New copies go many at a time, and an offer that was answered only has to be asked again.
_UNDO: dict[str, Callable[[Answer, Effect], None]] = {
    Effect.Deed.CHANGED: _put_record_back,
    Effect.Deed.TIED: _untie,
    Effect.Deed.BINNED: _restore,
    Effect.Deed.KEPT: _ask_about_removal,
    Effect.Deed.UPHELD: _reopen_dispute,
    Effect.Deed.TOLD_APART: _ask_about_twins,
}
