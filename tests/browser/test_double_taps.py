"""Doing a thing twice is harmless, and so is coming back to it by the back button."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, sign_in
from tests.browser.game_forms import (
    GAME_PAGE,
    field,
    opponents,
    outbox,
    press,
    save,
    unfold,
    win_against,
)
from tests.browser.network import go_offline
from tests.factories import GameFactory, games_of

pytestmark = pytest.mark.slow

# Whether the site lets each of two submits through. The test holds them back, so the page stays.
SUBMIT_TWICE = """(form) => {
    const passed = [];
    const note = (event) => { passed.push(!event.defaultPrevented); event.preventDefault(); };
    addEventListener("submit", note);
    form.requestSubmit();
    form.requestSubmit();
    removeEventListener("submit", note);
    return passed;
}"""


def centre_of(page, button):
    box = page.get_by_role("button", name=button).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_tap_on_start_does_not_finish_nor_one_on_finish_save(open_page, owner):
    page = open_page(owner)
    page.goto("/games/track/?opponent=Sam")
    press(page, "Start the game")
    x, y = centre_of(page, "Finish the game")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Throw away")
    # On a screen of this height, Start lies where Finish will be.
    _, start_y = centre_of(page, "Start the game")
    page.set_viewport_size(PHONE | {"height": round(PHONE["height"] + y - start_y)})
    page.mouse.dblclick(x, y)
    expect(page.get_by_text("Tap the piece that struck")).to_be_visible()
    page.reload()
    page.mouse.dblclick(x, y)
    expect(page.get_by_role("heading", name="The game is over")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_double_tap_on_save_in_an_edit_saves_it(open_page, owner):
    page = open_page(owner)
    page.goto(f"{GameFactory(owner=owner).get_absolute_url()}edit/")
    page.get_by_label("I lost").check()
    page.mouse.dblclick(*centre_of(page, "Save the game"), delay=50)
    page.wait_for_url(GAME_PAGE)
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben beat you")


def test_a_double_tap_on_save_without_a_signal_keeps_one_game_and_no_error(open_page, owner):
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Kim")
    go_offline(page)
    page.mouse.dblclick(*centre_of(page, "Save the game"), delay=50)
    expect(outbox(page).get_by_text("The game against Kim")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_double_tap_on_save_does_not_answer_the_servers_question(open_page, owner):
    page = open_page(owner, has_touch=True, is_mobile=True)
    page.goto("/games/new/")
    win_against(page, "Kim")
    page.get_by_label("No move left").check()
    unfold(page, "Captured pieces")
    press(page.get_by_role("group", name="Pieces I captured"), "None taken")
    x, y = centre_of(page, "Save the game")
    touch = page.context.new_cdp_session(page)
    first = time.time()
    for moment in (first, first + 0.4):  # by the taps' own clock, however long the server takes
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": moment}
            touch.send("Input.dispatchTouchEvent", event)
        expect(page.get_by_role("alert")).to_contain_text("That is unusual")
    page.reload()
    expect(page.get_by_label("No move left")).to_be_checked()
    expect(outbox(page)).to_be_hidden()
    assert games_of(owner) == []


def test_any_form_is_posted_once_until_it_is_changed_or_returned_to(open_page, owner):
    page = open_page(owner)
    page.goto("/clubs/")
    name = page.get_by_label("Name of the club")
    form = page.locator("form", has=name)
    name.fill("De Mineur")
    assert form.evaluate(SUBMIT_TWICE) == [True, False]
    name.fill("De Spion")
    assert form.evaluate(SUBMIT_TWICE) == [True, False]
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert form.evaluate(SUBMIT_TWICE) == [True, False]


def test_a_filter_and_a_download_can_be_asked_for_twice(open_page, owner):
    GameFactory(owner=owner)
    page = open_page(owner)
    page.goto("/games/")
    assert page.locator("main form[method=get]").evaluate(SUBMIT_TWICE) == [True, True]
    for _ in range(2):
        with page.expect_download():
            page.get_by_role("link", name="CSV").click()


def test_going_back_finds_a_draft_whole_and_a_saved_game_gone(open_page, owner):
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Kim")
    page.goto("/about/")
    page.go_back()
    expect(field(page, "Opponent")).to_have_value("Kim")
    save(page)
    page.go_back()
    expect(page.get_by_label("I won")).not_to_be_checked()
    win_against(page, "Kim")
    save(page)
    assert opponents(games_of(owner)) == ["Kim", "Kim"]


@pytest.fixture
def remembering_page(browser_type, browser_type_launch_args, live_server, owner, monkeypatch):
    """Keeps the pages that it leaves in memory, as Safari does even if they say "no-store"."""
    monkeypatch.setattr("players.middleware.add_never_cache_headers", lambda response: None)
    browser = browser_type.launch(
        **browser_type_launch_args, ignore_default_args=["--disable-back-forward-cache"]
    )
    page = browser.new_page(base_url=live_server.url, viewport=PHONE, service_workers="block")
    page.add_init_script(
        "addEventListener('pageshow', (event) => event.persisted && console.log('from memory'))"
    )
    sign_in(page, owner)
    yield page
    browser.close()


def go_back_to_memory(page):
    with page.expect_console_message(lambda message: message.text == "from memory"):
        page.evaluate("history.back()")


def test_a_form_that_comes_back_from_memory_after_saving_is_empty_and_works(
    remembering_page, owner
):
    page = remembering_page
    page.goto("/games/new/")
    win_against(page, "Kim")
    save(page)
    with page.expect_event("load"):
        go_back_to_memory(page)
    expect(page.get_by_label("I won")).not_to_be_checked()
    win_against(page, "Kim")
    save(page)
    assert opponents(games_of(owner)) == ["Kim", "Kim"]
