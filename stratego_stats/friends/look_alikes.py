"""Games that may be one and the same: the same players, on about the same day."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from games.models import Game, GameQuerySet
from players.models import Log
from stratego_stats.friends.models import Twins
from stratego_stats.friends.pairing import Day, Outline, days_around
from stratego_stats.friends.player_mapping import PlayerMapping

MOST_LOOK_ALIKES = 50


def outlines(games: GameQuerySet) -> list[Outline]:
    found: dict[int, Outline] = {}
    columns = ("pk", "date", "common_key", "entered_by", "ruleset", "ending", "moves", "minutes")
    for row in games.values(*columns, "edition", "sides__player", "sides__result"):
        if row["pk"] not in found:
            found[row["pk"]] = Outline(
                key=row["pk"],
                date=row["date"],
                common_key=row["common_key"],
                author=row["entered_by"],
                ruleset=row["ruleset"],
                details=(row["ending"], row["moves"], row["minutes"]),
                edition=row["edition"],
            )
        found[row["pk"]].results[row["sides__player"]] = row["sides__result"]
    return list(found.values())


def around(days: Iterable[Day]) -> Q:
    """Selects the games on or next to those days."""
    near = {close for day in days for close in days_around(day)}
    on_those_days = Q(date__in=near - {None})
    if None in near:
        on_those_days |= Q(date=None)
    return on_those_days


def games_around(log: Log, days: Iterable[Day]) -> GameQuerySet:
    return Game.objects.counted().filter(around(days), log=log)


class Candidates:
    """Games by their day and players."""

    def __init__(self, games: Iterable[Outline]) -> None:
        self._games: dict[tuple[Day, frozenset[int]], list[Outline]] = defaultdict(list)
        for game in sorted(games, key=lambda game: -game.key):
            self._games[game.date, frozenset(game.results)].append(game)

    def like(self, date: Day, players: Iterable[int]) -> Iterator[Outline]:
        """Newest first."""
        players = frozenset(players)
        for day in days_around(date):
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
