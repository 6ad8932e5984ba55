"""Offering games to other logs, and what those can answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games import services
from games.models import Game, GameQuerySet
from games.rules import GameRecord
from players.access import player_in
from players.models import Log, Player, User, queue_behind_linked_logs
from stratego_stats.friends.combining import fuller, seated_like, with_own_moves
from stratego_stats.friends.models import Channel, Offer, Twins
from stratego_stats.friends.notifications import tell_of_offers
from stratego_stats.friends.player_mapping import PlayerMapping, facts
from stratego_stats.friends.twins import A_DAY

_BATCH = 500
# Confirming takes some eighty queries a game, while others wait to write. More go to the inbox.
MOST_CONFIRMED_UNASKED = 100


class OutdatedOfferError(Exception):
    """It was answered, withdrawn or changed after the page was drawn."""


def offer_games(log: Log, games: Sequence[Game], **kwargs: object) -> None:
    """Offer saved games to those who played in them, and to every log that has a copy."""
    channels = {c.target_id: c for c in log.channels_out.select_related("source", "target")}
    by_owner = {c.target.owner_id: c.target_id for c in channels.values() if c.target.owner_id}
    for start in range(0, len(games) if channels else 0, _BATCH):
        keys = [game.pk for game in games[start : start + _BATCH]]
        batch = list(Game.objects.counted().filter(pk__in=keys).order_by("pk").with_sides())
        copies = Game.objects.filter(common_key__in=[game.common_key for game in batch])
        held = set(copies.values_list("common_key", "log"))
        offered = set(Offer.objects.filter(game__in=keys).values_list("game", "target"))
        for target, channel in channels.items():
            concerned = []
            for game in batch:
                has_played = any(
                    by_owner.get(s.player.user_id or 0) == target for s in game.sides.all()
                )
                is_waiting_at_a_club = not channel.target.owner_id and (game.pk, target) in offered
                if has_played or is_waiting_at_a_club or (game.common_key, target) in held:
                    concerned.append(game)
                elif (game.pk, target) in offered:  # they were corrected out of it
                    game.offers.filter(target=target).delete()
            _offer(channel, concerned, in_bulk=len(games) > MOST_CONFIRMED_UNASKED)


@transaction.atomic
def send_to_club(*, game: Game, club: Log) -> None:
    queue_behind_linked_logs()
    _offer(Channel.objects.get(source=game.log, target=club), [game])


def copy_of(offer: Offer) -> Game | None:
    return (
        Game.objects.filter(log=offer.target, common_key=offer.game.common_key).with_sides().first()
    )


def look_alikes(offer: Offer, mapping: PlayerMapping) -> GameQuerySet:
    """The target's own games that may be the one offered: the same players on about that day."""
    game, players = offer.game, mapping.players(offer.game).values()
    if offer.is_change or not all(players):
        return Game.objects.none()
    games = Game.objects.counted().filter(log=offer.target).played_by([p.pk for p in players if p])
    games = games.filter(
        Q(date__range=(game.date - A_DAY, game.date + A_DAY)) if game.date else Q(date=None)
    )
    # A log that has both has told them apart, unless it is still being asked.
    holders = Game.objects.filter(common_key=game.common_key)
    in_doubt = Twins.objects.open().filter(Q(one__in=holders) | Q(other__in=holders))
    holders = holders.exclude(log__in=in_doubt.values("one__log"))
    told_apart = Game.objects.filter(
        log__in=holders.values("log"), common_key=OuterRef("common_key")
    )
    return games.exclude(Exists(told_apart)).newest_first()


def leaves_out(copy: Game | None, game: Game, mapping: PlayerMapping) -> bool:
    """Whether the copy's owner has been corrected out of the game."""
    if copy is None or (owner := copy.log.owner_id) is None:
        return False
    is_in_it = any(p and p.user_id == owner for p in mapping.players(game).values())
    return not is_in_it and any(side.player.user_id == owner for side in copy.sides.all())


@transaction.atomic
def accept(*, offer: Offer, by: User) -> Game:
    me, offer = _take_up(offer, by)
    game, mapping = offer.game, PlayerMapping(offer.game.log, offer.target)
    copy = copy_of(offer)
    if copy and (copy.deleted_at or not copy.may_be_changed_by(by)):
        raise OutdatedOfferError
    if copy and leaves_out(copy, game, mapping):
        services.delete_game(game=copy, by=by)
        return copy
    mapping.introduce(game)
    record = mapping.record(game)
    if copy is None:
        _open_offers_of_the_game(offer).update(is_change=True)
        return services.add_copy(me=me, record=record, original=game)
    own = copy.record()
    record = replace(seated_like(record, own), place=own.place, notes=own.notes)
    _change(me, copy, with_own_moves(record, own), record)
    return copy


