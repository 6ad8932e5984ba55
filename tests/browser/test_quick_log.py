import re
from unittest import mock

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from games.models import Game
from tests.browser.conftest import await_offline_copy
from tests.browser.game_forms import press
from tests.factories import GameFactory
from tests.records import BARRAGE_MOVABLE, losses

pytestmark = pytest.mark.slow


def open_trays(page):
    page.goto("/games/new/?opponent=Sam")
    page.get_by_label("I won").check()
    page.locator("summary", has_text="Captured pieces").click()
    return [page.get_by_role("group", name=f"Pieces I {verb}") for verb in ("lost", "captured")]


def save(page):
    page.get_by_role("button", name="Save the game").click()
    page.wait_for_url(re.compile(r"/games/[\w-]{36}/$"))
    return [side.lost for side in Game.objects.latest("pk").record().sides]


def test_a_game_is_logged_in_five_taps_without_typing(open_page, owner):
    GameFactory(owner=owner, opponent="Sam", ruleset="barrage", colour="red")
    page = open_page(owner, has_touch=True)
    taps = [
        page.get_by_role("link", name="Log a game"),
        page.get_by_role("button", name="Sam"),
        page.get_by_label("I won"),
        page.get_by_label("Flag captured"),
        page.get_by_role("button", name="Save the game"),
    ]
    for target in taps:
        expect(target).to_be_in_viewport(ratio=1)  # nor any scrolling
        target.tap()
        page.wait_for_load_state()
    expect(page.get_by_role("heading", level=1)).to_have_text("You captured Sam’s flag")
    expect(page.get_by_role("main")).to_contain_text(re.compile(r"2–0\s*Sam"))
    assert Game.objects.latest("pk").ruleset == "barrage"


def test_the_tray_counts_either_way_within_the_army(open_page, owner):
    GameFactory(owner=owner, ruleset="barrage")
    page = open_page(owner)
    lost, captured = open_trays(page)
    expect(lost.get_by_role("button", name="Colonel")).to_have_count(0)
    lost.get_by_role("button", name="Count what’s left").click()
    lost.get_by_role("button", name="Marshal: 0 left").click()
    for _ in range(3):
        lost.get_by_role("button", name=re.compile(r"Scout: \d left")).press("Enter")
    expect(lost.get_by_role("status")).to_have_text("4 taken in all")
    captured.get_by_role("button", name="All movable pieces").click()
    assert save(page) == [losses("general:1 miner:1 spy:1 bomb:1"), losses(BARRAGE_MOVABLE)]


def test_problems_show_as_one_goes_and_an_unusual_game_is_asked_about(open_page, owner):
    page = open_page(owner)
    lost, captured = open_trays(page)
    lost.get_by_role("button", name="All movable pieces").click()
    expect(lost).to_contain_text("no piece left that can move")
    lost.get_by_role("button", name="Clear").click()
    expect(lost).not_to_contain_text("no piece left that can move")
    captured.get_by_role("button", name="None taken").click()
    page.get_by_label("No move left").check()
    page.get_by_role("button", name="Save the game").click()
    expect(page.get_by_role("alert")).to_contain_text("Sam still had 33 movable pieces")
    assert save(page) == [None, {}]


def test_without_javascript_the_tray_is_number_fields(open_page, owner):
    page = open_page(owner, java_script_enabled=False)
    bombs = open_trays(page)[1].get_by_label("Bomb", exact=True)
    bombs.fill("7")
    page.get_by_role("button", name="Save the game").click()
    expect(bombs).to_have_accessible_description("Sam has only 6 bombs.")
    bombs.fill("6")
    assert save(page) == [None, losses("bomb:6")]


