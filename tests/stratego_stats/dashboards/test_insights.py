import datetime
import re
from dataclasses import replace
from math import comb

import pytest
from django.conf import settings

from games.demo import demo_games
from games.forms.filters import GameFilter
from players.access import own_player
from stratego_stats.dashboards.figures.chance import chance_of_difference, interval
from stratego_stats.dashboards.insights.answer import answer
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.insights.metrics import METRICS
from stratego_stats.dashboards.insights.questions import question_of
from stratego_stats.dashboards.insights.verdict import verdict
from stratego_stats.dashboards.numbers import percent
from stratego_stats.dashboards.selection import select
from tests.factories import log_games
from tests.records import record
from tests.support import links_in, text_of


@pytest.fixture
def season(owner):
    games = demo_games(120, me="Ada", today=datetime.date(2025, 1, 1))
    log_games(owner, (replace(game, event="Open", round=n % 5 + 1) for n, game in enumerate(games)))
    log_games(owner, [record()])
    return select(GameFilter({}, me=own_player(owner)))


def test_any_metric_by_any_dimension_accounts_for_every_game(season):
    for metric in METRICS.values():
        for dimension in (each for each in DIMENSIONS.values() if not each.needs_setups):
            found = answer(season, metric, dimension)
            left_out = sum(int(note.text.split()[0]) for note in found.left_out)
            assert sum(group.games for group in found.groups) + left_out == len(season.plays)
            assert len(found.chart.series) == len(found.columns)
            stated = verdict(season, question_of(metric, dimension), found)
            assert re.search(r"\b\d+ games?\b", stated.sentence)


def test_the_ending_mix_and_the_rating_changes_add_up(season):
    for group in answer(season, METRICS["endings"], DIMENSIONS["result"]).groups:
        assert sum(cell.value for cell in group.cells) == pytest.approx(100, abs=0.05)
    changes = answer(season, METRICS["rating_change"], DIMENSIONS["weekday"]).groups
    undated = season.plays[0].rating_change
    assert sum(group.cells[0].value for group in changes) + undated == season.rating.points - 1500


def test_each_question_has_an_answer(ada, season):
    questions = links_in(ada.get("/insights/"), "?metric=")
    assert len(questions) == 17
    for link in questions:
        assert 'data-chart="insight"' in ada.get("/insights/" + link).text


def test_the_download_keeps_names_as_text_and_numbers_as_numbers(ada, owner):
    log_games(owner, [record("loss", opponent="=1+1")])
    lines = ada.get("/insights/table.csv?metric=rating_change&by=opponent").text.splitlines()
    assert lines[1].startswith("'=1+1,1,-")
    assert ada.get("/insights/table.csv?metric=luck").status_code == 400


@pytest.mark.parametrize("query", ["metric=luck", "by=moon", "first=-1", "last=x", "result=maybe"])
def test_a_bad_choice_gets_a_message(ada, owner, query):
    assert "cannot be read" in text_of(ada.get(f"/insights/games/?{query}"))


def test_the_exact_test_agrees_with_counting():
    tail = sum(comb(10, k) * comb(12, 11 - k) for k in (8, 9, 10)) / comb(22, 11)
    assert chance_of_difference(8, 10, 3, 12) == pytest.approx(2 * tail)
    assert chance_of_difference(3, 12, 8, 10) == pytest.approx(2 * tail)
    assert chance_of_difference(5, 10, 5, 10) == 1


def test_intervals_and_rounding():
    assert interval(0.7, 10) == pytest.approx((0.3968, 0.8922), abs=1e-4)
    assert interval(1, 1) == pytest.approx((0.2065, 1), abs=1e-4)
    assert [percent(rate) for rate in (0, 0.001, 0.125, 0.999, 1)] == [
        "0%",
        "1%",
        "13%",
        "99%",
        "100%",
    ]


def test_the_manual_defines_each_metric_and_dimension():
    manual = (settings.BASE_DIR / "docs/methods.md").read_text()
    assert [key for key in (*METRICS, *DIMENSIONS) if f"`{key}`" not in manual] == []


@pytest.mark.parametrize(
    ("metric", "values"),
    [("games", [1, 0, 1]), ("win_rate", [100, None, 100]), ("endings", [100, None, 100])],
)
def test_a_chart_by_month_keeps_the_months_without_games(ada, owner, metric, values):
    log_games(owner, [record(ending="flag", date=datetime.date(2024, m, 9)) for m in (1, 3)])
    found = ada.get(f"/insights/?metric={metric}&by=month").context["answer"]
    assert found.chart.labels == ["Jan 2024 (1)", "Feb 2024 (0)", "Mar 2024 (1)"]
    assert found.chart.series[0].values == values
    assert [group.name for group in found.groups] == ["Jan 2024", "Mar 2024"]


def test_a_place_is_one_place_in_any_case_under_its_usual_spelling(ada, owner):
    places = ["home", "Home", "CAFÉ", "Home", "café"]
    games = log_games(owner, [record(place=place) for place in places])
    groups = ada.get("/insights/?metric=games&by=place").context["answer"].groups
    assert [(group.name, group.games) for group in groups] == [("Home", 3), ("CAFÉ", 2)]
    newest_first = [games[index].get_absolute_url() for index in (3, 1, 0)]
    for url in (groups[0].url, "/insights/games/?by=place&group=home"):
        assert [link for link, _record in ada.get(url).context["rows"]] == newest_first
