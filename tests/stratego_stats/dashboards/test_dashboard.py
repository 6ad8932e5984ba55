import datetime
import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.demo import demo_games
from tests.commands import run
from tests.factories import GameFactory, log_games
from tests.records import record
from tests.support import figures_text, links_in, text_of

DAY = datetime.date(2024, 3, 9)
RESULTS = {"W": "win", "D": "draw", "L": "loss"}


def played(letters, **details):
    return [record(RESULTS[letter], **details) for letter in letters]


def test_a_real_league(ada, reference_data):
    run("import_games", reference_data / "sheets/bot-league.csv", "--me", "hunter")
    page = figures_text(ada)
    for words in (
        "33 games Wins 21 Draws 6 Losses 6",
        "Flag captured 15 0",
        "No move left 6 0",
        "Captured 871 33 games Lost 630 33 games",
    ):
        assert words in page


def test_a_real_career(ada, reference_data):
    run("import_games", reference_data / "sheets/one-career.csv", "--me", "p0351")
    page = figures_text(ada)
    for words in ("Wins 674 Draws 70 Losses 554", "408 opponents", "Best streak 9 wins"):
        assert words in page
    assert "Most played p0174 4–28 Nemesis p0610 0–30" in page
    assert re.search(r"4 – ?28 p0174", text_of(ada.get("/versus/?opponent=p0174")))
    assert "Page 1 of 17" in text_of(ada.get("/players/"))


def test_a_draw_is_neither_a_loss_nor_a_win(ada, owner):
    log_games(owner, played("WWWWDWWWLL", colour="red"))
    page = figures_text(ada)
    for words in (
        "Wins 7 Draws 1 Losses 2",
        "Win rate 70% 7 of 10 likely 40–89%",
        "Score 75% 7.5 of 10 points",
        "Current streak 2 losses Best streak 4 wins",
        "10 games : 7–2, 1 draw",
        "Ben 7 1 2",
    ):
        assert words in page
    assert "10 games , 1 draw" in text_of(ada.get("/versus/?opponent=Ben"))
    assert "Wins 2 Draws 1 Losses 7" in text_of(ada.get("/?player=Ben"))
    assert "Ben,10,75.0" in ada.get("/insights/table.csv?metric=score&by=opponent").text


def test_what_is_not_recorded_is_left_out_and_said(ada, owner):
    full = record(date=DAY, colour="red", ending="time", lost="scout:4", captured="", moves=50)
    log_games(owner, [record(), record(), full, full, full])
    page = figures_text(ada)
    for what in ("a date", "colours", "recorded pieces", "a recorded ending", "a recorded length"):
        assert f"2 games without {what} are left out" in page
    assert "Captured 0 3 games Lost 12 3 games" in page
    assert "50 moves on average, over 3 games" in page


def test_there_is_no_chart_without_data_for_it(ada, owner):
    GameFactory(owner=owner)
    pages = ada.get("/progress/").text + ada.get("/battles/").text
    assert re.findall(r'data-chart="(\w+)"', pages) == ["results"]


def test_personal_bests_lead_to_their_games(ada, owner):
    games = log_games(
        owner,
        [
            *played("LLL", opponent="Max"),
            record(opponent="Max"),
            record(ending="forfeit", moves=0, lost=""),
            record(moves=30, lost="scout:8"),
            record(moves=31, lost="scout:2"),
            record(moves=99, ruleset="barrage", lost="scout:2"),
        ],
    )
    page = ada.get("/figures/").text
    for label, index in (
        ("Best upset", 3),
        ("Quickest win", 5),
        ("Cleanest win", 6),
        ("Costliest win", 7),
    ):
        url = games[index].get_absolute_url()
        assert re.search(rf'{label}</dt>\s*<dd[^>]*>\s*<a href="{url}"', page)
    assert "Nemesis Max 1–3 Favourite opponent Ben 4–0" in text_of(ada.get("/rivals/"))


