"""A club's ladder, standings and records.

They count games of two. An archived player is in none, though games against them count.
"""

import datetime
from collections import Counter
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from games.models import Game
from players.models import Log
from stratego_stats.clubs.ladder_filter import LadderFilter
from stratego_stats.clubs.models import Club
from stratego_stats.dashboards.figures.history import tallies_by_player
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.figures.rows import RATED_RULESETS
from stratego_stats.dashboards.figures.standings import Standing, ranked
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
    names = _listed_names(log)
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


def season_of(club: Club, day: datetime.date) -> int:
    """The year in which it began."""
    return day.year if day.month >= club.season_month else day.year - 1


def season_days(club: Club, season: int) -> tuple[datetime.date, datetime.date]:
    first = datetime.date(season, club.season_month, 1)
    return first, first.replace(year=season + 1) - datetime.timedelta(1)


def standings(club: Club, season: int) -> list[Standing]:
    def points_for(record: Tally) -> int:
        return (
            record.wins * club.points_win
            + record.draws * club.points_draw
            + record.losses * club.points_loss
        )

    first, last = season_days(club, season)
    records = tallies_by_player(read_history(club.log).games_of_two_between(first, last))
    return ranked(records, _listed_names(club.log), points_for)


def archived_in(club: Club, season: int) -> int:
    """How many who played in that season the standings leave out."""
    games = Game.objects.counted().filter(date__range=season_days(club, season), win_condition="")
    played = Exists(games.filter(sides__player=OuterRef("pk")))
    return club.log.players.filter(played, is_archived=True).count()


def longest_streak(log: Log) -> WinningStreak | None:
    """Of two wins or more. Whoever reached that length first holds it."""
    running: Counter[int] = Counter()
    listed = _listed_names(log)
    best = None
    for row in read_history(log).games_of_two():
        for side in row.sides:
            wins = running[side.player] + 1 if side.result == "win" else 0
            running[side.player] = wins
            if side.player in listed and wins > (best.wins if best else 1):
                best = WinningStreak(side.player, wins)
    return best


def _listed_names(log: Log) -> dict[int, str]:
    return dict(log.players.filter(is_archived=False).values_list("pk", "name"))
