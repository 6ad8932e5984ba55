import random
from dataclasses import replace

import pytest

from stratego_stats.dashboards.figures.chance import chance_of_gap
from tests.factories import log_games
from tests.records import record
from tests.support import links_in, text_of


def games(colour, count, wins, lost=None):
    return [record("win" if n < wins else "loss", colour=colour, lost=lost) for n in range(count)]


def test_it_says_what_goes_worse_with_each_colour(ada, owner):
    log_games(owner, games("red", 40, 32, "scout:5") + games("blue", 40, 10, "scout:2"))
    log_games(owner, [record()])
    page = ada.get("/insights/colours/")
    text = text_of(page)
    assert "Worse as Blue, by more than luck explains: win rate, score." in text
    assert "Worse as Red, by more than luck explains: pieces lost, material left." in text
    assert "Win rate worse as Blue The share of games that were won." in text
    assert "A draw is no win. 80% 40 games 25% 40 games" in text
    assert "1 game without colours is left out" in text
    assert "40 games" in text_of(ada.get(links_in(page, "/insights/games/")[0]))


@pytest.mark.parametrize(
    ("count", "red_wins", "blue_wins"), [(40, 23, 17), (40, 26, 15), (3, 3, 0)]
)
def test_a_small_gap_or_a_few_games_prove_nothing(ada, owner, count, red_wins, blue_wins):
    """The second has a chance of 2.5%, which among eight metrics is nothing rare."""
    log_games(owner, games("red", count, red_wins, "") + games("blue", count, blue_wins, ""))
    assert "Neither colour is clearly" in text_of(ada.get("/insights/colours/"))


def test_a_filter_on_one_colour_does_not_hide_the_other(ada, owner):
    log_games(owner, games("red", 12, 12) + games("blue", 12, 0))
    assert "Worse as Blue" in text_of(ada.get("/insights/colours/?colour=blue"))


def test_armies_of_different_sizes_are_not_compared(ada, owner):
    classic = games("red", 60, 30, "scout:8") + games("blue", 30, 15, "scout:8")
    barrage = [replace(game, ruleset="barrage") for game in games("blue", 60, 30, "scout:1")]
    log_games(owner, classic + barrage)
    text = text_of(ada.get("/insights/colours/"))
    assert "this is Classic alone" in text
    assert "Neither colour is clearly" in text


def test_without_colours_it_says_what_is_needed(ada, owner):
    log_games(owner, [record(), record(colour="red")])
    assert "This needs games as Red and as Blue" in text_of(ada.get("/insights/colours/"))


def test_luck_alone_passes_the_test_about_as_often_as_it_says():
    rng = random.Random(0)
    samples = [[rng.gauss(0, 1) for _ in range(40)] for _ in range(1200)]
    alarms = sum(
        chance_of_gap(*pair) < 0.05 for pair in zip(samples[::2], samples[1::2], strict=True)
    )
    assert 18 <= alarms <= 48  # of 600
