import pytest
from playwright.sync_api import expect

from stratego_stats.clubs.models import Club
from tests.browser.conftest import await_offline_copy
from tests.browser.network import go_offline, go_online
from tests.factories import PASSWORD, GameFactory, games_of

pytestmark = pytest.mark.slow


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()


def test_from_an_invitation_through_a_confirmed_game_to_the_ladder(open_page, owner):
    GameFactory(owner=owner, opponent="Ben", result="loss")
    ada = open_page(owner)
    ben = open_page()
    press(ada, "People", "link")
    press(ada, "Ben", "link")
    press(ada, "Edit", "link")
    press(ada, "Invite")
    ben.goto(ada.get_by_label("Link", exact=True).input_value())
    press(ben, "Sign up to accept", "link")
    for label, text in (("Handle", "Ben"), ("Email", "ben@example.com"), ("Password", PASSWORD)):
        ben.get_by_label(label).fill(text)
    press(ben, "Sign up")
    press(ben, "Accept")
    expect(ben.get_by_role("heading", name="You beat Ada")).to_be_visible()
    press(ben, "Confirm")
    expect(ben.get_by_text("Nothing is waiting")).to_be_visible()

    ada.goto("/clubs/")
    ada.get_by_label("Name of the club").fill("Kitchen")
    press(ada, "Start it")
    ben.goto(ada.get_by_label("Link", exact=True).input_value())
    press(ben, "Join")
    press(ben, "Log a club game", "link")
    press(ben, "Ada")
    ben.get_by_label("I won").check()
    press(ben, "Save the game")
    expect(ben.get_by_text("Waiting for Ada to confirm")).to_be_visible()

    ada.goto("/")
    press(ada, "1 in your inbox", "link")
    press(ada, "Confirm")
    ada.goto("/games/")
    expect(ada.get_by_role("heading", level=1)).to_have_text("2 games")
    ada.get_by_role("link", name="Ben beat you").last.click()
    press(ada, "Send to Kitchen")
    ada.goto("/clubs/")
    press(ada, "Kitchen", "link")
    expect(ada.get_by_role("row").nth(1)).to_contain_text("Ben")
    expect(ada.get_by_role("row").nth(1)).to_contain_text("2–0–0")


def test_a_club_evening_is_logged_without_a_signal(open_page, owner):
    page = open_page(owner)
    await_offline_copy(page)
    page.goto("/clubs/")
    page.get_by_label("Name of the club").fill("De Mineur")
    with page.expect_navigation():
        page.get_by_role("button", name="Start it").click()
    await_offline_copy(page, holding="De Mineur")
    club = Club.objects.get()
    go_offline(page)
    page.goto(club.get_absolute_url())
    page.get_by_role("link", name="Log a game in De Mineur").click()
    page.get_by_text("I did not play myself").click()
    for first, second in (("Kim", "Lou"), ("Max", "Noor")):
        page.get_by_label("First player").fill(first)
        page.get_by_label("Opponent", exact=True).fill(second)
        page.get_by_label(f"{first} won").check()
        page.get_by_role("button", name="Save the game").click()
        expect(page.get_by_text(f"The game of {first} against {second}")).to_be_attached()
        expect(page.get_by_label("First player")).to_be_empty()
    go_online(page)
    expect(page.get_by_text("0 waiting, 2 saved")).to_be_visible(timeout=20_000)
    assert [game.winner.name for game in games_of(owner, club.log)] == ["Kim", "Max"]
    assert games_of(owner) == []
