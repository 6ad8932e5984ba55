"""A club's seasons and their standings, which count games of two."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.wording import Words
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.tables import listed_names
from stratego_stats.dashboards.figures.history import tallies_by_player
from stratego_stats.dashboards.figures.rows import GameRow
from stratego_stats.dashboards.figures.standings import Standing, ranked
from stratego_stats.dashboards.figures.tally import NO_GAMES, Tally
from stratego_stats.dashboards.reading import read_history


@dataclass(frozen=True)
class Season:
    club: Club
    year: int  # in which it began

    @classmethod
    def around(cls, club: Club, day: datetime.date) -> Self:
        return cls(club, day.year if day.month >= club.season_month else day.year - 1)

    @property
    def name(self) -> str:
        return str(self.year) if self.club.season_month == 1 else f"{self.year}–{self.year + 1}"

    @property
    def first_day(self) -> datetime.date:
        return datetime.date(self.year, self.club.season_month, 1)

    @property
    def last_day(self) -> datetime.date:
        return self.first_day.replace(year=self.year + 1) - datetime.timedelta(1)

    def points_for(self, record: Tally) -> int:
        return (
            record.wins * self.club.points_win
            + record.draws * self.club.points_draw
            + record.losses * self.club.points_loss
        )


class TieBreaks(NamedTuple):
    """In the order in which they decide. More is better."""

    balance_between: int  # wins less losses against those with the same points
    wins: int
    fewer_games: int


_REASONS = (
    _("Ahead on the games between them"),
    _("Ahead on more wins"),
    _("Ahead on fewer games"),
)


class SeasonRow(NamedTuple):
    place: int
    player: int
    name: str
    points: int
    tally: Tally
    why_ahead: Words = ""  # of the next player, if their points are the same


def played_seasons(club: Club) -> list[Season]:
    """The latest first."""
    months = Game.objects.counted().filter(log=club.log).dates("date", "month", order="DESC")
    return list(dict.fromkeys(Season.around(club, month) for month in months))


def seasons_of(club: Club) -> list[Season]:
    """Those with games, or else the present one."""
    return played_seasons(club) or [Season.around(club, timezone.localdate())]


def named_season(seasons: Sequence[Season], year: str | None) -> Season | None:
    return next((season for season in seasons if str(season.year) == year), None)


def standings(season: Season) -> list[SeasonRow]:
    log = season.club.log
    games = list(read_history(log).games_of_two_between(season.first_day, season.last_day))
    by_points = ranked(tallies_by_player(games), listed_names(log), season.points_for)
    points = {row.player: row.points for row in by_points}
    between = tallies_by_player(game for game in games if _is_between_equals(game, points))
    table: list[SeasonRow] = []
    for _points, level in groupby(by_points, key=lambda row: row.points):
        table += _break_ties(list(level), between)
    return table


def archived_in(season: Season) -> int:
    """How many who played in that season the standings leave out."""
    days = (season.first_day, season.last_day)
    games = Game.objects.counted().filter(date__range=days, win_condition="")
    played = Exists(games.filter(sides__player=OuterRef("pk")))
    return season.club.log.players.filter(played, is_archived=True).count()


def _is_between_equals(game: GameRow, points: dict[int, int]) -> bool:
    first, second = game.sides
    return first.player in points and points[first.player] == points.get(second.player)


def _break_ties(level: list[Standing], between: dict[int, Tally]) -> Iterator[SeasonRow]:
    """Those whom no rule separates share a place."""

    def tie_breaks(row: Standing) -> TieBreaks:
        record = between.get(row.player, NO_GAMES)
        return TieBreaks(record.wins - record.losses, row.tally.wins, -row.tally.games)

    ordered = sorted(level, key=tie_breaks, reverse=True)
    figures = [tie_breaks(row) for row in ordered]
    for row, own in zip(ordered, figures, strict=True):
        place = level[0].place + figures.index(own)
        behind = next((other for other in figures if other < own), own)
        deciding = (why for why, a, b in zip(_REASONS, own, behind, strict=True) if a != b)
        yield SeasonRow(place, row.player, row.name, row.points, row.tally, next(deciding, ""))
