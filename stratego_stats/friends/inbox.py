"""An offer as its reader sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.models import Game
from games.rules import GameRecord
from games.wording.differences import Difference, differences
from players.access import own_player
from players.models import Log, Player
from stratego_stats.friends.models import Offer
from stratego_stats.friends.offers import copy_of, leaves_out, look_alikes
from stratego_stats.friends.player_mapping import PlayerMapping

_MOST_LOOK_ALIKES = 5


@dataclass(frozen=True)
class Item:
    offer: Offer
    sender: str
    record: GameRecord
    changes: list[Difference]
    look_alikes: list[tuple[Game, GameRecord, bool]]  # and whether the result is the same
    is_left_out: bool


def name_of(log: Log, seen_from: Log) -> str:
    """A club's name, or the name by which a log knows the other's owner."""
    if log.owner is None:
        return log.name
    known = Player.objects.filter(log=seen_from, user=log.owner).first()
    return (known or own_player(log.owner)).name


def once_each(offers: Iterable[Offer]) -> list[Offer]:
    """A game that comes from a friend and from a club is asked about once."""
    return list({(offer.target_id, offer.game.common_key): offer for offer in offers}.values())


def item(offer: Offer) -> Item:
    mapping = PlayerMapping(offer.game.log, offer.target)
    record, copy = mapping.record(offer.game), copy_of(offer)
    me = _owners_player(offer.target)
    own = replace(copy.record(me), place="", notes="") if copy else record
    if is_left_out := leaves_out(copy, offer.game, mapping):
        record = own  # who did play is none of their business
    alike = []
    for game in look_alikes(offer, mapping).with_sides()[:_MOST_LOOK_ALIKES]:
        logged = game.record(me)
        alike.append((game, logged, _results(logged) == _results(record)))
    alike.sort(key=lambda found: not found[2])
    sender = name_of(offer.game.log, offer.target)
    return Item(offer, sender, record, differences(own, record), alike, is_left_out)


def as_seen_by_owner(game: Game) -> GameRecord:
    return game.record(_owners_player(game.log))


def _owners_player(log: Log) -> Player | None:
    return log.players.filter(user=log.owner_id).first() if log.owner_id else None


def _results(record: GameRecord) -> dict[str, str]:
    return {side.name: side.result for side in record.sides}
