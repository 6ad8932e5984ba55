"""A game that is being entered survives whatever happens to its page, and disturbs no other."""

import datetime
import json
import re
import threading
from unittest import mock

import pytest
from playwright.sync_api import expect

from games.views import writing
from stratego_stats.clubs.services import found_club
from tests.browser.conftest import await_offline_copy, sign_in
from tests.browser.game_forms import (
    another_tab,
    field,
    follow,
    opponents,
    outbox,
    press,
    save,
    save_for_later,
    unfold,
    win_a_party,
    win_against,
)
from tests.browser.network import go_offline, go_online
from tests.browser.test_tracker import start, tap
from tests.factories import GameFactory, edit, games_of
from tests.records import losses, strikes
from tests.releases import FOLDER
from tests.releases.make_browser_storage import MOMENT

pytestmark = pytest.mark.slow

PARTY = "/games/new/cards/"
LEFT_BY_RELEASES = sorted(FOLDER.glob("*/browser_storage.json"))


def test_a_game_of_three_survives_a_reload_without_a_signal_and_a_lapsed_sign_in(open_page, owner):
    page = open_page(owner)
    await_offline_copy(page)
    page.goto(PARTY)
    win_a_party(page)
    go_offline(page)
    page.reload()
    expect(page.get_by_role("combobox", name="Player 3")).to_have_value("Cas")
    page.context.clear_cookies(name="sessionid")
    go_online(page)
    press(page, "Save the game")
    expect(outbox(page)).to_contain_text("The card game of Ada, Ben, Cas")
    expect(outbox(page)).to_contain_text("you are no longer signed in")
    sign_in(page, owner)
    expect(outbox(page)).to_contain_text("is saved now")
    (game,) = games_of(owner)
    assert (game.winner.name, len(game.sides), game.notes) == ("Ada", 3, "Close")


def test_an_edit_survives_a_reload_and_is_sent_when_the_signal_is_back(open_page, owner):
    page = open_page(owner)
    page.goto(f"{GameFactory(owner=owner).get_absolute_url()}edit/")
    page.get_by_label("I lost").check()
    page.reload()
    expect(page.get_by_label("I lost")).to_be_checked()
    go_offline(page)
    save_for_later(page)
    expect(outbox(page)).to_contain_text("The game against Ben, with your changes")
    go_online(page)
    follow(page, "Open it")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben beat you")


def test_an_edit_that_waited_does_not_overwrite_a_newer_one_unseen(open_page, owner):
    game = GameFactory(owner=owner)
    page = open_page(owner)
    page.goto(f"{game.get_absolute_url()}edit/")
    page.get_by_label("I lost").check()
    go_offline(page)
    save_for_later(page)
    edit(owner, game, notes="From the laptop")
    go_online(page)
    expect(outbox(page)).to_contain_text("was changed while you were editing it")
    follow(page, "Look at it")
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_contain_text("From the laptop → –")
    assert games_of(owner)[0].notes == "From the laptop"
    save(page)
    assert games_of(owner)[0].winner.name == "Ben"


def test_each_tab_has_a_draft_and_a_waiting_game_of_its_own(open_page, owner):
    first = open_page(owner)
    first.goto("/games/new/")
    win_against(first, "Kim")
    second = another_tab(first, "/games/new/")
    expect(field(second, "Opponent")).to_be_empty()
    win_against(second, "Lou")
    for tab, name in ((first, "Kim"), (second, "Lou")):
        tab.reload()
        expect(field(tab, "Opponent")).to_have_value(name)
    go_offline(first)
    for tab in (first, second):
        press(tab, "Save the game")
        expect(tab.get_by_label("I won")).not_to_be_checked()
    go_online(first)
    expect(outbox(first)).not_to_contain_text("is kept on this device")
    assert opponents(games_of(owner)) == ["Kim", "Lou"]


def test_two_tabs_that_went_on_from_one_draft_both_keep_their_game(open_page, owner):
    first = open_page(owner)
    first.goto("/games/new/")
    win_against(first, "Kim")
    second = another_tab(first, "/games/new/")
    follow(second, "Go on with it")
    field(second, "Opponent").fill("Lou")
    save(first)
    second.reload()
    save(second)
    assert opponents(games_of(owner)) == ["Kim", "Lou"]


def test_a_closed_tabs_draft_opens_in_the_next_and_is_only_offered_a_day_later(open_page, owner):
    page = open_page(owner)
    closed = another_tab(page, "/games/new/")
    win_against(closed, "Kim")
    closed.goto("about:blank")
    next_tab = another_tab(page, "/games/new/")
    expect(field(next_tab, "Opponent")).to_have_value("Kim")
    next_tab.goto("about:blank")
    page.clock.set_fixed_time(datetime.datetime.now(datetime.UTC) + datetime.timedelta(days=1))
    page.goto("/games/new/")
    expect(field(page, "Opponent")).to_be_empty()
    follow(page, "Go on with it")
    expect(field(page, "Opponent")).to_have_value("Kim")


def test_a_tracked_game_moves_to_the_tab_that_goes_on_with_it(open_page, owner):
    first = open_page(owner)
    start(first, owner, ruleset="barrage")
    tap(first, "Ada Spy", "Sam Marshal")
    second = another_tab(first, "/games/")
    follow(second, "Go on with it")
    expect(second.get_by_text("1. Ada’s spy took the marshal")).to_be_visible()
    expect(first.get_by_role("button", name="Start the game")).to_be_visible()
    expect(outbox(first)).to_contain_text("is still being tracked")


