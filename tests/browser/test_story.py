import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.rules import RULESETS, Rules
from games.rules.playing import play_out
from games.story import story
from tests.factories import log_games

pytestmark = pytest.mark.slow


@pytest.fixture
def game():
    return play_out(Rules(RULESETS["duel"]), ["Ada", "Ben"], random.Random(5))


def test_the_graph_the_timeline_and_the_board_show_one_moment(open_page, owner, game):
    told = story(game)
    page = open_page(owner, has_touch=True)
    page.goto(log_games(owner, [game])[0].get_absolute_url())
    graph = page.get_by_role("slider", name="chance of winning")
    current_row = page.locator(".steps [aria-current]")

    def expect_all_at(step):
        expect(graph).to_have_attribute("aria-valuetext", f"Move {step.at}: {step.chance}")
        expect(current_row).to_have_attribute("data-at", str(step.at))
        expect(page.locator("[data-number]")).to_have_text(f"{step.at}/{game.moves}")
        expect(page.locator("[data-text]")).to_have_text(step.sentence)
        plot = graph.bounding_box()
        cursor = graph.locator(".cursor").evaluate("line => line.getBoundingClientRect().x")
        assert cursor == pytest.approx(plot["x"] + plot["width"] * step.at / game.moves, abs=3)

    expect(graph).to_be_in_viewport()
    steps = {step.at: step for step in told.steps}
    first_turn, *_, last_turn = told.graph.turns
    page.get_by_role("button", name=f"{first_turn.when}:").tap()
    expect_all_at(steps[first_turn.at])
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.9)
    graph.locator(".turn-mark").last.tap()
    expect_all_at(steps[last_turn.at])
    page.locator(".steps tbody tr").first.tap()
    expect_all_at(told.steps[0])
    page.get_by_role("button", name="Next strike").tap()
    expect_all_at(told.steps[1])
    graph.press("Shift+ArrowRight")
    expect_all_at(told.steps[2])
    page.get_by_role("group", name="Strike by strike").press("ArrowUp")
    expect_all_at(told.steps[1])

    graph.hover()
    page.mouse.down()
    page.mouse.move(0, 300)
    expect(page.locator("[data-text]")).to_have_text("The set-up")
    expect(current_row).to_have_count(0)
    page.mouse.up()


def test_a_tracked_game_goes_from_strike_to_strike(open_page, owner, game):
    page = open_page(owner)
    page.goto(log_games(owner, [replace(game, board=None)])[0].get_absolute_url())
    page.get_by_role("slider", name="chance of winning").press("End")
    last_row = page.locator(".steps tbody tr").last
    expect(last_row).to_have_attribute("aria-current", "step")
    expect(page.locator("[data-readout]")).to_contain_text(f"Strike {len(game.strikes)}:")


def test_the_story_shows_without_scripts(open_page, owner, game):
    page = open_page(owner, java_script_enabled=False)
    page.goto(log_games(owner, [game])[0].get_absolute_url())
    expect(page.get_by_role("img", name="chance of winning").locator("polyline")).to_be_visible()
    expect(page.get_by_role("list", name="Turning points")).to_contain_text(
        story(game).graph.turns[0].swing
    )
