import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.rules import Result
from stratego_stats.clubs.services import found_club
from tests.events import enter, make_event, pair

pytestmark = pytest.mark.slow


def test_the_wall_keeps_time_and_catches_up_after_a_lost_connection(open_page, owner):
    club = found_club(founder=owner, name="De Maarschalk")
    event = make_event(owner, club, round_minutes=45)
    seating = pair(event)[0]
    page = open_page(owner, service_workers="block")
    page.clock.set_system_time("2001-01-01T12:00:00")
    page.goto(reverse("event_wall", args=[event.uuid]))

    page.get_by_role("button", name="Start the clock").click()
    expect(page.get_by_role("timer")).to_contain_text("44:")

    page.context.set_offline(True)
    page.clock.fast_forward(5000)
    expect(page.get_by_text("No connection. This may be")).to_be_visible()
    enter(event, seating, Result.WIN)
    expect(page.get_by_text("3 tables are playing")).to_be_visible()

    page.context.set_offline(False)
    expect(page.get_by_text("2 tables are playing")).to_be_visible()
    expect(page.get_by_text("No connection. This may be")).to_be_hidden()
