import random

import pytest
from playwright.sync_api import expect

from games.rules import RULESETS, Rules
from games.rules.playing import play_out
from games.rules.replay import replay
from tests.factories import log_games

pytestmark = pytest.mark.slow


def test_the_viewer_steps_plays_scrubs_and_hides_ranks(open_page, owner):
    game = play_out(Rules(RULESETS["duel"]), ["Ada", "Ben"], random.Random(5))
    page = open_page(owner, has_touch=True)
    page.goto(log_games(owner, [game])[0].get_absolute_url())
    board = page.get_by_role("img", name="The board")
    number = page.locator("[data-number]")
    page.get_by_role("radio", name="Red").check()
    expect(board.locator(".blue.masked")).to_have_count(10)
    expect(board.locator(".red.masked")).to_have_count(0)
    board.tap()
    board.press("ArrowRight")
    page.get_by_role("button", name="Previous move").click()
    expect(number).to_have_text(f"1/{game.moves}")
    board.press("Home")
    page.get_by_role("button", name="Next strike").click()
    expect(page.locator("[data-text]")).to_contain_text(game.strikes[0].attacker)
    assert board.locator(".blue.masked:visible").count() < 10

    for key in ("End", "ArrowLeft", "ArrowLeft"):
        page.get_by_role("slider").press(key)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(number).to_have_text(f"{game.moves}/{game.moves}")
    shown = board.locator("[data-rank]:visible").evaluate_all(
        "nodes => nodes.map((node) => [Number(node.dataset.square), node.dataset.rank])"
    )
    final = replay(game.rules, game.board).squares
    assert dict(shown) == {square: piece.rank for square, piece in enumerate(final) if piece}
