import datetime
import re

import pytest

from tests.factories import GameFactory, log_games
from tests.records import record, strikes
from tests.support import links_in, text_of

DAY = datetime.date(2024, 3, 9)


def listed(response):
    return [link for link in links_in(response, "/games/") if re.fullmatch(r"/games/.{36}/", link)]


def test_a_games_page_shows_what_each_side_still_had(ada, owner):
    game = GameFactory(owner=owner, ruleset="barrage", ending="flag", captured="scout:1")
    page = ada.get(game.get_absolute_url())
    for words in ("You captured Ben’s flag", "6 still standing, 2 fallen", "were not recorded"):
        assert words in text_of(page)
    assert "Scout : 1 of 2 fallen" in text_of(page)
    assert page.text.count('class="piece fallen"') == 2


def test_users_text_stays_text(ada, owner):
    markup = "<img src=x>"
    game = GameFactory(owner=owner, opponent=markup, place=markup, notes=markup)
    url = game.get_absolute_url()
    for path in ("/", "/games/", "/games/new/", url, f"{url}edit/", f"/games/?opponent={markup}"):
        page = ada.get(path).text
        assert markup not in page
        assert "&lt;img src=x&gt;" in page


def test_a_deleted_game_is_gone_until_undone(ada, owner):
    url = GameFactory(owner=owner).get_absolute_url()
    after = ada.post(f"{url}delete/", follow=True)
    assert (listed(after), ada.get(url).status_code) == ([], 404)
    assert f'action="{url}restore/"' in after.text
    ada.post(f"{url}restore/")
    assert listed(ada.get("/games/")) == [url]


def test_walking_the_pages_yields_each_game_once_newest_first(ada, owner):
    dates = [DAY] * 60 + [None, DAY - datetime.timedelta(1)] * 10
    games = log_games(owner, [record(date=date) for date in dates])
    games.sort(key=lambda game: (game.date or datetime.date.min, game.pk), reverse=True)
    walked = [link for page in range(1, 5) for link in listed(ada.get(f"/games/?page={page}"))]
    assert walked == [game.get_absolute_url() for game in games]
    for page in ("0", "999", "x", "9" * 40):
        assert listed(ada.get(f"/games/?page={page}"))


@pytest.fixture
def mixed_log(owner):
    return log_games(
        owner,
        [
            record("win", "flag", colour="red", date=DAY, place="Attic É"),
            record("loss", "time", opponent="Дарья", colour="blue", ruleset="duel"),
            record("draw", opponent="美玲", date=DAY + datetime.timedelta(1), notes="100% luck"),
            record("win", player="Ben", me=False, opponent="Дарья", colour="blue"),
        ],
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", {0, 1, 2, 3}),
        ("player=ada", {0, 1, 2}),
        ("result=win", {0}),
        ("result=win&player=Ben", {3}),
        ("opponent=дарья", {1}),
        ("opponent=Ada", set()),
        ("colour=blue", {1}),
        ("ruleset=duel", {1}),
        ("ending=flag", {0}),
        ("since=2024-03-10", {2}),
        ("until=2024-03-09", {0}),
        ("q=attic é", {0}),
        ("q=%25", {2}),
        ("q=ДАР", {1, 3}),
        ("q=美玲", {2}),
    ],
)
def test_filters(ada, mixed_log, query, expected):
    found = set(listed(ada.get(f"/games/?{query}")))
    assert found == {mixed_log[index].get_absolute_url() for index in expected}


@pytest.mark.parametrize(
    "query",
    [
        "ruleset=chess",
        "since=soon",
        "opponent=Nobody",
        "period=%00",
        "since=2024-02-02&until=2023-01-01",
    ],
)
def test_a_bad_filter_gets_a_message(ada, mixed_log, query):
    page = ada.get(f"/games/?{query}")
    assert "Part of the filter cannot be read" in text_of(page)
    assert listed(page)


def test_the_list_takes_as_many_queries_for_many_games_as_for_one(
    ada, owner, django_assert_max_num_queries
):
    log_games(owner, [record(opponent=f"p{n}") for n in range(60)])
    with django_assert_max_num_queries(11):
        assert len(listed(ada.get("/games/"))) == 25


def test_a_tracked_game_has_a_timeline_and_feeds_the_insights(ada, owner):
    fight = strikes(
        "1 general+colonel, 1 general+major, 1 marshal+major, 0 spy+marshal, 0 spy+flag"
    )
    game = GameFactory(owner=owner, ending="flag", strikes=fight)
    log_games(owner, [record(strikes=strikes("1 scout=scout, 1 scout-miner")).swapped(), record()])
    page = text_of(ada.get(game.get_absolute_url()))
    assert re.search(r"3 Ben’s marshal took the major \d+% 4 Ada’s spy took the marshal", page)
    for metric, row in (
        ("first_capture", "2,50.0"),
        ("spy_strikes", "2,1"),
        ("spy_losses", "2,0"),
    ):
        line = ada.get(f"/insights/table.csv?metric={metric}").text.splitlines()[1]
        assert line.split(",")[:3] == f"Ben,{row}".split(",")
