"""The main jobs without a pointer. Focus is only ever moved by the Tab key, or by the page."""

import random

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.rules import RULESETS, Rules
from games.rules.playing import play_out
from stratego_stats.sharing.models import Share
from tests.factories import GameFactory, log_games
from tests.records import losses

pytestmark = pytest.mark.slow

# A chip draws the outline for the input inside it, and the bars at the foot must not cover either.
FOCUS_SHOWS = """() => {
    const shown = document.activeElement.closest(".chip") ?? document.activeElement;
    const { left, top, width, height } = shown.getBoundingClientRect();
    const onTop = document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 20));
    return getComputedStyle(shown).outlineStyle === "solid" && shown.contains(onTop);
}"""


def tab_to(target, *keys, backwards=False):
    page = target.page
    for _ in range(120):
        if target.evaluate("(node) => node === document.activeElement"):
            break
        page.keyboard.press("Shift+Tab" if backwards else "Tab")
    expect(target).to_be_focused()
    assert page.evaluate(FOCUS_SHOWS)
    for key in keys:
        page.keyboard.press(key)


def button(within, name):
    return within.get_by_role("button", name=name)


def announced(page, words):
    expect(page.get_by_role("status").filter(has_text=words)).to_be_visible()


def test_a_game_is_logged(open_page, owner):
    page = open_page(owner)
    page.goto("/games/new/")
    tab_to(page.get_by_label("Opponent", exact=True), *"Sam", "Enter")
    expect(page.get_by_role("alert").filter(has_text="needs an opponent and a")).to_be_focused()
    tab_to(page.get_by_label("I won"), "Space")
    tab_to(page.locator("summary", has_text="Captured pieces"), "Enter")
    tray = page.get_by_role("group", name="Pieces I captured")
    tab_to(button(tray, "Marshal: 0 taken"), "Enter")
    announced(page, "1 taken in all")
    tab_to(button(page, "Save the game"), "Enter")
    announced(page, "The game is saved")
    assert Game.objects.get().record().sides[1].lost == losses("marshal:1")


def test_a_game_is_tracked(open_page, owner):
    GameFactory(owner=owner, opponent="Sam", ruleset="barrage", house_rules="silent_defense")
    page = open_page(owner)
    page.goto("/games/track/")
    tab_to(button(page, "Sam"), "Enter")
    tab_to(button(page, "Start the game"), "Enter")
    ada, sam = (page.get_by_role("group", name=name, exact=True) for name in ("Ada", "Sam"))
    tab_to(button(ada, "Scout"), "Space")
    announced(page, "Now tap what the scout hit")
    tab_to(button(page, "Both fell"), "Enter", backwards=True)
    expect(page.locator("[data-prompt]")).to_be_focused()
    tab_to(button(page, "Undo"), "Enter")
    expect(button(page, "Undo")).to_be_focused()
    tab_to(button(ada, "Miner"), "Enter")
    tab_to(button(sam, "Flag"), "Enter", backwards=True)
    announced(page, "Ada captured the flag")
    tab_to(button(page, "Finish the game"), "Enter")
    expect(page.get_by_role("heading", name="The game is over")).to_be_focused()
    tab_to(button(page, "Save the game"), "Enter")
    announced(page, "The game is saved")
    assert len(Game.objects.latest("pk").record().strikes) == 1


def test_the_viewer_steps_and_moves_no_piece_smoothly_if_motion_is_unwanted(open_page, owner):
    game = play_out(Rules(RULESETS["duel"]), ["Ada", "Ben"], random.Random(5))
    page = open_page(owner)
    page.goto(log_games(owner, [game])[0].get_absolute_url())
    board = page.get_by_role("img", name="The board")
    tab_to(board, "ArrowRight", "ArrowRight")
    announced(page, f"2/{game.moves}")
    tab_to(page.get_by_role("slider"), "End")
    announced(page, f"{game.moves}/{game.moves}")
    piece = board.locator("[data-rank]").first
    expect(piece).not_to_have_css("transition-duration", "0s")
    page.emulate_media(reduced_motion="reduce")
    expect(piece).to_have_css("transition-duration", "0s")


def test_a_game_is_shared(open_page, owner, smtp):
    page = open_page(owner)
    page.goto(GameFactory(owner=owner).get_absolute_url())
    with page.expect_navigation():
        tab_to(button(page, "Share"), "Enter")
    tab_to(button(page, "Copy link"), "Enter")
    announced(page, "The link is copied")
    with page.expect_navigation():
        tab_to(page.get_by_label("The other players’ names"), "Space")
    announced(page, "The link is changed")
    expect(page.get_by_label("The other players’ names")).to_be_focused()
    tab_to(page.get_by_label("To", exact=True), *"gran@example.com", "Enter", backwards=True)
    announced(page, "Sent to gran@example.com")
    assert (Share.objects.get().show_names, smtp.recipients) == (False, ["gran@example.com"])
