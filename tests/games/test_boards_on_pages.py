import random
from dataclasses import replace

import pytest

from games.models import Game
from games.rules import RULESETS, Rules
from games.rules.playing import play_out
from games.wording.labels import ENDING_NAMES, HOUSE_RULE_NAMES, WIN_CONDITION_NAMES
from stratego_stats.sharing.models import Share
from tests.commands import run
from tests.factories import log_games
from tests.records import record
from tests.support import form_values, links_in, text_of


@pytest.fixture
def game(owner):
    played = play_out(Rules(RULESETS["barrage"]), ["Ben", "Ada"], random.Random(2))
    return log_games(owner, [played])[0]


def test_the_board_is_shared_only_by_choice(ada, client, game):
    url = ada.post(f"/shares/new/game/{game.uuid}/")["Location"]
    assert 'id="moves"' not in client.get(Share.objects.get().link).text
    ada.post(f"{url}change/", {"show_board": "on"})
    assert 'id="moves"' in client.get(Share.objects.get().link).text


def test_an_edit_keeps_the_moves_and_cannot_contradict_them(ada, game):
    url = f"{game.get_absolute_url()}edit/"
    before = game.record()
    values = form_values(ada.get(url))
    assert "not those of the recorded moves" in text_of(ada.post(url, values | {"colour": "red"}))
    ada.post(url, values | {"notes": "Good one"})
    assert Game.objects.get().record() == replace(before, notes="Good one")


def test_the_heat_map_leads_to_its_games(ada, owner, game):
    log_games(owner, [record()])
    page = ada.get("/insights/setups/")
    assert "From 1 game in which you know" in text_of(page)
    assert "1 other game is left out" in text_of(page)
    links = [link for link in links_in(page) if "spot=" in link]
    assert len(links) == 9  # flag, bomb and marshal, each in its heading, map and table
    for link in links:
        assert game.get_absolute_url() in links_in(ada.get(link))


def test_the_demo_has_games_on_the_board(db):
    run("seed_demo", "--games", 6)
    assert Game.objects.exclude(setup=b"").count() == 2


def test_the_rules_page_has_all_that_the_module_knows(client):
    page = text_of(client.get("/rules/"))
    for name in (*ENDING_NAMES.values(), *HOUSE_RULE_NAMES.values(), *WIN_CONDITION_NAMES.values()):
        assert str(name) in page
    for words in (
        "Compact: 30 pieces",
        "Spy strikes beats Marshal Flag falls with Spy",
        "1 general, 2 colonels",
        "Betrayal",
    ):
        assert words in page
