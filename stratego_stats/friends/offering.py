"""One change, delivered to one other log: see how things stand there, `decide`, and do that."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from games import services
from games.changes import games_in
from games.models import Change, Game
from players.access import player_in
from players.models import Log, Player, User
from stratego_stats.friends import copying
from stratego_stats.friends.channels import receiving
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.decision import Copy, Offered, Situation, Step, decide
from stratego_stats.friends.models import Channel, Offer
from stratego_stats.friends.notifications import tell_of_offers
from stratego_stats.friends.player_mapping import facts


def offer_change(
    change: Change, target: Log, *, is_sent: bool = False, asks_again: bool = False
) -> list[Change]:
    """Returns the changes that this made in the target.

    `is_sent` is for a member's own sending to a club. With `asks_again` the games go to the
    target's inbox, whatever was answered before.

    The games are read under the target's lock and as they are now, so a late or repeated delivery
    never puts back an older version.
    """
    with receiving(change.log, target) as channel:
        if channel is None:
            return []
        comparison = Comparison(change.log, target, change.games or [])
        survey = _Survey(change, channel, comparison, is_sent=is_sent, asks_again=asks_again)
        games: dict[Step, list[Game]] = defaultdict(list)
        for game in comparison.games:
            games[decide(survey.situation_of(game))].append(game)

        _withdraw(comparison, games[Step.WITHDRAW])
        _note_declined(comparison, games[Step.NOTE_DECLINED])
        _note_agreed(comparison, games[Step.NOTE_AGREED])
        _offer(comparison, games[Step.OFFER])
        if games[Step.OFFER] and not asks_again:
            tell_of_offers(target)
        return _accept(survey, games[Step.ACCEPT]) + _follow_event(survey)


def as_change(log: Log, games: Sequence[int]) -> Change:
    """To offer games that were not just saved. It is not stored."""
    return Change(log=log, games=games)


class _Survey:
    """Gathers what `decide` needs to know."""

    def __init__(
        self,
        change: Change,
        channel: Channel,
        comparison: Comparison,
        *,
        is_sent: bool,
        asks_again: bool,
    ) -> None:
        self.change = change
        self.channel = channel
        self.comparison = comparison
        self.target = comparison.target
        self.is_sent = is_sent
        self.asks_again = asks_again
        earlier = Offer.objects.filter(game__in=comparison.games, target=self.target)
        self._offered_facts = dict(earlier.values_list("game", "facts"))

    @property
    def user(self) -> User:
        """In whose name copies are written: the target's owner or, in a club, the sender."""
        return cast(User, self.target.owner or self.comparison.source.owner)

    @cached_property
    def me(self) -> Player:
        return player_in(self.user, self.target)

    def situation_of(self, game: Game) -> Situation:
        is_concerned = self._is_concerned(game)
        is_trusted = not self.asks_again and self._is_trusted(game)
        return Situation(
            is_concerned=is_concerned,
            copy=self._copy(game, is_concerned),
            offered=self._offered(game),
            is_trusted=is_trusted,
            is_doubtful=is_trusted and self._is_doubtful(game),
        )

    def _is_concerned(self, game: Game) -> bool:
        if self.target.is_club:
            return self.is_sent or game.pk in self._offered_facts
        return any(side.player.user_id == self.target.owner_id for side in game.sides.all())

    def _copy(self, game: Game, is_concerned: bool) -> Copy:
        copy = self.comparison.copy_of(game)
        if copy is None:
            is_purged = is_concerned and self.comparison.has_purged(game)
            return Copy.DELETED if is_purged else Copy.NONE
        if copy.deleted_at or copy.is_staged:
            return Copy.DELETED
        return Copy.SAME if facts(copy) == self.comparison.facts_there(game) else Copy.DIFFERENT

    def _offered(self, game: Game) -> Offered:
        if game.pk not in self._offered_facts:
            return Offered.NEVER
        is_the_same = self._offered_facts[game.pk] == facts(game)
        return Offered.AS_IT_IS if is_the_same and not self.asks_again else Offered.OTHERWISE

    def _is_trusted(self, game: Game) -> bool:
        copy = self.comparison.copy_of(game)
        if self.target.is_club:  # what the member could do there by hand
            return copy is None or copy.may_be_changed_by(self.user)
        if self.channel.is_trusted:
            return True
        # What they entered in a club themselves. A merge may have put them in such a game.
        is_own_entry = self.comparison.source.is_club and game.is_the_word_of(self.user)
        # An import can be undone, which would leave its games behind in the admin's own log.
        is_by_hand = game.imported_by_id is None and not self.change.is_merge
        return copy is None and is_own_entry and is_by_hand

    def _is_doubtful(self, game: Game) -> bool:
        copy = self.comparison.copy_of(game)
        if not copying.can_copy(self.comparison, game):
            return True
        if copy is None:
            return self.change.is_bulk or bool(self.comparison.look_alikes(game))
        # In either case the target's version may well be the newer one.
        is_only_passed_on = self.change.copied_from is not None
        has_own_news = copy.pk in self._undelivered_in_target
        return is_only_passed_on or has_own_news or self.comparison.leaves_out(game)

    @cached_property
    def _undelivered_in_target(self) -> set[int]:
        return games_in(self.target.changes.filter(is_pending=True, copied_from=None))


def _withdraw(comparison: Comparison, games: Sequence[Game]) -> None:
    if games:
        Offer.objects.filter(game__in=games, target=comparison.target).delete()


def _note_declined(comparison: Comparison, games: Sequence[Game]) -> None:
    copying.save_offers([copying.offer_of(comparison, game, Offer.State.IGNORED) for game in games])


def _note_agreed(comparison: Comparison, games: Sequence[Game]) -> None:
    pairs = [(game, copy) for game in games if (copy := comparison.copy_of(game))]
    copying.note_agreement(comparison, pairs)


def _offer(comparison: Comparison, games: Sequence[Game]) -> None:
    if not games:
        return
    copies = {game: comparison.copy_of(game) for game in games}
    if differing := [copy for copy in copies.values() if copy]:
        # Seen from the copy's side too, the game is no longer agreed on, and no longer new.
        offered_back = Offer.objects.filter(game__in=differing, target=comparison.source)
        offered_back.filter(state=Offer.State.ACCEPTED).update(state=Offer.State.IGNORED)
        offered_back.open().update(is_change=True)
    copying.save_offers(
        [
            copying.offer_of(comparison, game, Offer.State.WAITING, is_change=copy is not None)
            for game, copy in copies.items()
        ]
    )


def _accept(survey: _Survey, games: Sequence[Game]) -> list[Change]:
    comparison = survey.comparison
    changes = []
    new = []
    for game in games:
        if copy := comparison.copy_of(game):
            changes += copying.update_copy(comparison, game, copy, survey.me)
        else:
            new.append(game)
    if new:
        changes += copying.make_copies(comparison, new).changes
    return changes


def _follow_event(survey: _Survey) -> list[Change]:
    """An event's name is no part of the result, so nobody is asked about it.

    A user's copy takes it from their club, or from a friend whom they trust.
    """
    former_event = survey.change.former_event
    is_heeded = survey.comparison.source.is_club or survey.channel.is_trusted
    if former_event is None or survey.target.is_club or not is_heeded:
        return []
    return services.receive_events(
        log=survey.target, originals=survey.comparison.games, former_event=former_event
    )
