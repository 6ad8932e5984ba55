"""Games that may be one and the same: the same players, on about the same day."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from games.models import Game, GameQuerySet
from players.models import Log
from stratego_stats.friends.models import Twins
from stratego_stats.friends.player_mapping import PlayerMapping

MOST_LOOK_ALIKES = 50
_A_DAY = datetime.timedelta(1)  # a game that ends at midnight is on two days

Day = datetime.date | None


@dataclass
class Outline:
    """As much of a game as it takes to find its look-alikes."""

    key: int
    date: Day
    common_key: UUID
    author: int | None
    players: set[int] = field(default_factory=set)


def outlines(games: GameQuerySet) -> list[Outline]:
    found: dict[int, Outline] = {}
    sides = games.values_list("pk", "date", "common_key", "entered_by", "sides__player")
    for key, date, common_key, author, player in sides:
        found.setdefault(key, Outline(key, date, common_key, author)).players.add(player)
    return list(found.values())


def games_around(log: Log, days: Iterable[Day]) -> GameQuerySet:
    near = {close for day in days for close in _days_around(day)}
    on_those_days = Q(date__in=near - {None})
    if None in near:
        on_those_days |= Q(date=None)
    return Game.objects.counted().filter(on_those_days, log=log)


class Candidates:
    """Games by their day and players."""

    def __init__(self, games: Iterable[Outline]) -> None:
        self._games: dict[tuple[Day, frozenset[int]], list[Outline]] = defaultdict(list)
        for game in sorted(games, key=lambda game: -game.key):
            self._games[game.date, frozenset(game.players)].append(game)

    def like(self, date: Day, players: Iterable[int]) -> Iterator[Outline]:
        """Newest first."""
        players = frozenset(players)
        for day in _days_around(date):
            yield from self._games.get((day, players), [])


def look_alikes(games: Sequence[Game], target: Log, mapping: PlayerMapping) -> dict[int, list[int]]:
    """For games of one log, by key: the keys of those in the target that may be the same.

    A log that holds both of two games has told them apart, unless it is still being asked.
    """
    games = [game for game in games if all(mapping.players(game).values())]
    if not games:
        return {}
    near = games_around(target, [game.date for game in games])
    if not Twins.objects.about([game.pk for game in games]).exists():
        # Mostly the sender holds all of them, and then nothing is left to look at.
        held = Game.objects.filter(common_key=OuterRef("common_key"), log=games[0].log_id)
        near = near.exclude(Exists(held))
    if not (near_games := outlines(near)):
        return {}

    candidates = Candidates(near_games)
    holders = _holders(games, near)
    in_doubt = _logs_in_doubt(games)
    found = {}
    for game in games:
        players = [player.pk for player in mapping.players(game).values() if player]
        judges = holders[game.common_key] - in_doubt[game.common_key]
        alike = (
            other.key
            for other in candidates.like(game.date, players)
            if judges.isdisjoint(holders[other.common_key])
        )
        found[game.pk] = list(islice(alike, MOST_LOOK_ALIKES))
    return found


def _days_around(day: Day) -> list[Day]:
    return [day + _A_DAY, day, day - _A_DAY] if day else [None]


def _holders(games: Sequence[Game], near: GameQuerySet) -> dict[UUID, set[int]]:
    """By common key, the logs that have a copy."""
    holders = defaultdict(set)
    for keys in ([game.common_key for game in games], near.values("common_key")):
        for key, log in Game.objects.filter(common_key__in=keys).values_list("common_key", "log"):
            holders[key].add(log)
    return holders


def _logs_in_doubt(games: Sequence[Game]) -> dict[UUID, set[int]]:
    """By common key, the logs that are being asked whether their copy has a twin."""
    copies = Game.objects.filter(common_key__in=[game.common_key for game in games])
    questions = Twins.objects.open().about(copies.values("pk"))
    logs = defaultdict(set)
    for log, *keys in questions.values_list("one__log", "one__common_key", "other__common_key"):
        for key in keys:
            logs[key].add(log)
    return logs
