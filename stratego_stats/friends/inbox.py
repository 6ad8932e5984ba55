"""An offer as its reader sees it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.models import Game
from games.rules import GameRecord
from games.wording.differences import Difference, differences
from players.access import own_player
from players.models import Log, Player, User
from stratego_stats.friends.combining import results_of, with_own_event
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.histories import match_histories
from stratego_stats.friends.look_alikes import around
from stratego_stats.friends.models import Offer, Parcel

_LOOK_ALIKES_SHOWN = 5


class LookAlike(NamedTuple):
    game: Game
    record: GameRecord
    has_same_result: bool


@dataclass(frozen=True)
class Item:
    offer: Offer
    sender: str
    record: GameRecord
    changes: list[Difference]
    look_alikes: list[LookAlike]  # the likeliest first
    is_left_out: bool
    is_sender_gone: bool

    @property
    def seems_logged(self) -> bool:
        """The reader has a game with the same day, rules and result."""
        return any(
            own.has_same_result
            and (own.record.date, own.record.ruleset) == (self.record.date, self.record.ruleset)
            and own.record.edition == self.record.edition
            for own in self.look_alikes
        )


def items(keys: Sequence[int]) -> list[Item]:
    """For those offers, less any whose game has a change that is still on its way."""
    by_logs = defaultdict(list)
    for offer in Offer.objects.filter(pk__in=keys).select_related("game__log", "target"):
        by_logs[offer.game.log, offer.target].append(offer)
    found: dict[int, Item] = {}
    for (source, target), offers in by_logs.items():
        found |= {item.offer.pk: item for item in _items_between(source, target, offers)}
    return [found[key] for key in keys if key in found]


def name_of(log: Log, seen_from: Log) -> str:
    """A club's name, or the name by which a log knows the other's owner."""
    if log.is_club:
        return log.name
    known = Player.objects.filter(log=seen_from, user=log.owner_id).first()
    return (known or own_player(User.objects.get(own_log=log))).name


def as_seen_by_owner(game: Game) -> GameRecord:
    return game.record(_owners_player(game.log))


def _items_between(source: Log, target: Log, offers: Sequence[Offer]) -> Iterator[Item]:
    comparison = Comparison(source, target, [offer.game_id for offer in offers])
    games = {game.pk: game for game in comparison.games}
    sender = name_of(source, target)
    me = _owners_player(target)
    partners = _partners(comparison)
    is_sender_gone = source.is_club and Parcel.objects.filter(log=source).exists()
    for offer in offers:
        game = games.get(offer.game_id)
        if game is None or not comparison.is_as_offered(game, offer.facts):
            continue
        record = comparison.mapping.record(game)
        copy = comparison.copy_of(game)
        own = replace(copy.record(me), place="", notes="") if copy else record
        record = with_own_event(record, own)
        if is_left_out := comparison.leaves_out(game):
            record = own  # who did play is none of their business
        candidates = comparison.look_alikes(game)
        yield Item(
            offer=offer,
            sender=sender,
            record=record,
            changes=differences(own, record) if copy else [],
            look_alikes=_look_alikes(record, candidates, partners.get(game.pk), me),
            is_left_out=is_left_out,
            is_sender_gone=is_sender_gone,
        )


def _partners(comparison: Comparison) -> dict[int, int]:
    """For the offered games around those days: which of the target's own each most likely is."""
    days = [game.date for game in comparison.games if comparison.look_alikes(game)]
    if not days:
        return {}
    match = match_histories(comparison.source, comparison.target, among=around(days))
    return {offered.key: own.key for offered, own in match.pairs}


def _look_alikes(
    record: GameRecord, keys: Sequence[int], partner: int | None, me: Player | None
) -> list[LookAlike]:
    shown = sorted(keys, key=lambda key: key != partner)[:_LOOK_ALIKES_SHOWN]
    found = []
    for game in Game.objects.filter(pk__in=shown).newest_first().with_sides():
        logged = game.record(me)
        found.append(LookAlike(game, logged, results_of(logged) == results_of(record)))
    return sorted(found, key=lambda one: (one.game.pk != partner, not one.has_same_result))


def _owners_player(log: Log) -> Player | None:
    return None if log.is_club else log.players.filter(user=log.owner_id).first()