@transaction.atomic
def make_one(*, offer: Offer, by: User, own: Game) -> None:
    """Tie the target's own game to the one offered, and fill its gaps from that."""
    me, offer = _take_up(offer, by)
    game, mapping = offer.game, PlayerMapping(offer.game.log, offer.target)
    if not look_alikes(offer, mapping).filter(pk=own.pk).exists():
        raise OutdatedOfferError
    mapping.introduce(game)
    has_both = Game.objects.filter(common_key=game.common_key).values("log")
    tied = Game.objects.filter(common_key=own.common_key).exclude(log__in=has_both)
    tied.update(common_key=game.common_key)
    own.offers.filter(target=game.log).delete()
    _open_offers_of_the_game(offer).update(is_change=True)
    if own.may_be_changed_by(by):
        _change(me, own, fuller(own.record(), mapping.record(game)), own.record())
    else:  # what it adds is then a change, for the admins to confirm
        offer.delete()
        offer_games(game.log, [game])


def dispute(*, offer: Offer, reason: str) -> None:
    _turn_down(offer, state=Offer.State.DISPUTED, reason=reason)


def ignore(*, offer: Offer) -> None:
    _turn_down(offer, state=Offer.State.IGNORED)
    if offer.target.owner_id is None and not offer.is_change:
        offer.delete()  # it is in the club only if it is sent again


def uphold(*, offer: Offer) -> None:
    _move(offer, [Offer.State.DISPUTED], state=Offer.State.UPHELD)


def _open_offers_of_the_game(offer: Offer) -> QuerySet[Offer]:
    """One game can reach a log from a friend and from a club."""
    return Offer.objects.filter(
        target=offer.target, game__common_key=offer.game.common_key, state__in=Offer.OPEN
    )


def _turn_down(offer: Offer, **changes: str) -> None:
    """It is asked about once, and answered to all who offer it."""
    _move(offer, Offer.OPEN, **changes)
    _open_offers_of_the_game(offer).update(**changes)


def _move(offer: Offer, states: Sequence[str], **changes: str) -> None:
    as_seen = Offer.objects.filter(pk=offer.pk, facts=offer.facts, state__in=states)
    if not as_seen.filter(game__deleted_at=None).update(**changes):
        raise OutdatedOfferError


def _take_up(offer: Offer, by: User) -> tuple[Player, Offer]:
    me = player_in(by, offer.target_id)
    me.log.begin_write(only_adds=True)
    _move(offer, Offer.OPEN, state=Offer.State.ACCEPTED, reason="")
    return me, Offer.objects.select_related("game__log", "target").get(pk=offer.pk)


def _offer(channel: Channel, games: Sequence[Game], *, in_bulk: bool = False) -> None:
    if not games:
        return
    target, mapping, waiting = channel.target, PlayerMapping(channel.source, channel.target), 0
    keys = [game.common_key for game in games]
    copies = {
        g.common_key: g for g in Game.objects.filter(log=target, common_key__in=keys).with_sides()
    }
    purged = set(
        target.purged_games.filter(common_key__in=keys).values_list("common_key", flat=True)
    )
    earlier = dict(Offer.objects.filter(game__in=games, target=target).values_list("game", "facts"))
    new = []
    for game in games:
        copy, current = copies.get(game.common_key), facts(game)
        if game.common_key in purged or (copy and copy.deleted_at):
            _note(game, target, Offer.State.IGNORED)
        elif copy and facts(game, mapping.players(game)) == facts(copy):
            _note(game, target, Offer.State.ACCEPTED)
            _note(copy, channel.source, Offer.State.ACCEPTED)
        elif in_bulk and not copy and game.pk not in earlier:
            new.append(Offer(game=game, target=target, state=Offer.State.WAITING, facts=current))
        elif earlier.get(game.pk) != current:
            if copy:  # the two no longer agree, seen from either side
                agreed = copy.offers.filter(target=channel.source, state=Offer.State.ACCEPTED)
                agreed.update(state=Offer.State.IGNORED)
            offer = _note(game, target, Offer.State.WAITING, is_change=bool(copy))
            waiting += not _accept_unasked(channel, offer, copy, mapping)
    if Offer.objects.bulk_create(new) or waiting:
        tell_of_offers(target)


def _note(game: Game, target: Log, state: str, *, is_change: bool = False) -> Offer:
    values = {"state": state, "facts": facts(game), "is_change": is_change, "reason": ""}
    return Offer.objects.update_or_create(game=game, target=target, defaults=values)[0]


def _accept_unasked(
    channel: Channel, offer: Offer, copy: Game | None, mapping: PlayerMapping
) -> bool:
    user = channel.target.owner or channel.source.owner
    if user is None or leaves_out(copy, offer.game, mapping):
        return False
    if channel.target.owner:
        is_their_own_word = not copy and offer.game.is_the_word_of(user)
        is_trusted = channel.is_trusted or is_their_own_word
    else:  # what a member could do in the club by hand
        is_trusted = not copy or copy.may_be_changed_by(user)
    if is_trusted and not look_alikes(offer, mapping).exists():
        with suppress(services.ImpossibleGameError, OutdatedOfferError):
            accept(offer=offer, by=user)
            return True
    return False


def _change(me: Player, game: Game, preferred: GameRecord, fallback: GameRecord) -> None:
    problems = services.check_game(me=me, record=preferred, from_afar=True)
    record = preferred if all(problem.is_warning for problem in problems) else fallback
    services.change_game(me=me, game=game, record=record, version=game.version, from_afar=True)
