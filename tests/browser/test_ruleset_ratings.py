import pytest
from playwright.sync_api import expect

from stratego_stats.dashboards.figures import ruleset_ratings
from tests.factories import edit, log_games
from tests.records import record

pytestmark = pytest.mark.slow


def test_ratings_that_a_page_did_not_wait_for_arrive_by_themselves(open_page, owner, monkeypatch):
    monkeypatch.setattr(ruleset_ratings, "MOST_RATED_AGAIN_AT_ONCE", 5)
    oldest, *_ = log_games(owner, [record(), record(ruleset="barrage")] * 10)
    page = open_page(owner, service_workers="block")
    page.goto("/progress/")
    edit(owner, oldest, result="loss")
    with page.expect_response("**/progress/?by_ruleset=now"):
        page.goto("/progress/")
    expect(page.locator(".legend").get_by_text("Barrage")).to_be_visible()
    expect(page.get_by_role("link", name="Rating by ruleset")).to_have_count(0)
    chart = "Chart.getChart(document.querySelector('[data-chart=rating] canvas'))"
    assert page.evaluate(f"{chart}.data.datasets.length") == 3
