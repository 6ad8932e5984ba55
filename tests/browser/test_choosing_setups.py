import datetime

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.services import add_game
from games.setups.noted import record_with_setups
from games.setups.saved import delete_setup, save_setup
from players.access import own_player
from tests.browser.conftest import await_offline_copy
from tests.browser.game_forms import field, press, save, save_for_later, unfold, win_against
from tests.browser.network import go_offline, go_online
from tests.records import record
from tests.setups import BARRAGE, CLASSIC, with_typed

pytestmark = pytest.mark.slow


@pytest.fixture
def fort(owner):
    return save_setup(owner, "Fort", CLASSIC)


def option(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def play(owner, setup, **details):
    game = with_typed(record(opponent="Sam", **details), setup)
    return add_game(me=own_player(owner), record=game)[0]


def played(owner):
    me = own_player(owner)
    return [record_with_setups(game, me).sides[0].setup for game in Game.objects.order_by("pk")]


def test_without_a_signal_a_set_up_is_chosen_and_counted_as_seen(open_page, owner, fort):
    play(owner, CLASSIC, date=datetime.date(2020, 3, 9))
    page = open_page(owner)
    await_offline_copy(page)
    go_offline(page)
    page.goto("/games/new/")
    win_against(page, "Sam")
    expect(page.get_by_text("Sam has seen this one: once, on 9 March 2020")).to_be_visible()
    option(page, "Fort, mirrored").check()
    page.reload()
    expect(option(page, "Fort, mirrored")).to_be_checked()
    save_for_later(page)
    expect(option(page, "None")).to_be_checked()
    expect(page.get_by_text("Sam has seen this one: 2 times, last on")).to_be_visible()
    go_online(page)
    expect(page.get_by_text("is saved now")).to_be_visible(timeout=20_000)
    assert played(owner) == [CLASSIC, CLASSIC.mirrored()]


def test_the_choice_follows_the_army_and_a_misfit_holds_up_the_tracker(open_page, owner, fort):
    save_setup(owner, "Raid", BARRAGE)
    page = open_page(owner)
    page.goto("/games/track/")
    field(page, "Opponent").fill("Sam")
    expect(option(page, "Raid")).to_be_hidden()
    option(page, "Fort").check()
    unfold(page, "Rules, date and place")
    field(page, "Ruleset").select_option("barrage")
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("Your set-up does not fit")
    expect(option(page, "Fort")).to_be_checked()
    option(page, "Raid").check()
    expect(option(page, "Fort")).to_be_hidden()
    press(page, "Start the game")
    expect(page.get_by_role("button", name="Finish the game")).to_be_visible()


def test_a_game_of_two_others_has_no_set_up(open_page, owner, fort):
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Sam")
    option(page, "Fort").check()
    unfold(page, "I did not play myself")
    field(page, "First player").fill("Kim")
    expect(page.get_by_text("My set-up", exact=True)).to_be_hidden()
    save(page)
    assert played(owner) == [None]


def test_a_draft_keeps_a_set_up_that_has_left_the_library(open_page, owner, fort):
    page = open_page(owner)
    page.goto("/games/new/")
    win_against(page, "Sam")
    option(page, "Fort").check()
    delete_setup(fort)
    page.reload()
    expect(option(page, "The one you chose")).to_be_checked()
    save(page)
    assert played(owner) == [CLASSIC]


def test_an_edit_begun_in_an_earlier_version_keeps_the_set_up(open_page, owner, fort):
    game = play(owner, CLASSIC)
    page = open_page(owner)
    page.goto(f"{game.get_absolute_url()}edit/")
    page.evaluate("document.querySelector('#setup-picker').disabled = true")
    page.evaluate("import('/static/games/form/draft.js').then(({ keepDraft }) => keepDraft())")
    page.reload()
    expect(page.get_by_text("You had begun on these changes.")).to_be_visible()
    expect(option(page, "Fort")).to_be_checked()
    save(page)
    assert played(owner) == [CLASSIC]


def test_a_set_up_is_chosen_without_scripts(open_page, owner, fort):
    page = open_page(owner, java_script_enabled=False)
    page.goto("/games/new/")
    win_against(page, "Sam")
    option(page, "Fort, mirrored").check()
    save(page)
    assert played(owner) == [CLASSIC.mirrored()]
