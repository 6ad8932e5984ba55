"""A game that was saved reaches the server, whatever was in its way at first."""

import errno
from unittest import mock

import pytest
from playwright.sync_api import expect

from games import services
from stratego_stats.clubs.services import found_club, join
from tests.browser.game_forms import (
    field,
    follow,
    opponents,
    outbox,
    press,
    save,
    save_for_later,
    win_against,
)
from tests.browser.network import go_offline, go_online
from tests.factories import GameFactory, UserFactory, edit, games_of

pytestmark = pytest.mark.slow

FORM = "/games/new/"


def form_with_a_win(page, path=FORM):
    page.goto(path)
    win_against(page, "Kim")
    return page


def test_a_game_is_tried_again_after_a_server_error_and_holds_up_no_other(
    open_page, owner, live_server
):
    page = open_page(owner, expect_failures=[live_server.url + FORM])
    page.clock.install()
    form_with_a_win(page)
    go_offline(page)
    save_for_later(page)
    win_against(page, "Lou")
    press(page, "Save the game")
    expect(outbox(page)).to_contain_text("2 waiting")

    def fail_for_kim(me, record, add_game=services.add_game, **keys):
        if record.sides[1].name == "Kim":
            raise RuntimeError("A fault that passes")
        return add_game(me=me, record=record, **keys)

    with mock.patch.object(services, "add_game", fail_for_kim):
        go_online(page)
        expect(outbox(page)).to_contain_text("The server could not save it")
        expect(outbox(page)).to_contain_text("is saved now")
    page.clock.fast_forward("00:20")
    expect(outbox(page)).to_contain_text("0 waiting, 2 saved")
    assert opponents(games_of(owner)) == ["Lou", "Kim"]


def test_a_game_that_waits_for_room_on_the_server_says_so(open_page, owner, live_server):
    page = form_with_a_win(open_page(owner, expect_failures=[live_server.url + FORM]))
    with mock.patch.object(services, "add_game", side_effect=OSError(errno.ENOSPC, "No space")):
        save_for_later(page)
        expect(outbox(page)).to_contain_text("The server’s disk is full.")
    page.reload()
    expect(outbox(page)).to_contain_text("is saved now")


def test_an_edit_that_is_no_longer_allowed_is_told_so(open_page, owner):
    club = found_club(founder=UserFactory(), name="De Mineur")
    join(club=club, user=owner)
    page = form_with_a_win(open_page(owner), f"{FORM}?{club.log.query}")
    save(page)
    follow(page, "Edit")
    page.get_by_label("I lost").check()
    admin = club.log.memberships.exclude(user=owner).get().user
    edit(admin, club.log.games.get(), me=False, opponent="Kim", notes="Checked")
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_contain_text("Only an admin of the club")


def test_the_list_shows_a_game_that_was_sent_while_it_was_open(open_page, owner):
    GameFactory(owner=owner)
    page = form_with_a_win(open_page(owner, service_workers="block"))
    page.route(f"**{FORM}", lambda route: route.abort())
    save_for_later(page)
    page.goto("/games/")
    expect(page.get_by_role("heading", level=1)).to_have_text("1 game")
    go_offline(page)
    page.unroute(f"**{FORM}")
    go_online(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("2 games", timeout=20_000)
    expect(outbox(page)).to_contain_text("is saved now")


def test_a_game_is_sent_though_the_browser_believes_it_is_offline(open_page, owner):
    page = open_page(owner)
    page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    save(form_with_a_win(page))
    assert opponents(games_of(owner)) == ["Kim"]


def test_a_waiting_game_has_the_browser_asked_to_keep_it_and_the_user_warned(open_page, owner):
    page = open_page(owner)
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    form_with_a_win(page)
    go_offline(page)
    save_for_later(page)
    expect(page.get_by_text("some browsers erase what is still waiting")).to_be_visible()
    assert page.evaluate("window.asked")


def test_without_storage_or_a_signal_the_game_stays_in_the_form(open_page, owner):
    page = open_page(owner)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('No room'); }")
    form_with_a_win(page)
    go_offline(page)
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_contain_text("Leave this page open")
    go_online(page)
    save(page)
    assert opponents(games_of(owner)) == ["Kim"]


def test_a_game_for_a_club_that_one_has_left_can_go_into_ones_own_log(
    open_page, owner, live_server
):
    club = found_club(founder=owner, name="De Mineur")
    page = open_page(
        owner, expect_failures=[live_server.url + path for path in (FORM, "/games/check/")]
    )
    form_with_a_win(page, f"{FORM}?{club.log.query}")
    go_offline(page)
    save_for_later(page)
    club.log.memberships.all().delete()
    go_online(page)
    expect(outbox(page)).to_contain_text("you are no longer in its club")
    follow(page, "Look at it")
    expect(field(page, "Opponent")).to_have_value("Kim")
    save(page)
    assert opponents(games_of(owner)) == ["Kim"]
