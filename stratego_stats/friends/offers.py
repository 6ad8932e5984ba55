"""What a person can do about an offer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games import services
from games.changes import deliver_after_commit
from games.models import Change, Game
from games.rules import GameRecord
from players.access import player_in
from players.models import Log, User
from players.writing import writing
from stratego_stats.friends import copying, ties
from stratego_stats.friends.answers import (
    about_to_bin,
    about_to_change,
    add_effects,
    added,
    remember,
)
from stratego_stats.friends.channels import receiving
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.models import Answer, Effect, Offer
from stratego_stats.friends.notifications import tell_of_offers
from stratego_stats.friends.offering import as_change, offer_change


class OutdatedOfferError(Exception):
    """It was answered, withdrawn or changed after the page was drawn."""


def send_to_club(*, game: Game, club: Log) -> None:
    deliver_after_commit(offer_change(as_change(game.log, [game.pk]), club, is_sent=True))


def send_again(*, offer: Offer) -> None:
    with writing(offer.target):
        offer_change(as_change(offer.game.log, [offer.game_id]), offer.target, asks_again=True)
        tell_of_offers(offer.target)


def accept(*, offer: Offer, by: User) -> Answer:
    """If the reader was corrected out of the game, their copy goes to the bin."""
    target = offer.target
    with _answering(offer, Offer.State.ACCEPTED) as (comparison, game):
        copy = comparison.copy_of(game)
        if copy is None:
            copies = _make_copies(comparison, [game])
            deliver_after_commit(copies.changes)
            effects = [added(copies.games[0], game)]
            return remember(Answer.Kind.CONFIRMED, by, target, _shown(comparison, game), effects)
        if copy.deleted_at or copy.is_staged or not copy.may_be_changed_by(by):
            raise OutdatedOfferError

        _close_other_versions([game], target)
        asked = Effect(deed=Effect.Deed.ANSWERED, other=game)
        if comparison.leaves_out(game):
            effects = [asked, about_to_bin(copy)]
            services.delete_game(game=copy, by=by)
            return remember(Answer.Kind.REMOVED, by, target, copy.record(), effects)
        effects = [asked, about_to_change(copy)]
        deliver_after_commit(copying.update_copy(comparison, game, copy, player_in(by, target)))
        return remember(Answer.Kind.CHANGED, by, target, copy.record(), effects)


def accept_new(*, source: Log, offers: Sequence[int], answer: Answer) -> list[Change]:
    """Those of the offers that are still new, and not of a game that the user may have already.

    The caller has the changes delivered.
    """
    with receiving(source, answer.log) as channel:
        # By key alone, or SQLite would search all waiting offers for these few.
        rows = Offer.objects.filter(pk__in=offers) if channel else []
        offered = {offer.game_id: offer.facts for offer in rows if offer.is_new}
        comparison = Comparison(source, answer.log, list(offered))
        games = [
            game
            for game in comparison.games
            if comparison.is_as_offered(game, offered[game.pk])
            and comparison.copy_of(game) is None
            and copying.can_copy(comparison, game)
            and not comparison.look_alikes(game)
        ]
        copies = _make_copies(comparison, games)
        pairs = zip(copies.games, games, strict=True)
        add_effects(answer, [added(copy, game) for copy, game in pairs])
        return copies.changes


def make_one(*, offer: Offer, by: User, own: Game) -> Answer:
    """Tie the target's own game to the one offered."""
    with (
        writing(offer.game.log, offer.target, *ties.holders_of(own)),
        _answering(offer, Offer.State.ACCEPTED) as (comparison, game),
    ):
        if own.pk not in comparison.look_alikes(game):
            raise OutdatedOfferError
        effects = ties.tie(comparison, game, Game.objects.with_sides().get(pk=own.pk), by)
        return remember(Answer.Kind.TIED, by, offer.target, _shown(comparison, game), effects)


def match(*, offer: Offer, own: Game, answer: Answer) -> None:
    """As `make_one`, for one of many. The sender is not asked about details that differ."""
    with (
        writing(offer.game.log, offer.target, *ties.holders_of(own)),
        _answering(offer, Offer.State.ACCEPTED) as (comparison, game),
    ):
        holders = Game.objects.filter(common_key=game.common_key).values("log")
        is_told_apart = Game.objects.filter(common_key=own.common_key, log__in=holders).exists()
        unchanged = Game.objects.counted().filter(pk=own.pk, version=own.version)
        if is_told_apart or not unchanged.exists():
            raise OutdatedOfferError
        add_effects(answer, ties.tie(comparison, game, own, answer.user))
        copying.keep_to_itself(own, [game.log_id])


def dispute(*, offer: Offer, by: User, reason: str) -> Answer:
    return _turn_down(offer, by, Answer.Kind.DISPUTED, Offer.State.DISPUTED, reason)


def ignore(*, offer: Offer, by: User) -> Answer:
    kind = Answer.Kind.KEPT_VERSION if offer.is_change else Answer.Kind.LEFT_OUT
    with writing(offer.target):
        answer = _turn_down(offer, by, kind, Offer.State.IGNORED)
        if offer.target.is_club and not offer.is_change:
            offer.delete()  # it is in the club only if it is sent again
        return answer


def uphold(*, offer: Offer, by: User) -> Answer:
    game = offer.game
    with writing(offer.target, game.log):
        _move(offer, [Offer.State.DISPUTED], state=Offer.State.UPHELD)
        upheld = Effect(deed=Effect.Deed.UPHELD, own=game, details={"offer": offer.pk})
        return remember(Answer.Kind.UPHELD, by, game.log, game.record(), [upheld])


@contextmanager
def _answering(offer: Offer, state: str, reason: str = "") -> Iterator[tuple[Comparison, Game]]:
    """Gives the offer that state, if its game is still what the reader saw."""
    with receiving(offer.game.log, offer.target) as channel:
        comparison = Comparison(offer.game.log, offer.target, [offer.game_id])
        game = next(iter(comparison.games), None)
        if not (channel and game and comparison.is_as_offered(game, offer.facts)):
            raise OutdatedOfferError
        _move(offer, Offer.OPEN, state=state, reason=reason)
        yield comparison, game


def _turn_down(offer: Offer, by: User, kind: str, state: str, reason: str = "") -> Answer:
    """A game that comes from a friend and from a club is answered to both."""
    with _answering(offer, state, reason) as (comparison, game):
        others = Offer.objects.open().of_the_same_games([game], offer.target)
        others.update(state=state, reason=reason)
        asked = Effect(deed=Effect.Deed.ANSWERED, other=game)
        return remember(kind, by, offer.target, _shown(comparison, game), [asked])


def _make_copies(comparison: Comparison, games: Sequence[Game]) -> services.Copies:
    _close_other_versions(games, comparison.target)
    return copying.make_copies(comparison, games)


def _close_other_versions(games: Sequence[Game], target: Log) -> None:
    """Or a friend's copy that has yet to hear of a correction would be offered as the next one."""
    Offer.objects.open().of_the_same_games(games, target).update(state=Offer.State.IGNORED)


def _shown(comparison: Comparison, game: Game) -> GameRecord:
    """Whoever was corrected out of a game is not told who did play."""
    copy = comparison.copy_of(game)
    if copy and comparison.leaves_out(game):
        return copy.record()
    return comparison.mapping.record(game)


def _move(offer: Offer, states: Sequence[str], **changes: str) -> None:
    as_seen = Offer.objects.filter(pk=offer.pk, facts=offer.facts, state__in=states)
    if not as_seen.filter(game__deleted_at=None).update(**changes):
        raise OutdatedOfferError
