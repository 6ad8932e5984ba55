import datetime
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stratego_stats.dashboards.figures.ratings import FORECAST, SHOWN, Ratings

DAY = datetime.date(2024, 1, 1)


@given(
    st.lists(st.tuples(st.permutations("abcd"), st.sampled_from([0, 0.5, 1]), st.integers(0, 900)))
)
def test_a_win_never_lowers_the_rating_and_nothing_else_moves_it(games):
    ratings = Ratings(SHOWN)
    day = DAY
    shown = dict.fromkeys("abcd", 1500)
    for (first, second, *_), score, days in games:
        day += datetime.timedelta(days)
        ratings.play(first, second, score, day)
        for player, before in shown.items():
            shown[player] = rating.points if (rating := ratings.rating(player)) else 1500
            own_score = {first: score, second: 1 - score}.get(player)
            assert own_score not in (1, None) or shown[player] >= before
            assert own_score not in (0, None) or shown[player] <= before


@pytest.mark.parametrize("seed", range(10))
def test_two_who_split_their_games_rate_alike_however_experienced(seed):
    rng = random.Random(seed)
    ratings = Ratings(SHOWN)
    for score in [0, 1] * 100:
        ratings.play("veteran", "old rival", score, DAY)
    for score in rng.sample([0, 1] * 20, 40):
        ratings.play("veteran", "newcomer", score, DAY)
    veteran = ratings.rating("veteran")
    newcomer = ratings.rating("newcomer")
    assert abs(veteran.points - newcomer.points) < 30


def test_a_rating_is_provisional_at_first():
    ratings = Ratings(SHOWN)
    ratings.play("a", "b", 1, DAY)
    assert ratings.rating("a").is_provisional
    for score in [0, 1] * 7:
        ratings.play("a", "b", score, DAY)
    assert not ratings.rating("a").is_provisional


@pytest.mark.parametrize("days_between", [0, 7, 30])
@pytest.mark.parametrize("half", [1, 5, 20])
def test_an_even_split_rates_alike_even_when_one_won_all_the_early_games(half, days_between):
    shown = Ratings(SHOWN)
    forecast = Ratings(FORECAST)
    for number, score in enumerate([1] * half + [0] * half):
        for ratings in (shown, forecast):
            ratings.play("a", "b", score, DAY + datetime.timedelta(number * days_between))
    assert abs(shown.rating("a").points - 1500) < 40
    assert half > 5 or 0.35 < forecast.forecast("a", "b", None) < 0.55
