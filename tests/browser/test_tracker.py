import random
import re
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from games.formats.game_json import events_as_json
from games.models import Game
from games.rules import BOARD_RULES, RANKS, RULESETS, Rules, resolve_strike
from tests.browser.conftest import await_offline_copy, sign_in
from tests.browser.game_forms import follow, press
from tests.browser.network import go_offline, go_online
from tests.factories import GameFactory, UserFactory
from tests.records import losses, simulate_with_any_armies, strikes

pytestmark = pytest.mark.slow


def start(page, owner, **like_last_game):
    GameFactory(owner=owner, opponent="Sam", **like_last_game)
    page.goto("/games/track/")
    page.get_by_role("button", name="Sam").click()
    page.get_by_role("button", name="Start the game").click()


def tap(page, *pieces):
    for piece in pieces:
        name, rank = piece.split()
        page.get_by_role("group", name=name, exact=True).get_by_role("button", name=rank).click()


def tracked():
    return Game.objects.exclude(strikes=b"").get().record()


def test_a_barrage_game_survives_an_undo_a_reload_and_a_cut_network(open_page, owner):
    page = open_page(owner)
    page.add_init_script("navigator.wakeLock.request = async (kind) => { window.awake = kind; }")
    start(page, owner, ruleset="barrage")
    await_offline_copy(page)
    sam = page.get_by_role("group", name="Sam", exact=True)
    tap(page, "Ada Scout", "Sam Bomb", "Sam Marshal", "Ada General")
    press(page, "Undo")
    tap(page, "Sam Marshal", "Ada Scout", "Ada Spy", "Sam Marshal")
    go_offline(page)
    page.reload()
    expect(sam).to_contain_text("7 in the field")
    expect(sam).to_contain_text("Highest: General")
    assert page.evaluate("awake") == "screen"
    tap(page, "Ada Marshal", "Sam Spy", "Ada General", "Sam Miner")
    expect(sam).to_contain_text("No miner for the bombs")
    expect(page.get_by_role("group", name="Ada", exact=True)).to_contain_text(
        "Unbeatable: Marshal, General"
    )
    tap(page, "Ada Miner", "Sam Bomb", "Ada Miner", "Sam Flag")
    expect(page.get_by_text("Ada captured the flag.")).to_be_visible()
    press(page, "Finish the game")
    expect(page.get_by_label("Flag captured")).to_be_checked()
    press(page, "Save the game")
    expect(page.get_by_text("is kept on this device")).to_be_visible()
    page.reload()
    assert Game.objects.count() == 1

    go_online(page)
    expect(page.get_by_text("is saved now")).to_be_visible(timeout=20_000)
    page.get_by_role("link", name="Open it").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("You captured Sam’s flag")
    game = tracked()
    assert [side.lost for side in game.sides] == [
        losses("scout:2"),
        losses("marshal:1 spy:1 miner:1 bomb:1 flag:1"),
    ]
    assert (len(game.strikes), game.minutes) == (7, 1)


def test_an_open_tracker_needs_no_service_worker(on_home_network, owner):
    page = on_home_network(owner)
    start(page, owner, ruleset="barrage")
    assert page.evaluate("'serviceWorker' in navigator") is False
    tap(page, "Ada Marshal", "Sam Marshal")
    page.reload()
    go_offline(page)
    for rank in ("General", "Miner", "Spy", "Scout", "Scout"):
        tap(page, f"Sam {rank}", "Ada Bomb" if rank != "Miner" else "Ada General")
    expect(page.get_by_text("Sam has no piece left that can move.")).to_be_visible()
    press(page, "Finish the game", "Save the game")
    go_online(page)
    expect(page.get_by_text("is saved now")).to_be_visible(timeout=20_000)
    assert (tracked().ending, tracked().winner.name) == ("immobilization", "Ada")


def test_hidden_pieces_are_named_at_the_end_and_a_piece_is_rescued(open_page, owner):
    page = open_page(owner)
    start(page, owner, house_rules="silent_defense rescue")
    for attacker, result in (
        ("Ada General", "Hidden piece fell"),
        ("Ada Major", "Hidden piece won"),
        ("Sam Scout", "Both fell"),
    ):
        tap(page, attacker)
        press(page, result)
    expect(page.get_by_role("group", name="Sam", exact=True)).to_contain_text("38 in the field")
    tap(page, "Ada Rescue", "Ada Major")
    press(page, "Finish the game")
    page.get_by_label("I lost").check()
    page.get_by_label("Resignation").check()
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_contain_text("Name the hidden pieces first")
    page.get_by_label("Strike 1").select_option("Captain")
    press(page, "Save the game")
    page.wait_for_url(re.compile(r"/games/[\w-]{36}/$"))
    assert tracked().strikes == strikes("0 general+captain, 0 major-?, 1 scout=scout, 0 ^major")


