"""The armies that two people had in their last game, which their next one starts with."""

from typing import NamedTuple

from django.db.models import FilteredRelation, Q

from games.models import Game, Side
from games.rules import Army
from games.rules.packing import unpack_army
from players.models import Log

_MOST_PAIRS = 30
_MOST_GAMES = 1000


class PairArmies(NamedTuple):
    ruleset: str
    names: tuple[str, str]
    armies: tuple[Army | None, Army | None]


def last_armies(log: Log) -> list[PairArmies]:
    """For each pair and ruleset in whose last game a side had an army of its own."""
    with_own_army = Side.objects.filter(player__log=log, army__isnull=False)
    players = set(with_own_army.order_by().values_list("player", flat=True).distinct())
    if not players:
        return []
    games = Game.objects.counted().filter(log=log, win_condition="")
    seated = games.annotate(
        first=FilteredRelation("sides", condition=Q(sides__seat=0)),
        second=FilteredRelation("sides", condition=Q(sides__seat=1)),
    ).filter(Q(first__player__in=players) | Q(second__player__in=players))
    rows = seated.newest_first().values_list(
        "ruleset", "first__player__name", "second__player__name", "first__army", "second__army"
    )
    last: dict[object, PairArmies] = {}
    for ruleset, first, second, first_army, second_army in rows[:_MOST_GAMES]:
        pair = PairArmies(ruleset, (first, second), (_army(first_army), _army(second_army)))
        last.setdefault((ruleset, frozenset(pair.names)), pair)
    return [pair for pair in last.values() if any(pair.armies)][:_MOST_PAIRS]


def _army(packed: bytes | None) -> Army | None:
    return unpack_army(packed) if packed else None