@pytest.mark.parametrize(
    "page",
    [
        "/",
        "/leaderboard/?period=12months",
        "/rivals/",
        "/progress/",
        "/battles/?player=Sam",
        "/?player=Sam&ruleset=classic&period=12months",
        "/versus/?player=Sam&opponent=Ada&colour=red",
        "/players/",
        "/insights/?metric=exchange&by=house_rule",
        "/insights/?metric=bombs&by=place&ending=flag",
    ],
)
def test_every_linked_count_is_the_length_of_its_list(ada, owner, page):
    log_games(owner, demo_games(24, me="Ada", today=datetime.date.today()))  # noqa: DTZ011
    log_games(
        owner, [*played("WL", opponent="Sam"), record(player="Sam", me=False, opponent="Kim")]
    )
    links = re.findall(
        r'<a href="(/(?:insights/)?games/\?[^"]+)">\s*(.*?)\s*</a>', ada.get(page).text, re.S
    )
    assert len(links) >= 3
    for url, inside in links:
        count = r"(?:<b>|over |^See |^(?:\w+: )?)(\d+)(?:</b>| games?| card| draws?|$)"
        said = re.search(count, inside)[1]
        assert re.search(r"<h1>\s*(\d+) game", ada.get(html.unescape(url)).text)[1] == said, url


def test_one_days_games_keep_one_order(ada, owner):
    games = log_games(owner, played("W" * 20 + "L" * 15 + "W" * 25, date=DAY))
    page = ada.get("/figures/")
    assert "Current streak 25 wins Best streak 25 wins" in text_of(page)
    streak = ada.get(next(link for link in links_in(page) if "first=36" in link))
    newest = [game.get_absolute_url() for game in games[:34:-1]]
    for listing in (streak, ada.get("/games/")):
        assert [link for link in links_in(listing, "/games/") if len(link) == 44] == newest
    ratings = ada.get("/progress/").context["rating_chart"].series[0].values
    assert ratings[-1] > min(ratings) < ratings[0]


def test_this_month_follows_the_players_clock_past_the_cache(owner, signed_in, clock):
    owner.time_zone = "Pacific/Tongatapu"
    owner.save()
    clock("2025-02-28T10:30")
    ada = signed_in(owner)
    GameFactory(owner=owner, date=datetime.date(2025, 2, 28))
    assert "Wins 1" in text_of(ada.get("/?period=month"))
    clock("2025-02-28T11:30")
    assert "No game fits this filter" in text_of(ada.get("/?period=month"))


def test_the_rating_ignores_the_filter_and_card_games(ada, owner):
    log_games(owner, [*played("WWW", colour="red"), *played("L", colour="blue")])
    rating = ada.get("/figures/").context["selection"].rating
    log_games(owner, played("LLLL", ruleset="dvorak"))
    assert ada.get("/?colour=blue").context["selection"].rating == rating
    assert f"Rating now {rating.points} ±{rating.deviation} provisional" in figures_text(ada)


def test_the_forecast_favours_who_usually_wins_and_reads_the_same_from_both_sides(ada, owner):
    log_games(owner, played("WWLW" * 10))
    mine = ada.get("/versus/?opponent=Ben").context["selection"].forecast
    his = ada.get("/versus/?player=Ben&opponent=Ada").context["selection"].forecast
    assert 0.68 < mine < 0.8
    assert mine + his == pytest.approx(1)


@pytest.mark.parametrize("path", ["/", "/versus/", "/players/", "/insights/", "/insights/games/"])
@pytest.mark.parametrize(
    "query", ["player=Nobody", "opponent=%00x", "period=ever", "since=0000-01-01", "colour=green"]
)
def test_a_bad_filter_gets_a_message(ada, owner, path, query):
    GameFactory(owner=owner)
    assert "cannot be read" in text_of(ada.get(f"{path}?{query}"))


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/leaderboard/", "/figures/", "/rivals/", "/progress/", "/battles/", "/milestones/"),
        *("/versus/?opponent=p0", "/players/", "/insights/", "/games/"),
    ],
)
def test_queries_do_not_grow_with_games_or_opponents(ada, owner, path):
    counts = []
    for opponents in (2, 80):
        log_games(owner, [record(opponent=f"p{n}", moves=9) for n in range(opponents)])
        with CaptureQueriesContext(connection) as queries:
            ada.get(path)
        counts.append(len(queries))
    # Head to head is the fullest page, and its filter also asks which tournaments to offer.
    assert counts[0] == counts[1] <= (13 if path.startswith("/versus/") else 12)


