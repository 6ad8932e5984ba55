import datetime

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.demo import demo_games
from games.services import add_games
from players.access import player_in
from stratego_stats.clubs.services import found_club
from tests.browser.conftest import PHONE
from tests.factories import log_games
from tests.records import record

pytestmark = pytest.mark.slow

HEIGHT = "document.documentElement.scrollHeight"


def test_the_first_screen_of_a_phone_has_who_leads_and_what_just_happened(open_page, owner):
    log_games(owner, demo_games(60, me="Ada", today=timezone.localdate(), with_boards=False))
    log_games(owner, [record(player="Mia", opponent="Sam", me=False, date=timezone.localdate())])
    page = open_page(owner)
    fold = page.locator(".tabs").bounding_box()["y"]
    for part in (
        page.get_by_role("heading", level=1, name="lead"),
        page.get_by_role("link", name="Mia beat Sam"),
        page.get_by_text("That is Mia’s very first win!"),
        page.locator(".rivalries"),
        page.locator(".medal-strip .medal").first,
    ):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= fold, part
    page.get_by_role("link", name="Rematch").click()
    expect(page.get_by_label("Mia won")).to_be_attached()
    expect(page.get_by_label("Sam won")).to_be_attached()


def test_no_page_of_figures_is_longer_than_three_phone_screens(open_page, owner):
    today = timezone.localdate()
    day = today - datetime.timedelta(1)
    games = [
        *demo_games(150, me="Ada", today=today, with_boards=False),
        *(record(opponent=f"Player {number}", date=day) for number in range(60)),
    ]
    log_games(owner, games)
    club = found_club(founder=owner, name="De Mineur")
    add_games(
        me=player_in(owner, club.log), records=dict(zip(map(str, range(210)), games, strict=True))
    )
    page = open_page(owner, service_workers="block")
    paths = [
        *("/", "/leaderboard/", "/players/", "/versus/?opponent=Sam", "/review/", "/example/"),
        *("/figures/", "/rivals/", "/progress/", "/battles/", "/milestones/"),
        *("/insights/", "/insights/?metric=endings&by=month", "/insights/colours/"),
        f"/?{club.log.query}",
        *(club.get_absolute_url() + part for part in ("", "standings/", "cross-table/")),
    ]
    for path in ("/figures/", "/versus/?opponent=Sam", "/review/"):
        page.goto(path)
        with page.expect_navigation():
            page.get_by_role("button", name="Share").click()
    paths += [share.link for share in owner.shares.all()]

    heights = {}
    for path in paths:
        page.goto(path)
        heights[path] = page.evaluate(HEIGHT)
        for part in page.locator("input[name=part]").all():
            part.check()
            heights[f"{path} {part.input_value()}"] = page.evaluate(HEIGHT)
    assert {path: h for path, h in heights.items() if h > 3 * PHONE["height"]} == {}


def test_a_phone_shows_one_part_at_a_time_and_a_laptop_all_of_them(open_page, db):
    page = open_page()
    page.goto("/example/")
    chart = page.locator("[data-chart=rating] canvas")
    leaderboard = page.get_by_role("heading", name="Leaderboard")
    expect(chart).to_be_hidden()
    page.get_by_role("radio", name="Progress").check()
    expect(leaderboard).to_be_hidden()
    expect(chart).to_be_visible()
    assert chart.evaluate("canvas => Chart.getChart(canvas).width") > 200
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(leaderboard).to_be_visible()
