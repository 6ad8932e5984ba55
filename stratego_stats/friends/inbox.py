"""An offer as its reader sees it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.models import Game
from games.rules import GameRecord
from games.wording.differences import Difference, differences
from players.access import own_player
from players.models import Log, Player, User
from stratego_stats.friends.comparison import Comparison
from stratego_stats.friends.models import Offer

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
    look_alikes: list[LookAlike]
    is_left_out: bool


def items(keys: Sequence[int]) -> list[Item]:
    """For those offers, less any whose game has a change that is still on its way."""
    by_logs = defaultdict(list)
    for offer in Offer.objects.filter(pk__in=keys).select_related("game__log", "target"):
        by_logs[offer.game.log, offer.target].append(offer)
    found = {}
    for (source, target), offers in by_logs.items():
        comparison = Comparison(source, target, [offer.game_id for offer in offers])
        games = {game.pk: game for game in comparison.games}
        sender = name_of(source, target)
        me = _owners_player(target)
        for offer in offers:
            game = games.get(offer.game_id)
            if game and comparison.is_as_offered(game, offer.facts):
                found[offer.pk] = _item(offer, game, comparison, sender, me)
    return [found[key] for key in keys if key in found]


def name_of(log: Log, seen_from: Log) -> str:
    """A club's name, or the name by which a log knows the other's owner."""
    if log.is_club:
        return log.name
    known = Player.objects.filter(log=seen_from, user=log.owner_id).first()
    return (known or own_player(User.objects.get(own_log=log))).name


def as_seen_by_owner(game: Game) -> GameRecord:
    return game.record(_owners_player(game.log))


def _item(offer: Offer, game: Game, comparison: Comparison, sender: str, me: Player | None) -> Item:
    record = comparison.mapping.record(game)
    copy = comparison.copy_of(game)
    own = replace(copy.record(me), place="", notes="") if copy else record
    if is_left_out := comparison.leaves_out(game):
        record = own  # who did play is none of their business
    alike = []
    if keys := comparison.look_alikes(game)[:_LOOK_ALIKES_SHOWN]:
        for other in Game.objects.filter(pk__in=keys).newest_first().with_sides():
            logged = other.record(me)
            alike.append(LookAlike(other, logged, _results(logged) == _results(record)))
    alike.sort(key=lambda found: not found.has_same_result)
    changes = differences(own, record) if copy else []
    return Item(offer, sender, record, changes, alike, is_left_out)


def _owners_player(log: Log) -> Player | None:
    return None if log.is_club else log.players.filter(user=log.owner_id).first()


def _results(record: GameRecord) -> dict[str, str]:
    return {side.name: side.result for side in record.sides}