def test_two_other_peoples_game_speaks_of_them(open_page, owner):
    page = open_page(owner)
    page.goto("/games/new/?opponent=Sam")
    page.get_by_text("I did not play myself").click()
    page.get_by_label("First player").fill("Kim")
    page.get_by_label("Sam won").check()
    save(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Sam beat Kim")


@pytest.mark.parametrize(("choice", "number"), [("Modern", "10"), ("Old US", "1")])
def test_the_pieces_carry_the_chosen_numbers(open_page, owner, choice, number):
    page = open_page(owner)
    page.goto("/accounts/")
    page.get_by_label(choice).check()
    page.get_by_role("button", name="Save").click()
    marshal = open_trays(page)[0].locator(".piece").first
    assert marshal.evaluate("piece => getComputedStyle(piece, '::before').content") == f'"{number}"'


def test_a_draft_survives_a_reload_but_not_its_own_saving(open_page, owner):
    page = open_page(owner)
    open_trays(page)[0].get_by_role("button", name="Spy: 0 taken").click()
    page.goto("/games/new/")
    expect(page.get_by_label("I won")).to_be_checked()
    assert save(page) == [losses("spy:1"), None]
    page.go_back()
    expect(page.get_by_label("I won")).not_to_be_checked()


def test_the_form_that_is_kept_offline_follows_the_last_game(open_page, owner):
    page = open_page(owner)
    await_offline_copy(page)
    for ruleset in ("duel", "compact"):
        page.goto("/games/new/?opponent=Sam")
        page.get_by_label("I won").check()
        page.locator("summary", has_text="Date, rules").click()
        page.get_by_label("Ruleset").select_option(ruleset)
        save(page)
        await_offline_copy(page, "/games/new/", holding=f'value="{ruleset}" selected')


def test_the_kept_form_outlasts_a_page_that_says_the_database_is_away(
    open_page, owner, live_server
):
    page = open_page(owner, expect_failures=[f"{live_server.url}/"])
    await_offline_copy(page)
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        page.goto("/")
        expect(page.get_by_role("heading", level=1)).to_have_text("Back in a moment")
        page.wait_for_timeout(500)  # for a message to the worker, if the page were to send one
        page.goto("/games/new/")
        expect(page.get_by_role("heading", level=1)).to_have_text("Log a game")


def choose_ruleset(page, ruleset):
    page.locator("details[data-summarised]").evaluate("part => part.open = true")
    page.get_by_label("Ruleset").select_option(ruleset)


def test_all_movable_pieces_are_left_when_one_counts_what_is_left(open_page, owner):
    GameFactory(owner=owner, ruleset="barrage")
    page = open_page(owner)
    lost, _captured = open_trays(page)
    press(lost, "Count what’s left", "All movable pieces", "Bomb: 0 left")
    expect(lost.get_by_role("button", name="Scout: 2 left")).to_be_visible()
    assert save(page) == [{}, None]


def test_what_was_counted_holds_in_another_ruleset(open_page, owner):
    page = open_page(owner)
    lost, captured = open_trays(page)
    press(lost, "Count what’s left", "Marshal: 0 left", "Scout: 0 left")
    press(captured, "All movable pieces")
    page.reload()
    for ruleset in ("dvorak", "duel", "barrage"):
        choose_ruleset(page, ruleset)
    assert save(page) == [losses("general:1 miner:1 scout:1 spy:1 bomb:1"), losses(BARRAGE_MOVABLE)]


def test_a_tap_that_is_taken_back_leaves_a_side_not_counted(open_page, owner):
    page = open_page(owner)
    lost, captured = open_trays(page)
    press(lost, "Spy: 0 taken", "Spy: one fewer")
    press(captured, "Count what’s left", "Spy: 0 left", "Spy: one fewer")
    assert save(page) == [None, None]


@pytest.mark.parametrize("has_script", [True, False])
def test_minutes_that_are_no_number_are_pointed_out(open_page, owner, has_script):
    page = open_page(owner, java_script_enabled=has_script)
    open_trays(page)
    page.locator("summary", has_text="Date, rules").click()
    page.get_by_label("Minutes").press_sequentially("30-40")
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_contain_text("Minutes: type a whole number.")
    expect(page.get_by_label("Minutes")).to_have_value("30-40")
