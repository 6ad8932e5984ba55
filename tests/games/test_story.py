import random
import re
import zipfile
from dataclasses import replace

import pytest
from django.utils import translation

from games.importing.services import upload
from games.models import Game
from games.rules import RULESETS, HouseRule, Rules
from games.rules.chance import chance_model
from games.rules.playing import play_out
from games.rules.story import strike_moves
from games.story import story
from games.wording.story import chance_text, strike_clause
from tests.factories import log_games
from tests.records import record, strikes
from tests.support import links_in, text_of

COMEBACK = strikes(
    "1 spy+marshal, 0 scout=scout, 1 marshal+general, 0 scout=scout, 1 marshal-bomb, "
    "0 miner=miner, 1 general-bomb, 0 scout+flag"
)
NOTE = "The chance sees the pieces and not the board"


@pytest.fixture
def page_of(ada, owner):
    return lambda game: ada.get(log_games(owner, [game])[0].get_absolute_url())


def test_a_tracked_game_tells_its_story_above_its_pieces(page_of):
    game = record("win", "flag", strikes=COMEBACK)
    chances = [chance_text(chance) for chance in chance_model(game.rules).along(COMEBACK)]
    text = text_of(page_of(game))
    assert f"You came back to win from a chance of {chances[4]}." in text
    turn = f"Strike 1: Ben’s spy took your marshal. {chances[0]} to {chances[1]}."
    assert text.index(turn) < text.index("Strike by strike") < text.index("still standing")
    assert text.count(NOTE) == 1
    assert "estimate" not in text


def test_the_story_is_the_readers_from_either_seat():
    game = record("win", "flag", strikes=COMEBACK)
    assert story(game.swapped()) == story(game)


def test_a_game_of_others_is_told_by_their_names():
    told = story(record("win", "flag", me=False, strikes=COMEBACK))
    assert told.verdict.startswith("Ada came back")
    assert told.graph.title == "Ada’s chance of winning"
    assert told.graph.turns[0].what == "Ben’s spy took Ada’s marshal"


@pytest.mark.parametrize(
    ("strike", "english", "dutch"),
    [
        ("1 spy+marshal", "Ben’s spy took your marshal", "de spion van Ben sloeg jouw maarschalk"),
        ("0 major-bomb", "your major ran into Ben’s bomb", "jouw majoor liep op de bom van Ben"),
        (
            "0 major-?",
            "your major struck a hidden piece and fell",
            "jouw majoor viel een onbekend stuk aan en verloor",
        ),
    ],
)
def test_a_strike_is_told_in_both_languages(strike, english, dutch):
    assert strike_clause(record(), *strikes(strike)) == english
    with translation.override("nl"):
        assert strike_clause(record(), *strikes(strike)) == dutch


def test_only_a_decided_game_reads_as_certain():
    assert list(map(chance_text, (0, 0.001, 0.999, 1))) == ["0%", "1%", "99%", "100%"]


def test_half_a_percent_is_rounded_up_as_the_tracker_and_the_records_do():
    assert chance_text(0.125) == "13%"


def test_the_graph_is_drawn_with_decimal_points_in_dutch_too(page_of, ada, settings):
    ada.cookies[settings.LANGUAGE_COOKIE_NAME] = "nl"
    page = page_of(record("win", "flag", strikes=COMEBACK))
    assert "Jouw winstkans" in page.text
    assert re.search(r'<circle cx="12\.50%" cy="\d+\.\d+%"', page.text)


def test_a_move_record_counts_moves():
    game = play_out(Rules(RULESETS["barrage"]), ["Ada", "Ben"], random.Random(2))
    told = story(game)
    assert [step.at for step in told.steps] == strike_moves(game)
    assert told.graph.length == game.moves
    assert told.graph.turns[0].when == f"Move {told.graph.turns[0].at}"


def test_another_army_gets_an_estimate(page_of):
    page = page_of(record(ruleset="duel", strikes=strikes("0 spy+marshal")))
    assert "the chance is an estimate" in text_of(page)


def test_a_house_rule_that_voids_the_chance_keeps_the_timeline_and_the_board(page_of):
    rules = Rules(RULESETS["duel"], frozenset({HouseRule.AGGRESSOR_ADVANTAGE}))
    page = page_of(play_out(rules, ["Ada", "Ben"], random.Random(5)))
    assert 'class="plot"' not in page.text
    assert 'type="range"' in page.text
    assert "Strike by strike" in text_of(page)
    assert "No chance of winning is shown" in text_of(page)


def test_the_card_deck_has_a_timeline_and_no_chance():
    told = story(record(ruleset="dvorak", strikes=strikes("0 spy+marshal")))
    assert (told.verdict, told.graph, len(told.steps)) == ("", None, 1)


def test_final_pieces_say_what_they_show(page_of):
    game = record("win", "flag", lost="marshal:1 general:1 colonel:2", captured="scout:1")
    assert "You won from behind. The pieces at the end gave you" in text_of(page_of(game))
    voided = replace(game, house_rules=frozenset({HouseRule.RESCUE}))
    for silent in (voided, record()):
        assert NOTE not in text_of(page_of(silent))


def test_an_imported_gravon_game_leads_to_its_story(ada, owner, reference_data):
    with zipfile.ZipFile(reference_data / "gravon/strados2014-4.zip") as archive:
        data = archive.read("classic-2014.4-31.xml")
    url = upload(user=owner, files=[("game.xml", data)]).get_absolute_url()
    done = ada.post(f"{url}confirm/", follow=True)
    game_url = Game.objects.get().get_absolute_url()
    assert game_url in links_in(done)
    assert re.search(r"Move \d+: Player \d’s \w+ .+?\. \d+% to \d+%\.", text_of(ada.get(game_url)))
