"""The forecast of a pair's next game: a model's lead, kept in line with the page around it."""

import datetime
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from stratego_stats.dashboards.figures.forecast_models import ClubModel, OwnModel, log_odds
from stratego_stats.dashboards.figures.rating_run import SCORES
from stratego_stats.dashboards.figures.ratings import POINTS, SHOWN, Rating, Ratings
from stratego_stats.dashboards.figures.rows import RATED_RULESETS, GameRow

Model = OwnModel | ClubModel
Game = tuple[datetime.date | None, Hashable, Hashable, float]  # with the first player's score

LEAST_LEAD = log_odds(0.51)  # of a clear favourite: it still shows as a whole percentage
MOST_BEYOND_RATINGS = log_odds(0.9)  # the most that one of two with equal ratings is given


def forecast_each(games: Iterable[Game], model: Model) -> Iterator[float]:
    """The first player's expected score in each game, from the games before it alone."""
    ratings = Ratings(SHOWN)
    wins: Counter[tuple[Hashable, Hashable]] = Counter()
    for day, first, second, score in games:
        yield _forecast(model, ratings, first, second, wins[first, second], wins[second, first])
        model.play(first, second, score, day)
        ratings.play(first, second, score, day)
        wins[first, second] += score == 1
        wins[second, first] += score == 0


def forecast_next(
    rows: Iterable[GameRow], ratings: Ratings, model: Model, player: int, opponent: int
) -> float:
    """The player's expected score after a log's games, which gave those ratings."""
    pair = (player, opponent)
    wins: Counter[int] = Counter()
    for row in rows:
        if row.ruleset not in RATED_RULESETS:
            continue
        first, second = row.sides
        model.play(first.player, second.player, SCORES[first.result], row.date)
        if first.player in pair and second.player in pair and first.result != "draw":
            wins[first.player if first.result == "win" else second.player] += 1
    return _forecast(model, ratings, player, opponent, wins[player], wins[opponent])


def goes_against(forecast: float, rating: Rating, other: Rating, wins: int, losses: int) -> bool:
    """Whether those ratings and that record have one favourite, and the forecast does not."""
    side = _agreed_side(rating.points - other.points, wins, losses)
    return side != 0 and side * (forecast - 0.5) <= 0.005


def _forecast(
    model: Model, ratings: Ratings, first: Hashable, second: Hashable, wins: int, losses: int
) -> float:
    lead = model.lead(first, second, log_odds(ratings.forecast(first, second, None)))
    rating = ratings.rating(first)
    other = ratings.rating(second)
    if rating and other:
        lead = _in_line(lead, rating, other, wins, losses)
    return 1 / (1 + math.exp(-lead))


def _in_line(lead: float, rating: Rating, other: Rating, wins: int, losses: int) -> float:
    """The nearest lead that someone who sees the two ratings and the record can believe."""
    points_ahead = rating.points - other.points
    highest = max(points_ahead, 0) / POINTS + MOST_BEYOND_RATINGS
    lowest = min(points_ahead, 0) / POINTS - MOST_BEYOND_RATINGS
    side = _agreed_side(points_ahead, wins, losses)
    if side > 0 or _is_unbeaten_newcomer(rating, wins, losses):
        lowest = LEAST_LEAD
    elif side < 0 or _is_unbeaten_newcomer(other, losses, wins):
        highest = -LEAST_LEAD
    return min(max(lead, lowest), highest)


def _is_unbeaten_newcomer(rating: Rating, wins: int, losses: int) -> bool:
    """Their rating has not had the time to catch up with what they have shown."""
    return rating.is_provisional and wins >= 2 and not losses


def _agreed_side(points_ahead: int, wins: int, losses: int) -> int:
    """1 if rating and record both favour the first player, -1 if the second, else 0."""
    if points_ahead > 0 and wins > losses:
        return 1
    if points_ahead < 0 and wins < losses:
        return -1
    return 0
