"""Noting an opponent's set-up, from one's own side of the board."""

import pytest
from playwright.sync_api import expect

from games.setups.noted import known_setups
from tests.factories import GameFactory

pytestmark = pytest.mark.slow


def noted(owner, game):
    return str(known_setups(owner, owner.own_log.games.counted())[game.pk][1])


def test_the_flag_takes_two_taps_without_scripts(open_page, owner):
    game = GameFactory(owner=owner, opponent="Sam")
    page = open_page(owner, java_script_enabled=False)
    page.goto(game.get_absolute_url())
    page.get_by_role("link", name="Where was Sam’s flag?").click()
    page.get_by_role("button", name="Back row, square 10 from the left").click()
    expect(page.get_by_role("heading", name="Sam’s set-up")).to_be_visible()
    assert noted(owner, game) == "??????????/??????????/??????????/F?????????"


def test_the_editor_is_turned_for_fingers_and_keys_alike(open_page, owner):
    game = GameFactory(owner=owner, opponent="Sam")
    page = open_page(owner)
    page.goto(game.get_absolute_url())
    page.get_by_role("link", name="Where was Sam’s flag?").click()
    page.get_by_text("Note more than the flag").click()
    page.locator(".editor-square").first.click()  # the top left, with the flag in hand
    for key in ("ArrowDown", "b", "m"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Sam’s set-up")).to_be_visible()
    assert noted(owner, game) == "??????????/??????????/????????MB/?????????F"
