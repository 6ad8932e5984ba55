import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from django.http import QueryDict
from django.utils import timezone

from games.forms.filters import GameFilter
from players.faces import FACE_FIELDS, Face, Faces
from stratego_stats.dashboards.figures.forecast import goes_against
from stratego_stats.dashboards.figures.forecast_models import ClubModel, OwnModel
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.milestones.rules import Trophy
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.figures.ruleset_ratings import (
    FrozenRatings,
    LiveRatings,
    RulesetRating,
    RulesetRatings,
)
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.links import Links, OwnLinks
from stratego_stats.dashboards.reading import read_history
from stratego_stats.dashboards.trophies import Trophies


class Need(NamedTuple):
    filters: Sequence[str]  # those that need a dimension's value
    lacking: Mapping[str, object]  # the lookup of the games without it


NEEDED_BY = {
    "month": Need(("period", "since", "until", "year"), {"date": None}),
    "colour": Need(("colour",), {"sides__colour": ""}),
    "ending": Need(("ending",), {"ending": "unknown"}),
}


@dataclass(frozen=True)
class Selection:
    """One player's games under a filter, and all else that their figures need."""

    player: int
    names: Mapping[int, str]
    plays: Sequence[Play]
    today: datetime.date
    rating: Rating | None = None
    opponent: int | None = None  # where the filter names one
    opponent_rating: Rating | None = None
    forecast: float | None = None
    # The games that the filter left out for want of a value, by the dimension that they lack.
    unknown: Mapping[str, int] = field(default_factory=dict)
    reader: int | None = None  # the player who is called "you"
    links: Links = Links()  # noqa: RUF009 (it has no state)
    archived: frozenset[int] = frozenset()  # players whom no highlight names
    faces: Faces = field(default_factory=Faces)
    career: Sequence[Play] = ()  # all the player's games, whatever the filter; for milestones
    trophies: Callable[[], Sequence[Trophy]] = tuple  # likewise, and read only when asked for
    by_ruleset: RulesetRatings = field(default_factory=FrozenRatings)
    leaves_out_handicaps: bool = False  # from the games and from the ratings

    @property
    def name(self) -> str:
        return self.names[self.player]

    @cached_property
    def ruleset_ratings(self) -> list[RulesetRating]:
        """Only of the rulesets among these games, so that a link tells of no others."""
        return self.by_ruleset.of(self.player, self._rulesets)

    @cached_property
    def opponent_ruleset_ratings(self) -> list[RulesetRating]:
        return self.by_ruleset.of(self.opponent, self._rulesets) if self.opponent else []

    @cached_property
    def _rulesets(self) -> set[str]:
        return {play.ruleset for play in self.plays}

    def face(self, player: int) -> Face:
        return self.faces.by_key.get(player) or Face.of_name(self.names[player])


def select(
    chosen: GameFilter, history: History | None = None, trophies: Trophies | None = None
) -> Selection:
    """A caller that has read the history or the trophies passes them on, to spare queries."""
    log = chosen.me.log
    player = chosen.subject.pk
    whole = history or read_history(log)
    history = rated_under(chosen, whole)
    plays = history.plays_of(player)
    wanted = filtered_games(chosen)
    if wanted is not None:
        plays = [play for play in plays if play.game in wanted]
    opponent = chosen.active["opponent"].pk if "opponent" in chosen.active else None
    players = list(log.players.values_list(*FACE_FIELDS, "is_archived", named=True))
    return Selection(
        player=player,
        names={row.pk: row.name for row in players},
        plays=plays,
        today=timezone.localdate(),
        rating=history.ratings.rating(player),
        opponent=opponent,
        opponent_rating=history.ratings.rating(opponent),
        forecast=_forecast(chosen, history, opponent, plays) if opponent else None,
        unknown=_unknown(chosen),
        reader=chosen.me.pk,
        links=OwnLinks(chosen),
        archived=frozenset(row.pk for row in players if row.is_archived and row.pk != opponent),
        faces=Faces(players),
        career=whole.plays_of(player),
        trophies=partial((trophies or Trophies(chosen.me)).of, chosen.subject),
        by_ruleset=LiveRatings(history),
        leaves_out_handicaps=chosen.leaves_out_handicaps,
    )


def rated_under(chosen: GameFilter, history: History) -> History:
    """The games that the ratings follow from. Of all the filters, only `handicap` changes them."""
    return history.without_handicaps() if chosen.leaves_out_handicaps else history


def filtered_games(chosen: GameFilter) -> set[int] | None:
    """The keys of the games that pass the filter, or None if it only says whose games to show.

    The database decides what a filter means, so that a count and its list cannot differ.
    """
    if chosen.active.keys() <= {"player"}:
        return None
    return set(chosen.games().values_list("pk", flat=True))


def _forecast(
    chosen: GameFilter, history: History, opponent: int, plays: Sequence[Play]
) -> float | None:
    """It rests on all board games, so it is left out where the games shown tell another story."""
    log = chosen.me.log
    player = chosen.subject.pk
    rating = history.ratings.rating(player)
    opponent_rating = history.ratings.rating(opponent)
    if not rating or not opponent_rating or player == opponent:
        return None
    model = ClubModel if log.is_club and not log.is_family else OwnModel
    forecast = history.forecast(model, player, opponent)
    shown = tally(plays)
    if goes_against(forecast, rating, opponent_rating, shown.wins, shown.losses):
        return None
    return forecast


def _unknown(chosen: GameFilter) -> dict[str, int]:
    counts = {}
    for dimension, (filters, lacking) in NEEDED_BY.items():
        if any(chosen.active.get(name) not in (None, "unknown") for name in filters):
            query = chosen.query(player=chosen.subject, **dict.fromkeys(filters))
            games = GameFilter(QueryDict(query), me=chosen.me).games()
            counts[dimension] = games.filter(sides__player=chosen.subject, **lacking).count()
    return {dimension: count for dimension, count in counts.items() if count}
