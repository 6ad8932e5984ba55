"""Photos that are chosen in a form reach their game, with or without a connection."""

import pytest
from playwright.sync_api import expect

from games.models import Photo
from games.photos import MOST_A_GAME
from tests.browser.conftest import await_offline_copy
from tests.browser.game_forms import (
    GAME_PAGE,
    field,
    follow,
    outbox,
    press,
    save,
    save_for_later,
    win_against,
)
from tests.browser.network import go_offline, go_online
from tests.factories import GameFactory
from tests.pictures import HEIC, jpeg

pytestmark = pytest.mark.slow

FORM = "/games/new/"


def choose(page, **pictures):
    files = [
        {"name": name, "mimeType": "image/jpeg", "buffer": data} for name, data in pictures.items()
    ]
    page.get_by_label("Choose a photo").set_input_files(files)


def chosen(page):
    return page.locator(".chosen-photo")


def photos_by_opponent():
    return sorted(photo.game.sides.last().player.name for photo in Photo.objects.all())


def kept_on_device(page):
    return page.evaluate(
        """() => new Promise((resolve) => {
            indexedDB.open("photos").onsuccess = ({ target }) => {
                const counting = target.result.transaction("photos").objectStore("photos").count();
                counting.onsuccess = () => resolve(counting.result);
            };
        })"""
    )


def test_photos_stay_with_a_draft_and_are_on_the_game_after_save(open_page, owner):
    page = open_page(owner)
    page.goto(FORM)
    win_against(page, "Kim")
    choose(page, board=jpeg(), iphone=HEIC, wrong=jpeg("red"), shopping=b"Milk")
    expect(chosen(page)).to_have_count(4)
    press(page, "Leave out “wrong”")
    assert kept_on_device(page) == 3
    page.reload()
    expect(chosen(page)).to_have_count(3)
    save(page)
    expect(page.locator(".photos img")).to_have_count(2)
    expect(page.locator(".messages")).to_contain_text("The photo “shopping” is not added.")
    assert kept_on_device(page) == 0


def test_photos_wait_in_the_outbox_each_with_its_own_game(open_page, owner):
    page = open_page(owner)
    await_offline_copy(page)
    go_offline(page)
    page.goto(FORM)
    win_against(page, "Kim")
    choose(page, one=jpeg(), two=HEIC)
    save_for_later(page)
    expect(chosen(page)).to_have_count(0)
    win_against(page, "Lou")
    choose(page, three=jpeg("red"))
    press(page, "Save the game")
    expect(outbox(page)).to_contain_text("2 waiting")
    page.reload()

    with page.expect_response(lambda _: Photo.objects.count() == 3):
        go_online(page)
    assert photos_by_opponent() == ["Kim", "Kim", "Lou"]


def test_a_photo_that_does_not_get_through_follows_its_saved_game_later(open_page, owner):
    page = open_page(owner, service_workers="block")
    page.goto(FORM)
    win_against(page, "Kim")
    choose(page, board=jpeg())
    page.route("**/photos/", lambda route: route.abort())
    save(page)
    expect(page.get_by_text("Photos wait on this device")).to_be_visible()
    page.unroute("**/photos/")
    page.reload()
    expect(page.locator(".photos img")).to_have_count(1)
    assert GAME_PAGE.search(page.url)


def test_a_photo_that_meets_a_server_error_is_kept_and_sent_again(open_page, owner, live_server):
    game = GameFactory(owner=owner).get_absolute_url()
    address = f"{live_server.url}{game}photos/"
    page = open_page(owner, expect_failures=[address], service_workers="block")
    page.goto(f"{game}edit/")
    choose(page, board=jpeg())
    page.route(address, lambda route: route.fulfill(status=500))
    with page.expect_response(lambda answer: answer.url == address and GAME_PAGE.search(page.url)):
        page.get_by_role("button", name="Save").last.click()
    expect(page.get_by_text("Photos wait on this device")).to_be_visible()
    page.unroute(address)
    page.reload()
    expect(page.locator(".photos img")).to_have_count(1)


def test_the_form_says_when_a_game_is_full_and_starting_afresh_drops_its_photos(open_page, owner):
    page = open_page(owner)
    page.goto(FORM)
    with page.expect_response("**/check/"):  # its answer redraws the form's errors
        win_against(page, "Kim")
    choose(page, **{f"photo{number}": jpeg() for number in range(MOST_A_GAME + 1)})
    expect(page.locator("#form-photos")).to_contain_text("“photo6” is not added. A game has room")
    page.reload()
    follow(page, "Start afresh")
    win_against(page, "Kim")
    save(page)
    assert (Photo.objects.count(), kept_on_device(page)) == (0, 0)


def test_a_photo_is_added_on_a_games_page_and_to_a_face_by_choosing_it(open_page, owner):
    game = GameFactory(owner=owner)
    page = open_page(owner)
    page.goto(game.get_absolute_url())
    choose(page, board=jpeg())
    expect(page.locator(".photos img")).to_have_count(1)

    page.goto(f"/players/{game.sides.last().player_id}/")
    page.get_by_text("Change the face").click()
    page.get_by_label("Pink").check()
    expect(page.locator("[data-emblems] .face-pink")).to_have_count(13)
    page.get_by_label("Use a photo").set_input_files(
        {"name": "ben", "mimeType": "image/heic", "buffer": HEIC}
    )
    expect(page.locator("img.face").first).to_be_visible()


def test_a_phone_is_offered_its_camera_and_a_tracked_game_takes_a_photo_too(open_page, owner):
    page = open_page(owner, has_touch=True, is_mobile=True)
    page.goto("/games/track/")
    field(page, "Opponent").fill("Kim")
    press(page, "Start the game", "Finish the game")
    page.get_by_label("I won").check()
    camera = page.get_by_label("Take a photo")
    expect(camera).to_be_visible()
    for name in ("blurred", "sharp"):
        camera.set_input_files({"name": name, "mimeType": "image/heic", "buffer": HEIC})
        expect(chosen(page).last).to_contain_text(name)
    press(page, "Leave out “blurred”")
    save(page)
    assert photos_by_opponent() == ["Kim"]
