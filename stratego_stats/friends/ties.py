"""Making a log's own game a copy of one that it was offered, and taking that back."""

from games import services
from games.changes import deliver_after_commit, record_saved
from games.models import Game
from games.setups.handing_over import hand_to_other_copies
from players.access import player_in
from players.models import Log, User
from stratego_stats.friends import copying
from stratego_stats.friends.answers import about_to_change
from stratego_stats.friends.combining import fuller
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.models import Effect, Offer, Removal
from stratego_stats.friends.offering import as_change, offer_change


def holders_of(game: Game) -> list[Log]:
    """The logs to lock. Every copy of a game changes its common key with it."""
    return list(Log.objects.filter(games__common_key=game.common_key))


def tie(comparison: Comparison, game: Game, own: Game, by: User) -> list[Effect]:
    """Give the own game and its copies the key of the offered one, and fill its gaps from that."""
    target = comparison.target
    me = player_in(by, target)
    comparison.mapping.introduce(game)
    has_both = Game.objects.filter(common_key=game.common_key).values("log")
    copies = Game.objects.filter(common_key=own.common_key).exclude(log__in=has_both)
    details = {"key": str(own.common_key), "copies": list(copies.values_list("pk", flat=True))}
    effects = [Effect(deed=Effect.Deed.TIED, own=own, other=game, details=details)]
    # Those in a log that has both keep the old key, and with it what was noted on them.
    hand_to_other_copies(Game.objects.filter(common_key=own.common_key, log__in=has_both))
    copies.update(common_key=game.common_key)
    own.offers.filter(target=game.log_id).delete()
    Offer.objects.open().of_the_same_games([game], target).update(is_change=True)

    if own.may_be_changed_by(by):
        before = own.record()
        combined = fuller(before, comparison.mapping.record(game))
        record = combined if copying.is_possible(me, combined) else before
        effects.append(about_to_change(own))
        deliver_after_commit(services.receive_change(me=me, game=own, record=record))
    else:  # what it adds is then a change, for the admins to confirm
        game.offers.filter(target=target).delete()
        deliver_after_commit(offer_change(as_change(game.log, [game.pk]), target))
    return effects


def untie(own: Game, *, key: str, copies: list[int]) -> None:
    """Give those copies their former key back. What passed between the two games is forgotten."""
    both = list(Game.objects.filter(common_key=own.common_key).select_related("log"))
    untied = [game for game in both if game.pk in copies]
    others = [game for game in both if game.pk not in copies]
    # A log may have been given a game with the former key since, by one that held both.
    taken = Game.objects.filter(common_key=key).values("log")
    keys = [game.pk for game in untied]
    Game.objects.filter(pk__in=keys).exclude(log__in=taken).update(common_key=key)
    for games, counterparts in ((untied, others), (others, untied)):
        logs = [game.log_id for game in counterparts]
        Offer.objects.filter(game__in=games, target__in=logs).delete()
        Removal.objects.filter(game__in=games, source__in=logs).delete()
    for game in both:
        deliver_after_commit(record_saved(game.log, [game.pk]))
