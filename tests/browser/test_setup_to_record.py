"""The whole way of a set-up: from the editor, through two games, to its record."""

import pytest
from playwright.sync_api import expect

from games.models import Game, SavedSetup
from games.setups.noted import record_with_setups
from players.access import own_player
from tests.browser.game_forms import field, follow, press, save, win_against

pytestmark = pytest.mark.slow


def test_a_set_up_goes_from_the_editor_through_two_games_to_its_record(open_page, owner):
    page = open_page(owner)
    page.goto("/setups/new/")
    press(page, "Flag: 1 left")
    page.locator(".editor-square").last.click()
    press(page, "Fill at random")
    page.get_by_role("textbox", name="Name").fill("Corner")
    press(page, "Save the set-up")
    expect(page.get_by_text("Not played yet.")).to_be_visible(timeout=15_000)
    setup = SavedSetup.objects.get().setup
    assert setup.squares.endswith("F")

    page.goto("/games/new/")
    win_against(page, "Sam")
    page.get_by_role("radio", name="Corner", exact=True).check()
    save(page)

    page.goto("/games/track/")
    field(page, "Opponent").fill("Sam")
    page.get_by_role("radio", name="Corner, mirrored").check()
    expect(page.get_by_text("Sam has seen this one: once")).to_be_visible()
    press(page, "Start the game")
    for name, rank in (("Sam", "Scout"), ("Ada", "Flag")):
        page.get_by_role("group", name=name, exact=True).get_by_role("button", name=rank).click()
    page.reload()
    press(page, "Finish the game")
    save(page)
    expect(page.get_by_role("region", name="My set-up")).to_contain_text("Mirrored")

    follow(page, "Corner")
    record = page.locator("section", has_text="How it has done")
    expect(record.locator("dd")).to_have_text(["1", "0", "1"])
    expect(page.get_by_role("row", name="Sam").first).to_contain_text("1 of 2")
    me = own_player(owner)
    played = [record_with_setups(game, me).sides[0].setup for game in Game.objects.order_by("pk")]
    assert played == [setup, setup.mirrored()]
