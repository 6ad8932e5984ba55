"""Logs as users would keep them, cut from a table of real tournament games."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.formats.results import BareResult

Log = list[BareResult]
FAMILY_SIZE = 5


class Outcome(NamedTuple):
    game: BareResult
    forecast: float
    is_rematch: bool


def in_years(games: Log, first: int, last: int) -> Log:
    return [game for game in games if game.date and first <= game.date.year <= last]


def own_logs(games: Log) -> dict[str, Log]:
    """Each player's own games, the busiest player first."""
    logs = defaultdict(list)
    for game in games:
        logs[game.first].append(game)
        logs[game.second].append(game)
    return dict(sorted(logs.items(), key=lambda item: len(item[1]), reverse=True))


def busiest(games: Log, count: int) -> list[Log]:
    return list(own_logs(games).values())[:count]


def families(games: Log, count: int) -> list[Log]:
    """For each of the busiest players, the games among them and their most frequent opponents."""
    logs = {}
    for own in busiest(games, count):
        appearances = Counter(name for game in own for name in (game.first, game.second))
        members = frozenset(name for name, _ in appearances.most_common(FAMILY_SIZE))
        logs[members] = [game for game in games if {game.first, game.second} <= members]
    return list(logs.values())


def outcomes(log: Log, forecasts: Iterable[float]) -> list[Outcome]:
    met = set()
    found = []
    for game, forecast in zip(log, forecasts, strict=True):
        pair = frozenset((game.first, game.second))
        found.append(Outcome(game, forecast, is_rematch=pair in met))
        met.add(pair)
    return found


def since(year: int, found: Iterable[Outcome]) -> list[Outcome]:
    return [outcome for outcome in found if outcome.game.date and outcome.game.date.year >= year]


def log_loss(found: Sequence[Outcome]) -> float:
    total = sum(
        game.score * math.log(forecast) + (1 - game.score) * math.log(1 - forecast)
        for game, forecast, _ in found
    )
    return -total / len(found)