def test_the_card_deck_has_no_counts(open_page, owner):
    page = open_page(owner)
    GameFactory(owner=owner, house_rules="aggressor_advantage")
    page.goto("/games/track/?opponent=Sam")
    page.get_by_label("Red", exact=True).check()
    page.locator("summary", has_text="Rules, date").click()
    page.get_by_label("Ruleset").select_option("dvorak")
    press(page, "Start the game")
    tap(page, "Ada Major", "Sam Major")
    tap(page, *["Ada Spy", "Sam Marshal"] * 2, "Ada Scout", "Sam Flag")
    press(page, "Finish the game", "Save the game")
    page.wait_for_url(re.compile(r"/games/[\w-]{36}/$"))
    assert tracked().sides[1].lost == losses("marshal:2 major:1 flag:1")


def test_a_lost_answer_does_not_make_two_games(open_page, owner):
    page = open_page(owner, service_workers="block")
    page.goto("/games/new/?opponent=Sam")
    page.get_by_label("I won").check()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/games/new/", lose_the_answer, times=1)
    press(page, "Save the game")
    expect(page.get_by_text("is kept on this device")).to_be_visible()
    page.goto("/games/")
    expect(page.get_by_text("is saved now")).to_be_visible()
    assert Game.objects.count() == 1


def test_a_waiting_game_outlasts_a_lapsed_sign_in_another_user_and_a_refusal(open_page, owner):
    GameFactory(owner=owner, opponent="Samantha")
    page = open_page(owner)
    await_offline_copy(page)
    go_offline(page)
    page.goto("/games/new/")
    page.get_by_role("button", name="Samantha").click()
    page.get_by_label("I won").check()
    page.locator("summary", has_text="Date, rules").click()
    page.get_by_label("Date", exact=True).fill("2560-01-01")
    press(page, "Save the game")
    page.context.clear_cookies(name="sessionid")
    go_online(page)
    expect(page.get_by_text("you are no longer signed in")).to_be_visible(timeout=20_000)

    sign_in(page, UserFactory())
    await_offline_copy(page)
    go_offline(page)
    page.goto("/games/new/")
    assert "Samantha" not in page.content()
    expect(page.locator("#outbox")).to_be_hidden()
    go_online(page)
    page.context.clear_cookies(name="sessionid")

    sign_in(page, owner)
    expect(page.get_by_text("1 January 2560 has not come yet")).to_be_visible()
    follow(page, "Look at it")
    press(page, "Save the game")
    expect(page.get_by_role("alert")).to_be_focused()
    page.goto("/games/")  # refused a second time, it still waits
    follow(page, "Look at it")
    page.get_by_label("Date", exact=True).fill("2024-01-01")
    press(page, "Save the game")
    page.wait_for_url(re.compile(r"/games/[\w-]{36}/$"))
    expect(page.locator("#outbox")).to_be_hidden()
    assert Game.objects.count() == owner.own_log.games.count() == 2


def test_the_site_can_be_installed(open_page, owner):
    page = open_page(owner)
    await_offline_copy(page)
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_the_tracker_agrees_with_the_rules_module_on_every_strike(open_page, owner):
    page = open_page(owner)
    page.goto("/games/track/")
    choices = [rules for count in range(7) for rules in combinations(BOARD_RULES, count)]
    cases = list(product(RULESETS, choices))
    found = page.evaluate(
        """async ([cases, ranks]) => {
            const { rulesFor } = await import("/static/games/rules.js");
            const description = JSON.parse(document.querySelector("#rules").textContent);
            return cases.map(([key, chosen]) => {
                const rules = rulesFor(description, key, chosen);
                const row = (attacker) => ranks.map((rank) => rules.resolve(attacker, rank));
                return ranks.filter(rules.canStrike).flatMap(row).join();
            });
        }""",
        [[[key, list(chosen)] for key, chosen in cases], list(RANKS)],
    )
    for (key, chosen), results in zip(cases, found, strict=True):
        rules = Rules(RULESETS[key], frozenset(chosen))
        pairs = product(filter(rules.can_strike, RANKS), RANKS)
        assert results.split(",") == [resolve_strike(*pair, rules) for pair in pairs]


