import re

import pytest
from playwright.sync_api import expect

from tests.browser.game_forms import press
from tests.factories import GameFactory, games_of

pytestmark = pytest.mark.slow

SAVED = re.compile(r"/games/[\w-]{36}/")


def test_two_other_peoples_game_takes_five_taps_and_gets_their_usual_colours(open_page, owner):
    GameFactory(owner=owner, opponent="Lou")
    GameFactory(owner=owner, opponent="Kim", colour="blue")
    page = open_page(owner, has_touch=True)
    page.get_by_role("link", name="Log a game").tap()
    page.get_by_role("button", name="Kim – Lou").tap()
    page.get_by_label("Lou won").tap()
    page.get_by_label("Flag captured").tap()
    page.get_by_role("button", name="Save the game").tap()
    page.wait_for_url(SAVED)
    sides = [(side.name, side.result, side.colour) for side in games_of(owner)[-1].sides]
    assert sides == [("Kim", "loss", "red"), ("Lou", "win", "blue")]


def test_a_tap_on_an_opponent_undoes_a_pair_and_a_chosen_colour_stands(open_page, owner):
    GameFactory(owner=owner, opponent="Lou", colour="red")
    GameFactory(owner=owner, opponent="Kim", colour="blue")
    page = open_page(owner)
    page.goto("/games/new/")
    page.get_by_role("button", name="Kim – Lou").click()
    page.get_by_role("button", name="Kim", exact=True).click()
    expect(page.get_by_label("I won")).to_be_visible()
    expect(page.get_by_label("Blue")).to_be_checked()
    page.get_by_label("Not sure").last.check()
    page.get_by_role("button", name="Lou", exact=True).click()
    expect(page.get_by_label("Red", exact=True)).not_to_be_checked()


def test_did_you_mean_is_answered_with_one_tap(open_page, owner):
    GameFactory(owner=owner, opponent="Sophie")
    page = open_page(owner)
    page.goto("/games/new/?opponent=Sofie")
    page.get_by_label("I won").check()
    page.get_by_role("button", name="Save the game").click()
    expect(page.get_by_role("alert").filter(has_text="Did you mean Sophie?")).to_be_focused()
    press(page, "Yes, Sophie")
    page.wait_for_url(SAVED)
    assert [game.sides[1].name for game in games_of(owner)] == ["Sophie"] * 2
