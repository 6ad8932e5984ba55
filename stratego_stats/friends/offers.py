"""What a person can do about an offer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games import services
from games.changes import deliver_after_commit
from games.models import Change, Game
from players.access import player_in
from players.models import Log, User
from players.writing import writing
from stratego_stats.friends import copying
from stratego_stats.friends.channels import receiving
from stratego_stats.friends.combining import fuller
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.models import Offer
from stratego_stats.friends.offering import offer_change


class OutdatedOfferError(Exception):
    """It was answered, withdrawn or changed after the page was drawn."""


def send_to_club(*, game: Game, club: Log) -> None:
    deliver_after_commit(offer_change(_as_change(game), club, is_sent=True))


def accept(*, offer: Offer, by: User) -> Game:
    """The target's copy, which is in the bin if its owner was corrected out of the game."""
    me = player_in(by, offer.target_id)
    with _answering(offer) as (comparison, game):
        copy = comparison.copy_of(game)
        if copy is None:
            copies = copying.make_copies(comparison, [game])
            deliver_after_commit(copies.changes)
            return copies.games[0]
        if copy.deleted_at or copy.is_staged or not copy.may_be_changed_by(by):
            raise OutdatedOfferError
        if comparison.leaves_out(game):
            services.delete_game(game=copy, by=by)
        else:
            deliver_after_commit(copying.update_copy(comparison, game, copy, me))
        return copy


def accept_new(*, source: Log, offers: Sequence[int], by: User) -> services.Copies:
    """Those of the offers that are still new, and not of a game that the user may have already.

    The caller has the changes delivered.
    """
    target = by.own_log
    with receiving(source, target) as channel:
        # By key alone, or SQLite would search all waiting offers for these few.
        rows = Offer.objects.filter(pk__in=offers) if channel else []
        offered = {offer.game_id: offer.facts for offer in rows if offer.is_new}
        comparison = Comparison(source, target, list(offered))
        games = [
            game
            for game in comparison.games
            if comparison.is_as_offered(game, offered[game.pk])
            and comparison.copy_of(game) is None
            and copying.can_copy(comparison, game)
            and not comparison.look_alikes(game)
        ]
        return copying.make_copies(comparison, games)


def make_one(*, offer: Offer, by: User, own: Game) -> None:
    """Tie the target's own game to the one offered, and fill its gaps from that."""
    me = player_in(by, offer.target_id)
    # Every copy of the own game gets the other's key, so their logs are written too.
    holders = list(Log.objects.filter(games__common_key=own.common_key))
    with writing(offer.game.log, offer.target, *holders), _answering(offer) as (comparison, game):
        if own.pk not in comparison.look_alikes(game):
            raise OutdatedOfferError
        own = Game.objects.with_sides().get(pk=own.pk)
        comparison.mapping.introduce(game)
        has_both = Game.objects.filter(common_key=game.common_key).values("log")
        tied = Game.objects.filter(common_key=own.common_key).exclude(log__in=has_both)
        tied.update(common_key=game.common_key)
        own.offers.filter(target=game.log_id).delete()
        Offer.objects.open().of_the_same_games([game], offer.target).update(is_change=True)

        if own.may_be_changed_by(by):
            combined = fuller(own.record(), comparison.mapping.record(game))
            record = combined if copying.is_possible(me, combined) else own.record()
            deliver_after_commit(services.receive_change(me=me, game=own, record=record))
        else:  # what it adds is then a change, for the admins to confirm
            offer.delete()
            deliver_after_commit(offer_change(_as_change(game), offer.target))


def dispute(*, offer: Offer, reason: str) -> None:
    _turn_down(offer, state=Offer.State.DISPUTED, reason=reason)


def ignore(*, offer: Offer) -> None:
    with writing(offer.target):
        _turn_down(offer, state=Offer.State.IGNORED)
        if offer.target.is_club and not offer.is_change:
            offer.delete()  # it is in the club only if it is sent again


def uphold(*, offer: Offer) -> None:
    with writing(offer.target):
        _move(offer, [Offer.State.DISPUTED], state=Offer.State.UPHELD)


@contextmanager
def _answering(offer: Offer) -> Iterator[tuple[Comparison, Game]]:
    """Marks the offer as accepted, if its game is still what the reader saw."""
    with receiving(offer.game.log, offer.target) as channel:
        comparison = Comparison(offer.game.log, offer.target, [offer.game_id])
        game = next(iter(comparison.games), None)
        if not (channel and game and comparison.is_as_offered(game, offer.facts)):
            raise OutdatedOfferError
        _move(offer, Offer.OPEN, state=Offer.State.ACCEPTED, reason="")
        yield comparison, game


def _turn_down(offer: Offer, **changes: str) -> None:
    """A game that comes from a friend and from a club is answered to both."""
    with writing(offer.target):
        _move(offer, Offer.OPEN, **changes)
        Offer.objects.open().of_the_same_games([offer.game], offer.target).update(**changes)


def _move(offer: Offer, states: Sequence[str], **changes: str) -> None:
    as_seen = Offer.objects.filter(pk=offer.pk, facts=offer.facts, state__in=states)
    if not as_seen.filter(game__deleted_at=None).update(**changes):
        raise OutdatedOfferError


def _as_change(game: Game) -> Change:
    """To offer a game that was not just saved. It is not stored."""
    return Change(log=game.log, games=[game.pk])