def test_the_tracker_agrees_with_the_rules_module_on_whole_games(open_page, owner):
    page = open_page(owner)
    rng = random.Random(1)
    page.goto("/games/track/")
    games = [
        simulate_with_any_armies(
            Rules(RULESETS[key], frozenset(rng.sample(BOARD_RULES, 2))), "AB", rng
        )
        for key in ["barrage", "duel", "classic", "ultimate_lightning"] * 25
    ]
    found = page.evaluate(
        """async (games) => {
            const { rulesFor } = await import("/static/games/rules.js");
            const { position, outcome } = await import("/static/games/tracker/position.js");
            const description = JSON.parse(document.querySelector("#rules").textContent);
            return games.map(([key, chosen, events, ownArmies]) => {
                const rules = rulesFor(description, key, chosen, ownArmies);
                const armies = position(events, rules);
                return [armies.map((army) => army.lost), outcome(armies, rules)];
            });
        }""",
        [
            [g.ruleset, list(g.house_rules), events_as_json(g.strikes), [*map(dict, g.armies)]]
            for g in games
        ],
    )
    for game, (lost, outcome) in zip(games, found, strict=True):
        assert [{r: n for r, n in side.items() if n} for side in lost] == [
            s.lost for s in game.sides
        ]
        winner = game.sides.index(game.winner) if game.winner else None
        is_decided = game.ending == "flag" or game.ending.needs_board
        assert outcome == ({"ending": game.ending, "winner": winner} if is_decided else None)


def test_hidden_losses_narrow_down_what_can_be_left(open_page, owner):
    page = open_page(owner)
    start(page, owner, ruleset="barrage", house_rules="silent_defense rescue")
    sam = page.get_by_role("group", name="Sam", exact=True)
    for _ in range(4):
        tap(page, "Ada General")
        press(page, "Hidden piece fell")
    expect(sam).to_contain_text("No miner for the bombs")
    tap(page, "Ada General")
    expect(page.get_by_role("button", name="Hidden piece fell")).to_be_hidden()
    tap(page, "Sam Rescue", "Sam Miner")
    expect(sam).to_contain_text("Miners: at most 1")
    page.goto("/")
    expect(page.get_by_text("is still being tracked")).to_be_visible()


def test_undoing_a_rescue_hides_the_piece_that_it_showed(open_page, owner):
    page = open_page(owner)
    start(page, owner, house_rules="silent_defense rescue")
    tap(page, "Ada General")
    press(page, "Hidden piece fell")
    tap(page, "Sam Rescue", "Sam Miner")
    page.reload()
    press(page, "Undo")
    expect(page.get_by_text("1. Ada’s general took the hidden piece")).to_be_visible()


def test_going_back_to_the_strikes_keeps_the_result_until_they_decide_the_game(open_page, owner):
    page = open_page(owner)
    start(page, owner)
    press(page, "Finish the game")
    page.get_by_label("I lost").check()
    page.get_by_label("Resignation").check()
    page.get_by_label("Minutes").fill("45")
    press(page, "Back to the strikes")
    tap(page, "Ada Scout", "Sam Bomb")
    press(page, "Finish the game")
    expect(page.get_by_label("I lost")).to_be_checked()
    expect(page.get_by_label("Resignation")).to_be_checked()
    press(page, "Back to the strikes")
    tap(page, "Ada Scout", "Sam Flag")
    press(page, "Finish the game")
    expect(page.get_by_label("I won")).to_be_checked()
    expect(page.get_by_label("Minutes")).to_have_value("45")


def test_the_screen_stays_awake_in_a_browser_that_allows_it_only_on_a_tap(open_page, owner):
    page = open_page(owner)
    page.add_init_script(
        """navigator.wakeLock.request = async () => {
            if (window.event?.type !== "click") throw new Error("Not allowed");
            window.locks = (window.locks ?? 0) + 1;
            return { released: false };
        }"""
    )
    start(page, owner)
    assert page.evaluate("window.locks") == 1
