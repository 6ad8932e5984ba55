"""The jobs that answer many offers at once."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from uuid import UUID

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.changes import GAMES_A_CHANGE
from games.models import Game
from jobs.batches import in_batches
from jobs.models import Job
from jobs.services import SMALL, start_job
from jobs.work import Link, Steps, Work
from players.counts import Count
from players.models import Log, User
from players.writing import writing
from stratego_stats.friends import offers
from stratego_stats.friends.delivery import deliver_now
from stratego_stats.friends.histories import match_histories, new_offers
from stratego_stats.friends.models import Answer, Effect, Offer

_MATCHED_AT_ONCE = 30  # each takes a transaction of its own


def start_confirming(*, user: User) -> Job:
    return _start("confirm_all", Answer.Kind.CONFIRMED_ALL, user, {}, at_once=SMALL)


def start_matching(*, user: User, source: Log) -> Job:
    arguments = {"source": source.pk}
    return _start("match", Answer.Kind.MATCHED, user, arguments, at_once=_MATCHED_AT_ONCE)


def _start(
    kind: str, answer_kind: str, user: User, arguments: Mapping[str, int], *, at_once: int
) -> Job:
    """A second tap gives the job of the first."""
    log = user.own_log
    with writing(log):
        for earlier in user.jobs.unfinished().filter(kind=kind):
            if earlier.arguments.get("source") == arguments.get("source"):
                return earlier
        answer = user.answers.create(log=log, kind=answer_kind)
        is_small = new_offers(log)[: at_once + 1].count() <= at_once
        return start_job(kind, {"answer": answer.pk, **arguments}, user=user, is_small=is_small)


class ConfirmAll(Work):
    def steps(self) -> Steps:
        self.job.report(done=0)
        yield from self._confirm_new()
        self._note_outcome()

    @cached_property
    def answer(self) -> Answer:
        return Answer.objects.select_related("log", "user").get(pk=self.job.arguments["answer"])

    def _confirm_new(self, among: Container[UUID] | None = None) -> Steps:
        """All new games, or those with these common keys."""
        # A club's version of a game goes before a friend's, as it does in the inbox.
        clubs_first = F("game__log__owner").asc(nulls_first=True)
        waiting = new_offers(self.answer.log).order_by(clubs_first, "game")
        by_source = defaultdict(list)
        for source, key, common_key in waiting.values_list("game__log", "pk", "game__common_key"):
            if among is None or common_key in among:
                by_source[source].append(key)
        self.job.report(total=self.job.done + sum(map(len, by_source.values())))
        for source, keys in by_source.items():
            yield from self._confirm(source, keys)

    def _confirm(self, source_key: int, keys: Sequence[int]) -> Steps:
        for batch in in_batches(keys, GAMES_A_CHANGE):
            if not (source := Log.objects.filter(pk=source_key).first()):
                return
            with writing(self.answer.log):
                changes = offers.accept_new(source=source, offers=batch, answer=self.answer)
                self.job.report(done=self.job.done + len(batch))
            yield
            deliver_now(changes)

    def _note_outcome(self) -> None:
        deeds = (Effect.Deed.ADDED, Effect.Deed.TIED)
        counts = {str(deed): self.answer.effects.filter(deed=deed).count() for deed in deeds}
        self.job.report(outcome=counts)

    def title(self) -> str:
        return _("Confirming your new games")

    def ending(self) -> str:
        added: int = self.job.outcome.get(Effect.Deed.ADDED, 0)
        if not added:
            return _("No game is added. Any that still wait need a look, one by one.")
        text = ngettext("%s game is added to yours.", "%s games are added to yours.", added)
        return text % Count(added)

    def next_page(self) -> Link:
        return Link(_("Inbox"), reverse("inbox"))


class MatchHistories(ConfirmAll):
    """Ties the games that two logs clearly both have, and confirms those that are new."""

    def steps(self) -> Steps:
        if source := Log.objects.filter(pk=self.job.arguments["source"]).first():
            yield from self._match(source)
        self._note_outcome()

    def _match(self, source: Log) -> Steps:
        log = self.answer.log
        versions = dict(Game.objects.filter(log__in=[source, log]).values_list("pk", "version"))
        match = match_histories(source, log)
        self.job.report(done=0, total=len(match.clear) + len(match.new))
        for offered, own in match.clear:
            self._tie(offered.key, own.key, versions)
            self.job.report(done=self.job.done + 1)
            yield
        yield from self._confirm_new(among={game.common_key for game in match.new})

    def _tie(self, offered: int, own: int, versions: Mapping[int, int]) -> None:
        """A pair that has changed since it was found stays in the inbox."""
        with suppress(Offer.DoesNotExist, Game.DoesNotExist, offers.OutdatedOfferError):
            offer = Offer.objects.select_related("game__log", "target").get(
                game=offered, game__version=versions.get(offered, 0), target=self.answer.log
            )
            game = Game.objects.with_sides().get(pk=own, version=versions.get(own, 0))
            offers.match(offer=offer, own=game, answer=self.answer)

    def title(self) -> str:
        return _("Matching your histories")

    def ending(self) -> str:
        tied: int = self.job.outcome.get(Effect.Deed.TIED, 0)
        text = ngettext(
            "%s game that you both had counts once.", "%s games that you both had count once.", tied
        )
        if tied and not self.job.outcome.get(Effect.Deed.ADDED):
            return text % Count(tied)
        return f"{text % Count(tied)} {super().ending()}"
