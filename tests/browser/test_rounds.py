import pytest
from playwright.sync_api import expect

from stratego_stats.clubs.services import found_club, join
from stratego_stats.tournaments.state import read_event
from tests.events import make_event
from tests.factories import UserFactory

pytestmark = pytest.mark.slow


def test_results_are_tapped_in_place_and_a_players_page_keeps_up(open_page, owner):
    club = found_club(founder=owner, name="De Maarschalk")
    join(club=club, user=(ben := UserFactory(username="Ben")))
    event = make_event(owner, club, ["Ben", *(f"Guest {letter}" for letter in "ABCDEFGHIJKLMNO")])
    organiser = open_page(owner)
    player = open_page(ben)
    for page in (organiser, player):
        page.goto(event.get_absolute_url())

    organiser.get_by_role("button", name="Pair round 1").click()
    expect(player.get_by_role("heading", name="Round 1, table")).to_be_visible()
    expect(player.get_by_text("Not started yet")).to_be_hidden()
    player.get_by_role("button", name="I won").click()
    expect(player.get_by_role("link", name="You won")).to_be_visible()
    expect(organiser.get_by_text("7 tables have no result yet")).to_be_visible()

    last = read_event(event).open_seatings[-1]
    table = organiser.locator(f"#table-{last.pairing.table}")
    draw = table.get_by_role("button", name="Draw")
    draw.evaluate("button => button.scrollIntoView({ block: 'center' })")
    top = table.bounding_box()["y"]
    organiser.context.set_offline(True)
    draw.press("Enter")
    expect(organiser.get_by_text("The result did not reach the site")).to_be_visible()
    organiser.context.set_offline(False)
    draw.press("Enter")
    expect(table.get_by_role("link", name="Game")).to_be_focused()
    assert table.bounding_box()["y"] == pytest.approx(top, abs=1)
    assert event.log.games.count() == 2
