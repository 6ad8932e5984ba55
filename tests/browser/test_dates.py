import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.game_forms import field, follow, press, save, unfold, win_a_party, win_against
from tests.factories import games_of

pytestmark = pytest.mark.slow

EVENING = "2025-03-01T22:00:00Z"
NEXT_MORNING = "2025-03-02T08:00:00Z"


def open_in_the_evening(page, path):
    page.clock.set_fixed_time(EVENING)
    page.goto(path)
    return page


@pytest.mark.parametrize(
    ("path", "fill_in"),
    [("/games/new/", lambda page: win_against(page, "Kim")), ("/games/new/cards/", win_a_party)],
    ids=["two", "three"],
)
def test_today_is_today_on_a_form_that_was_open_overnight(open_page, owner, path, fill_in):
    page = open_in_the_evening(open_page(owner), path)
    fill_in(page)
    page.clock.set_fixed_time(NEXT_MORNING)
    save(page)
    assert games_of(owner)[0].date == datetime.date(2025, 3, 2)


def test_a_chosen_date_stays_overnight_and_when_the_tracker_starts(open_page, owner):
    page = open_in_the_evening(open_page(owner), "/games/track/?opponent=Kim")
    unfold(page, "Rules, date")
    field(page, "Date").fill("2025-02-20")
    page.clock.set_fixed_time(NEXT_MORNING)
    press(page, "Start the game", "Finish the game")
    expect(field(page, "Date")).to_have_value("2025-02-20")


def test_a_tracked_game_keeps_the_day_on_which_it_started(open_page, owner):
    page = open_in_the_evening(open_page(owner), "/games/track/?opponent=Kim")
    press(page, "Start the game")
    page.clock.set_fixed_time(NEXT_MORNING)
    press(page, "Finish the game")
    expect(page.locator("[data-setting]")).to_contain_text("Mar 1, 2025")


def test_a_traveller_who_is_a_day_ahead_is_led_to_the_time_zone_and_back(open_page, owner, clock):
    clock(EVENING.removesuffix("Z"))
    page = open_in_the_evening(open_page(owner, timezone_id="Asia/Tokyo"), "/games/new/")
    win_against(page, "Kim")
    unfold(page, "Date, rules")
    field(page, "Date").fill("2025-03-02")
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_contain_text("not come yet in your account’s time zone")
    follow(page, "Change the time zone")
    page.get_by_label("Time zone").select_option("Asia/Tokyo")
    follow(page, "Save")
    follow(page, "Log a game")
    expect(page.get_by_text("It is another day on this device")).to_be_hidden()
    save(page)
    assert games_of(owner)[0].date == datetime.date(2025, 3, 2)


def test_half_a_date_is_pointed_out(open_page, owner):
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Kim")
    unfold(page, "Date, rules")
    field(page, "Date").press("Backspace")
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_contain_text("The date is not complete")
    assert games_of(owner) == []
