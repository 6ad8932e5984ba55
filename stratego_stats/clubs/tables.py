"""A club's ladder and records.

They count games of two. An archived player is in neither, though games against them count.
"""

from collections import Counter
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from players.models import Log
from stratego_stats.clubs.ladder_filter import LadderFilter
from stratego_stats.dashboards.figures.history import tallies_by_player
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.figures.rows import RATED_RULESETS
from stratego_stats.dashboards.figures.tally import Tally
from stratego_stats.dashboards.reading import read_history


class Rung(NamedTuple):
    place: int
    player: int
    name: str
    rating: Rating
    tally: Tally


class WinningStreak(NamedTuple):
    player: int
    wins: int


def ladder(log: Log, chosen: LadderFilter | None = None) -> list[Rung]:
    """By rating, with the provisional ones below: one lucky game should not top a club."""
    history = chosen.rated(read_history(log)) if chosen else read_history(log)
    names = listed_names(log)
    records = tallies_by_player(history.games_of_two())
    ratings = {pk: rating for pk in names if (rating := history.ratings.rating(pk))}
    order = sorted(
        ratings,
        key=lambda pk: (ratings[pk].is_provisional, -ratings[pk].points, names[pk].casefold()),
    )
    return [Rung(n, pk, names[pk], ratings[pk], records[pk]) for n, pk in enumerate(order, 1)]


def ladder_size(chosen: LadderFilter) -> int:
    """How many players the ladder has, without rating them."""
    rated = chosen.games().filter(sides__player=OuterRef("pk"), ruleset__in=RATED_RULESETS)
    return chosen.me.log.players.filter(Exists(rated), is_archived=False).count()


def longest_streak(log: Log) -> WinningStreak | None:
    """Of two wins or more. Whoever reached that length first holds it."""
    running: Counter[int] = Counter()
    listed = listed_names(log)
    best = None
    for row in read_history(log).games_of_two():
        for side in row.sides:
            wins = running[side.player] + 1 if side.result == "win" else 0
            running[side.player] = wins
            if side.player in listed and wins > (best.wins if best else 1):
                best = WinningStreak(side.player, wins)
    return best


def listed_names(log: Log) -> dict[int, str]:
    return dict(log.players.filter(is_archived=False).values_list("pk", "name"))
