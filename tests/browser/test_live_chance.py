import random

import pytest
from playwright.sync_api import expect

from games.formats.game_json import events_as_json
from games.rules import BOARD_RULES, RULESETS, Rules
from games.rules.chance import chance_model
from games.wording.story import chance_text
from tests.browser.conftest import await_offline_copy
from tests.browser.game_forms import press
from tests.browser.network import go_offline
from tests.browser.test_tracker import start, tap
from tests.records import losses, simulate_with_any_armies

pytestmark = pytest.mark.slow


def chance_on(page):
    return page.get_by_role("group", name="Chance of winning")


def test_the_chance_follows_each_strike_without_a_signal(open_page, owner):
    page = open_page(owner)
    start(page, owner)
    await_offline_copy(page)
    go_offline(page)
    page.reload()
    expect(chance_on(page)).to_contain_text("Ada 50%")
    tap(page, "Ada Spy", "Sam Marshal")
    chance = chance_model(Rules(RULESETS["classic"])).chance({}, losses("marshal:1"))
    expect(chance_on(page)).to_contain_text(f"Ada {chance_text(chance)}")
    expect(chance_on(page)).to_contain_text(f"Sam {chance_text(1 - chance)}")
    expect(page.get_by_text("sees the pieces and not the board")).to_be_visible()
    expect(page.get_by_text("is an estimate")).to_be_hidden()
    tap(page, "Sam Scout", "Ada Flag")
    expect(chance_on(page)).to_contain_text("Sam 100%")


def test_a_hidden_chance_stays_hidden_and_moves_no_piece(open_page, owner):
    page = open_page(owner)
    start(page, owner, ruleset="duel")
    expect(page.get_by_text("is an estimate")).to_be_visible()
    army = page.get_by_role("group", name="Sam", exact=True)
    place = army.bounding_box()
    press(page, "Hide")
    assert army.bounding_box() == place
    page.reload()
    expect(army).to_be_visible()
    expect(chance_on(page).get_by_text("50%").first).to_be_hidden()
    press(page, "Show the chance of winning")
    expect(chance_on(page).get_by_text("50%").first).to_be_visible()


def test_there_is_no_chance_while_a_fallen_piece_is_hidden(open_page, owner):
    page = open_page(owner)
    start(page, owner, house_rules="silent_defense")
    tap(page, "Ada General")
    press(page, "Hidden piece fell")
    expect(page.get_by_text("unknown while a fallen piece is hidden")).to_be_visible()
    expect(chance_on(page).get_by_text("%").first).to_be_hidden()


def test_there_is_no_chance_under_a_rule_that_voids_it(open_page, owner):
    page = open_page(owner)
    start(page, owner, house_rules="movable_bombs")
    expect(page.get_by_role("group", name="Sam", exact=True)).to_be_visible()
    expect(chance_on(page)).to_be_hidden()
    expect(page.get_by_text("sees the pieces and not the board")).to_be_hidden()


def test_the_script_gives_pythons_chance_after_every_strike(open_page, owner):
    page = open_page(owner)
    page.goto("/games/track/")
    rng = random.Random(1)
    house_rules = [frozenset()] * 6 + [frozenset([rule]) for rule in BOARD_RULES]
    games = [
        simulate_with_any_armies(Rules(RULESETS[key], chosen), "AB", rng)
        for key in ["classic", "compact", "duel", "barrage", "ultimate_lightning"] * 2
        for chosen in house_rules
    ]
    found = page.evaluate(
        """async (games) => {
            const { rulesFor } = await import("/static/games/rules.js");
            const { position } = await import("/static/games/tracker/position.js");
            const { chanceModel } = await import("/static/games/tracker/chance.js");
            const description = JSON.parse(document.querySelector("#rules").textContent);
            return games.map(([key, chosen, events, ownArmies]) => {
                const rules = rulesFor(description, key, chosen, ownArmies);
                const model = chanceModel(description, rules);
                const after = (count) => model.chance(position(events.slice(0, count), rules));
                const counts = [...Array(events.length + 1).keys()];
                return model && [model.isEstimate, counts.map(after)];
            });
        }""",
        [
            [g.ruleset, list(g.house_rules), events_as_json(g.strikes), [*map(dict, g.armies)]]
            for g in games
        ],
    )
    models = [chance_model(game.rules, game.armies) for game in games]
    assert {model and model.is_estimate for model in models} == {None, False, True}
    for game, model, in_script in zip(games, models, found, strict=True):
        assert in_script == (
            model and [model.is_estimate, pytest.approx(model.along(game.strikes))]
        )