@pytest.mark.parametrize(
    "page",
    ["/?year=2024", "/review/", "/insights/?colour=red", "/versus/?opponent=Ben&ending=flag"],
)
def test_games_that_a_filter_cannot_place_are_counted(ada, owner, page):
    log_games(owner, [*played("WW", date=DAY, colour="red", ending="flag"), *played("LLLLL")])
    url = re.search(r'href="([^"]+)">5 games without', ada.get(page).text)[1]
    assert "<h1>5 games" in ada.get(html.unescape(url)).text


def test_the_lead_and_the_opponents_strength_point_the_right_way(ada, owner):
    log_games(owner, played("LLLW"))
    assert ada.get("/versus/?opponent=Ben").context["lead_chart"].series[0].values == [
        -1,
        -2,
        -3,
        -2,
    ]
    rows = ada.get("/insights/table.csv?metric=opponent_rating&by=strength").text.splitlines()[1:]
    assert [row.rpartition(",")[0] for row in rows] == [
        "Much stronger,2",
        "Stronger,1",
        "About equal,1",
    ]
    assert float(rows[0].rpartition(",")[2]) > 1600


def test_someone_who_only_keeps_the_score_is_led_to_the_players(ada, owner):
    (game,) = log_games(owner, [record("loss", player="Daan", opponent="Fleur", me=False)])
    for path in ("/figures/", "/insights/"):
        links = links_in(ada.get(path), f"{path}?player=")
        assert links == [f"{path}?player=Daan", f"{path}?player=Fleur"]
    assert re.search(r"Daan \S+ 0 0 1 Fleur \S+ 1 0 0", text_of(ada.get("/players/")))
    assert "Fleur takes the lead" in text_of(ada.get(game.get_absolute_url()))
    form = text_of(ada.get("/games/new/"))
    assert form.index("First player") < form.index("Opponent")


def test_a_rival_is_invited_from_the_head_to_head(ada, owner):
    log_games(owner, [record()])
    (url,) = re.findall(r'formaction="([^"]*/invite/new/)"', ada.get("/versus/?opponent=Ben").text)
    assert "Give it to Ben alone" in text_of(ada.post(url, follow=True))


@pytest.mark.parametrize(
    ("earlier", "labels"),
    [
        (datetime.date(2023, 12, 31), ["Dec 2023", "Jan 2024", "Feb 2024", "Mar 2024"]),
        (datetime.date(2021, 1, 1), ["2021", "2022", "2023", "2024"]),
    ],
)
def test_results_over_time_keep_the_months_or_years_without_games(ada, owner, earlier, labels):
    log_games(owner, [record(date=earlier), record(date=DAY)])
    chart = ada.get("/progress/").context["results_chart"]
    assert chart.labels == labels
    assert chart.series[0].values == [1, 0, 0, 1]


def test_the_year_in_review_keeps_the_filter_of_the_dashboard(ada, client, owner):
    log_games(owner, [*played("WWL", date=DAY), *played("LLLL", opponent="Sam", date=DAY)])
    log_games(owner, played("W", opponent="Sam", date=datetime.date(2022, 1, 1)))
    (url,) = links_in(ada.get("/progress/?opponent=Ben&since=2024-03-01"), "/review/")
    page = ada.get(url)
    assert "Opponent: Ben" in text_of(page)
    assert "Wins 2 Draws 0 Losses 1" in text_of(page)
    assert [year for year, _query in page.context["years"]] == [2024]
    ada.post(html.unescape(re.search(r'formaction="(/shares/[^"]+)"', page.text)[1]))
    assert "Wins 2 Draws 0 Losses 1" in text_of(client.get(owner.shares.get().link))