def test_correcting_a_refused_game_leaves_another_draft_alone(open_page, owner):
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Ada")
    go_offline(page)
    save_for_later(page)
    win_against(page, "Lou")
    go_online(page)
    follow(page, "Look at it")
    expect(page.get_by_role("alert")).to_contain_text("Ada is in this game twice")
    field(page, "Opponent").fill("Kim")
    save(page)
    page.goto("/games/new/")
    expect(field(page, "Opponent")).to_have_value("Lou")
    assert opponents(games_of(owner)) == ["Kim"]


@pytest.fixture
def before_a_rematch(open_page, owner):
    """On the page of a game that is not the last one, so that a rematch is unlike the defaults."""
    game = GameFactory(owner=owner, opponent="Kim", colour="red", ruleset="duel")
    GameFactory(owner=owner, house_rules="rescue", place="Attic")
    page = open_page(owner)
    await_offline_copy(page)
    page.goto(game.get_absolute_url())
    return page


def expect_the_rematch(page):
    expect(field(page, "Opponent")).to_have_value("Kim")
    expect(field(page, "Blue")).to_be_checked()
    expect(page.locator("[data-setting]")).to_have_text("Today · Duel")


def test_a_rematch_survives_a_reload(before_a_rematch):
    page = before_a_rematch
    follow(page, "Rematch")
    page.get_by_label("I lost").check()
    page.reload()
    expect_the_rematch(page)
    expect(page.get_by_label("I lost")).to_be_checked()


def test_a_rematch_is_filled_in_while_the_server_is_slow(before_a_rematch):
    may_answer = threading.Event()

    def slow_page(*args, form_page=writing.form_page, **kwargs):
        may_answer.wait(30)
        return form_page(*args, **kwargs)

    with mock.patch.object(writing, "form_page", slow_page):
        try:
            follow(before_a_rematch, "Rematch")
            expect_the_rematch(before_a_rematch)
        finally:
            may_answer.set()


@pytest.mark.parametrize("has_script", [True, False])
def test_three_or_more_played_takes_along_what_was_typed(open_page, owner, has_script):
    page = open_page(owner, java_script_enabled=has_script)
    page.goto("/games/new/")
    field(page, "Opponent").fill("Kim")
    unfold(page, "Date, rules")
    field(page, "Date").fill("2024-03-09")
    field(page, "Place").fill("Attic")
    field(page, "Ruleset").select_option("dvorak")
    follow(page, "Three or more played")
    page.get_by_label("First flag").check()
    page.get_by_role("combobox", name="Player 3").fill("Cas")
    field(page, "Won").first.check()
    save(page)
    (game,) = games_of(owner)
    assert [side.name for side in game.sides] == ["Ada", "Kim", "Cas"]
    assert (str(game.date), game.place) == ("2024-03-09", "Attic")
    page.goto("/games/new/")
    expect(field(page, "Opponent")).to_be_empty()
    expect(outbox(page)).to_be_hidden()


def test_choosing_a_club_takes_the_game_along(open_page, owner):
    club = found_club(founder=owner, name="De Mineur")
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Kim")
    follow(page, "De Mineur")
    save(page)
    assert opponents(games_of(owner, club.log)) == ["Kim"]


@pytest.mark.parametrize("left", LEFT_BY_RELEASES, ids=lambda path: path.parent.name)
def test_what_a_release_left_in_the_browser_still_opens(open_page, owner, left):
    club = found_club(founder=owner, name="De Mineur")
    # Where it was recorded, the club's log had the key 2.
    kept = json.loads(
        re.sub(r'(?<=draft)2|(?<=log=)2|(?<=log\\",\\")2', str(club.log.pk), left.read_text())
    )
    page = open_page()
    page.clock.set_fixed_time(MOMENT)
    page.goto("/about/")
    page.evaluate(
        "kept => Object.assign(localStorage, kept)",
        {f"{owner.device_key}/{name}": value for name, value in kept.items()},
    )
    page.reload()
    expect(outbox(page)).to_contain_text("A game waits on this device")
    sign_in(page, owner)
    expect(outbox(page)).to_contain_text("The game against Walt is saved now", use_inner_text=True)
    expect(outbox(page)).to_contain_text("1 January 2560 has not come yet")
    follow(page, "Look at it")
    if left.parent.name == "0.2.0":  # it did not keep which field an error was about
        unfold(page, "Date, rules")
    field(page, "Date").fill("2025-02-27")
    save(page)
    for form in ("/games/new/", f"/games/new/?{club.log.query}"):
        page.goto(form)
        save(page)
    page.goto("/games/track/")
    tap(page, "Ada Scout", "Tess Flag")
    press(page, "Finish the game")
    save(page)

    expect(outbox(page)).to_be_hidden()
    games = games_of(owner)
    assert opponents(games) == ["Rex", "Walt", "Dora", "Cleo", "Tess"]
    assert games[2].sides[0].lost == losses("spy:1")
    assert games[4].strikes == strikes("0 spy+marshal, 0 scout+flag")
    assert opponents(games_of(owner, club.log)) == ["Cleo"]
