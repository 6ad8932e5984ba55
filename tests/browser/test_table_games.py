import pytest
from django.urls import reverse
from playwright.sync_api import expect

from stratego_stats.clubs.services import found_club
from stratego_stats.tournaments.services.rounds import take_back_round
from tests.browser.conftest import await_offline_copy
from tests.browser.game_forms import press
from tests.browser.network import go_offline, go_online
from tests.browser.test_tracker import tap
from tests.events import make_event, pair

pytestmark = pytest.mark.slow


def test_a_game_tracked_without_a_signal_outlasts_its_table(open_page, owner):
    club = found_club(founder=owner, name="De Maarschalk")
    page = open_page(owner)
    await_offline_copy(page)
    event = make_event(owner, club, ["Ada", "Sam"], planned_rounds=1, ruleset="barrage")
    (table,) = pair(event)
    tracker = reverse("table_tracker", args=[event.uuid, table.pairing.uuid])
    page.goto(tracker)
    await_offline_copy(page, tracker)
    press(page, "Start the game")
    tap(page, "Ada Scout", "Sam Bomb")
    go_offline(page)
    page.reload()
    tap(page, "Ada Miner", "Sam Flag")
    press(page, "Finish the game")
    press(page, "Save the game")
    expect(page.get_by_text("is kept on this device")).to_be_visible()

    take_back_round(event=event, number=1)
    go_online(page)
    expect(page.locator("#outbox")).to_contain_text("no longer have this table", timeout=20_000)
    press(page, "Look at it")
    expect(page.get_by_label("Opponent", exact=True)).to_have_value("Sam")
    press(page, "Yes, save it")
    expect(page.get_by_role("heading", level=1)).to_have_text("You captured Sam’s flag")
    game = club.log.games.get().record()
    assert (len(game.strikes), game.ruleset, game.event) == (2, "barrage", "")
