import pytest
from playwright.sync_api import expect

from games.formats.army_json import NamedArmy
from games.saved_armies import save_army
from tests.browser.conftest import await_offline_copy
from tests.browser.game_forms import (
    field,
    follow,
    outbox,
    press,
    save,
    save_for_later,
    unfold,
    win_against,
)
from tests.browser.network import go_offline, go_online
from tests.browser.test_tracker import tap
from tests.factories import GameFactory, games_of
from tests.records import army

pytestmark = pytest.mark.slow

NO_MARSHAL = army(marshal=0)


def chip(page, whose, name):
    return page.get_by_role("group", name=whose).get_by_role("button", name=name)


def expect_chosen(page, whose, name):
    expect(chip(page, whose, name)).to_have_attribute("aria-pressed", "true")


def test_an_army_is_made_from_the_form_and_remembered_for_that_pair(open_page, owner):
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Dad")
    unfold(page, "Armies")
    page.get_by_role("group", name="Opponent’s army").get_by_role("link").click()
    press(page, "Marshal: one fewer", "Scout: one fewer", "Scout: one more")
    expect(page.get_by_text("39 pieces")).to_be_visible()
    follow(page, "Save the army")
    expect_chosen(page, "Opponent’s army", "Without the marshal")
    page.reload()
    expect(field(page, "Opponent")).to_have_value("Dad")
    unfold(page, "Captured pieces")
    expect(chip(page, "Pieces I captured", "Marshal: 0 taken")).to_be_hidden()
    expect(chip(page, "Pieces I lost", "Marshal: 0 taken")).to_be_visible()
    save(page)
    expect(page.get_by_text("Dad played without the marshal.")).to_be_visible()

    page.goto("/games/new/")
    field(page, "Opponent").fill("dad")
    expect_chosen(page, "Opponent’s army", "Without the marshal")
    expect(page.locator(".save-bar")).to_contain_text("dad: Without the marshal")
    field(page, "Opponent").fill("Mum")
    expect_chosen(page, "Opponent’s army", "Usual")
    unfold(page, "I did not play myself")
    field(page, "First player").fill("Dad")
    field(page, "Opponent").fill("Ada")
    expect_chosen(page, "Dad’s army", "Without the marshal")


def test_without_a_signal_an_army_is_chosen_and_stays_with_its_pair(open_page, owner):
    save_army(log=owner.own_log, named=NamedArmy("Handicap", "classic", NO_MARSHAL))
    box = save_army(log=owner.own_log, named=NamedArmy("Our box", "classic", army(scout=6)))
    page = open_page(owner)
    await_offline_copy(page)
    go_offline(page)
    page.goto("/games/new/")
    win_against(page, "Kim")
    chip(page, "My army", "Handicap").click()
    save_for_later(page)
    expect_chosen(page, "My army", "Handicap")
    win_against(page, "Sam")
    expect_chosen(page, "My army", "Usual")
    chip(page, "My army", "Our box").click()

    box.delete()
    go_online(page)
    expect(outbox(page)).to_contain_text("is saved now", timeout=20_000)
    page.reload()
    expect_chosen(page, "My army", "Own army")
    save(page)
    assert [game.sides[0].army for game in games_of(owner)] == [NO_MARSHAL, box.army]


def test_the_tracker_follows_each_sides_army_without_a_signal(open_page, owner):
    small = army("barrage", marshal=0, general=0, miner=0, scout=0, spy=0, major=1)
    GameFactory(owner=owner, opponent="Sam", ruleset="barrage", armies=(None, small))
    page = open_page(owner)
    await_offline_copy(page)
    go_offline(page)
    page.goto("/games/track/")
    press(page, "Sam", "Start the game")
    page.reload()
    sam = page.get_by_role("group", name="Sam", exact=True)
    expect(sam).to_contain_text("3 in the field")
    expect(sam.get_by_role("button", name="Marshal")).to_be_hidden()
    tap(page, "Sam Major", "Ada Scout", "Ada General", "Sam Major")
    expect(page.get_by_text("Sam has no piece left that can move.")).to_be_visible()
    go_online(page)
    press(page, "Finish the game")
    save(page)
    game = games_of(owner)[-1]
    assert (game.ending, game.sides[1].army) == ("immobilization", small)


def test_another_edition_is_typed_or_chosen_and_cannot_be_tracked(open_page, owner):
    GameFactory(owner=owner, ruleset="other", edition="Legends")
    GameFactory(owner=owner)
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Ben")
    unfold(page, "Date, rules")
    expect(field(page, "Which edition?")).to_be_hidden()
    field(page, "Ruleset").select_option("other")
    expect(page.get_by_text("Captured pieces")).to_be_hidden()
    press(page, "Legends")
    expect(page.locator("[data-setting]")).to_have_text("Today · Legends")
    field(page, "Which edition?").fill("Junior")
    save(page)
    assert games_of(owner)[-1].edition == "Junior"

    page.goto("/games/track/")
    unfold(page, "Rules, date")
    field(page, "Ruleset").select_option("other")
    press(page, "Ben", "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("cannot be tracked")
