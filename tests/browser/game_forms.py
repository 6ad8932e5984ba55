"""What a user does in the forms that record a game."""

import re

from playwright.sync_api import expect

GAME_PAGE = re.compile(r"/games/[\w-]{36}/$")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()


def follow(page, name):
    """A link or a button that leads to another page."""
    target = page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name))
    with page.expect_navigation():
        target.click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def unfold(page, summary):
    page.locator("details:not([open]) > summary", has_text=summary).click()


def win_against(page, opponent):
    field(page, "Opponent").fill(opponent)
    page.get_by_label("I won").check()


def win_a_party(page):
    page.get_by_label("First flag").check()
    page.get_by_role("textbox", name="Notes").fill("Close")
    page.get_by_role("combobox", name="Player 2").fill("Ben")
    page.get_by_role("combobox", name="Player 3").fill("Cas")
    field(page, "Won").first.check()


def save(page):
    press(page, "Save the game")
    page.wait_for_url(GAME_PAGE)


def save_for_later(page):
    press(page, "Save the game")
    expect(outbox(page)).to_contain_text("is kept on this device")


def outbox(page):
    return page.locator("#outbox")


def another_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def opponents(games):
    return [game.sides[1].name for game in games]
