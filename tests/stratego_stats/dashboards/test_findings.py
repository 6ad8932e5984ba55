import datetime
import html
import json
import random
import re
from dataclasses import replace
from math import comb

import pytest
from django.conf import settings
from django.utils import translation

from fitting.gravon import CREDIT
from fitting.habits import fit_table, sides_of
from stratego_stats.dashboards.figures.chance import chance_of_at_least
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.rows import GameRow, SideRow
from stratego_stats.dashboards.insights.findings.habits import HABITS
from stratego_stats.dashboards.insights.findings.report import findings
from stratego_stats.dashboards.insights.findings.usual import (
    ENDINGS_KNOWN,
    RULESETS_KNOWN,
    TABLE,
    usual_rates,
)
from tests.factories import log_games
from tests.histories import (
    EQUALS,
    ME,
    STRONG_UNCLE,
    UNEQUALS,
    Pool,
    bare_result,
    history,
    share_with_a_finding,
)
from tests.records import army, record, strikes
from tests.support import text_of

# Sixteen pieces each, of a game in which nothing else is out of the ordinary.
ORDINARY = "marshal:1 colonel:1 major:1 captain:2 lieutenant:2 miner:2 scout:6 spy:1 bomb:1"
NO_MINERS = "marshal:1 colonel:1 major:1 captain:1 miner:5 scout:6 spy:1 bomb:1"


def a_loss(lost=NO_MINERS, ending="flag", **details):
    return record("loss", ending, lost=lost, captured=ORDINARY, **details)


def my_side(game):
    return next(sides_of(game.completed()))


def found_on(client, query=""):
    return client.get(f"/insights/{query}").context["findings"].found


def test_a_habit_is_told_with_its_counts_and_what_to_try_and_links_to_its_games(ada, owner):
    with_habit = log_games(owner, [a_loss()] * 8)
    log_games(owner, [a_loss(ORDINARY)] * 2 + [record("win")])
    page = ada.get("/insights/")
    text = text_of(page)
    assert re.search(r"Your miners are all gone in 8 of 10 losses; usual is [0-2] of 10\.", text)
    assert "To try: Keep a miner or two on the back rows" in text
    [finding] = page.context["findings"].found
    listed = [link for link, _record in ada.get(finding.url).context["rows"]]
    assert listed == [game.get_absolute_url() for game in reversed(with_habit)]


def test_a_fallen_flag_counts_as_a_flag_capture_where_the_ending_is_unknown(ada, owner):
    open_flag = ORDINARY.replace("bomb:1", "flag:1")
    log_games(owner, [a_loss(open_flag, ending="unknown")] * 10)
    rows = ada.get("/insights/").context["findings"].rows
    assert [(row.count, row.games) for row in rows if row.habit.key == "open_flag"] == [(10, 10)]


def test_another_players_page_names_them_and_tells_good_habits_too(ada, owner):
    log_games(owner, [a_loss(opponent="<Ben>")] * 10)
    page = ada.get("/insights/", {"player": "<Ben>"})
    assert "<Ben>" not in page.text
    assert "<Ben> takes all the other side’s miners in 10 of 10" in html.unescape(page.text)
    assert "A strength: Miner hunter" in text_of(page)


@pytest.mark.parametrize(("language", "you"), [("en", r"\byour?\b"), ("nl", r"\b(je|jij|jouw)\b")])
def test_only_the_readers_own_sentence_says_you(language, you):
    with translation.override(language):
        for habit in HABITS.values():
            assert re.search(you, str(habit.of_you).lower())
            assert "%(name)s" in str(habit.of_another)
            assert not re.search(you, f"{habit.title} {habit.of_another} {habit.advice}".lower())


@pytest.mark.parametrize(
    "details",
    [
        {"house_rules": "one_time_bombs"},
        {"armies": (None, army(general=0))},
        {"ending": "time"},
        {"ruleset": "dvorak"},
    ],
)
def test_games_without_their_like_in_the_reference_are_left_out(ada, owner, details):
    log_games(owner, [a_loss(**details)] * 10)
    assert "Note both sides’ fallen pieces" in text_of(ada.get("/insights/"))


def test_a_house_rule_voids_only_the_habit_that_it_touches(ada, owner):
    log_games(owner, [a_loss(house_rules="no_scout_strike")] * 10)
    counted = [row.habit.key for row in ada.get("/insights/").context["findings"].rows]
    assert "miners_gone" in counted
    assert "scouts_gone" not in counted


def test_without_a_finding_the_page_says_how_far_it_is(ada, owner):
    log_games(owner, [a_loss()] * 3)
    text = text_of(ada.get("/insights/"))
    assert "Nothing yet, after 3 games" in text
    assert "Track a game strike by strike" in text


SLOW_START = "0 scout=scout, " * 8 + "0 miner=miner, " * 2


@pytest.mark.parametrize(
    ("key", "shows", "does_not"),
    [
        ("scouts_gone", {"lost": "scout:8"}, {"lost": "scout:7"}),
        ("spy_wasted", {"lost": "spy:1"}, {"lost": "spy:1", "captured": "marshal:1"}),
        ("marshal_lost", {"lost": "marshal:1"}, {"lost": "marshal:1", "captured": "marshal:1"}),
        ("marshal_taken", {"captured": "marshal:1"}, {"lost": "marshal:1"}),
        ("officers_lost", {"lost": "colonel:1 major:1"}, {"lost": "colonel:1"}),
        ("officers_taken", {"captured": "major:2"}, {"captured": "major:2", "lost": "major:1"}),
        ("miners_gone", {"lost": "miner:5"}, {"captured": "miner:5"}),
        ("miners_taken", {"captured": "miner:5"}, {"captured": "miner:4"}),
        ("open_flag", {"captured": "bomb:1"}, {"lost": "bomb:1"}),
        ("bombs_cleared", {"captured": "bomb:3"}, {"captured": "bomb:2"}),
    ],
)
def test_what_the_final_pieces_show(key, shows, does_not):
    for pieces, expected in ((shows, True), (does_not, False)):
        game = record("loss", "flag", **{"lost": "", "captured": ""} | pieces)
        assert HABITS[key].shows_in(my_side(game)) is expected


@pytest.mark.parametrize(
    ("key", "shows", "does_not"),
    [
        ("marshal_to_spy", "1 spy+marshal", "0 spy+marshal"),
        ("spy_strikes", "0 spy+marshal", "0 marshal+spy"),
        ("high_on_bombs", "0 major-bomb", "0 captain-bomb, 1 major-bomb"),
        ("spy_early", "1 scout+spy", SLOW_START + "1 miner+spy"),
        ("general_early", "0 general=general", "1 scout-general, 0 general+major"),
    ],
)
def test_what_the_strikes_show_from_either_seat(key, shows, does_not):
    for events, expected in ((shows, True), (does_not, False)):
        game = record(strikes=strikes(events)).completed()
        _other, from_second_seat = sides_of(game.swapped())
        assert HABITS[key].shows_in(my_side(game)) is expected
        assert HABITS[key].shows_in(from_second_seat) is expected


def test_every_habit_has_a_usual_rate_in_every_kind_of_game_that_counts():
    for ruleset in RULESETS_KNOWN:
        for ending in ENDINGS_KNOWN:
            game = record("win", ending, ruleset=ruleset, strikes=strikes("0 scout=scout"))
            for side in sides_of(game.completed()):
                counted = {key for key, habit in HABITS.items() if habit.shows_in(side) is not None}
                assert counted <= usual_rates(side, 0).keys()


def test_a_stronger_opponent_and_a_longer_fight_excuse_a_habit():
    side = my_side(a_loss())
    rates = [usual_rates(side, lead)["officers_lost"] for lead in (-300, 0, 300)]
    assert rates[0] > rates[1] == rates[2]
    to_the_end = my_side(a_loss("general:1 captain:4 lieutenant:4 sergeant:4 miner:5 scout:8"))
    assert usual_rates(to_the_end, 0)["miners_gone"] > 2 * usual_rates(side, 0)["miners_gone"]


def test_a_habit_at_its_usual_rate_is_rarely_a_finding_and_a_planted_one_is():
    with_habit = my_side(a_loss())
    without = my_side(a_loss(ORDINARY))

    def times_found(rate):
        def draw(rng, chance):
            return with_habit if rng.random() < rate else without

        return share_with_a_finding(draw, 40, 40, habit=HABITS["miners_gone"])

    usual = usual_rates(with_habit, 0)["miners_gone"]
    assert times_found(usual) < 0.05
    assert times_found(usual + 0.4) > 0.9


@pytest.mark.parametrize("opponents", [EQUALS, UNEQUALS])
@pytest.mark.parametrize("size", [40, 120])
def test_the_opponents_strength_and_luck_rarely_yield_a_finding(opponents, size):
    assert share_with_a_finding(bare_result, size, 100, opponents) < 0.05


def test_a_colour_that_matters_against_the_same_opponents_is_found(ada, owner):
    as_red = [record("win", colour="red")] * 18 + [record("loss", colour="red")] * 4
    as_blue = [record("win", colour="blue")] * 3 + [record("loss", colour="blue")] * 17
    log_games(owner, as_red + as_blue)
    [finding] = found_on(ada)
    assert finding.sentence == (
        "You won 3 of 20 games as Blue. "
        "Going by all games against those opponents, that would be about 10."
    )
    assert ada.get(finding.url).context["page"].paginator.count == 20
    assert found_on(ada, "?player=Ben")[0].sentence.startswith("Ben won 17 of 20 games as Red.")


def test_losing_to_the_uncle_on_sundays_says_nothing_of_sundays(ada, owner):
    sunday = datetime.date(2024, 3, 3)
    saturday = datetime.date(2024, 3, 2)
    log_games(owner, [record("loss", opponent="Uncle", date=sunday)] * 20)
    log_games(owner, [record("win", date=saturday)] * 20)
    assert found_on(ada) == []


def test_an_opponent_whom_the_ratings_do_not_explain_is_found_unless_archived():
    def game(number, winner, loser):
        sides = (SideRow(winner, "win", "", None, None), SideRow(loser, "loss", "", None, None))
        return GameRow(number, None, "classic", "", "unknown", None, None, "", b"", "", sides)

    circle = [(ME, 2), (2, 3), (3, ME)] * 15
    plays = History([game(number, *pair) for number, pair in enumerate(circle)]).plays_of(ME)
    selection = replace(history(bare_result, 0, random.Random(0)), plays=plays)
    [finding] = findings(replace(selection, archived=frozenset({2}))).found
    assert finding.sentence.startswith("You won 0 of 15 games against Cas. Going by the ratings")
    assert findings(replace(selection, archived=frozenset({2, 3}))).found == []


@pytest.mark.parametrize(("count", "events"), [(7, 10), (42, 100)])
def test_the_chance_of_a_count_agrees_with_the_binomial(count, events):
    tail = sum(comb(events, k) * 0.35**k * 0.65 ** (events - k) for k in range(count, events + 1))
    assert chance_of_at_least(count, [0.35] * events) == pytest.approx(tail, rel=0.03)


def test_the_manual_lists_each_habit():
    manual = (settings.BASE_DIR / "docs/statistics.md").read_text()
    assert [key for key, habit in HABITS.items() if str(habit.title) not in manual] == []


@pytest.mark.slow
def test_the_shipped_table_is_what_its_script_makes(gravon_games):
    assert json.loads(TABLE.read_text()) == {"source": CREDIT, "curves": fit_table(gravon_games)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "opponents"),
    [
        ({}, EQUALS),
        ({"ending": "flag"}, EQUALS),
        ({"ruleset": "barrage"}, EQUALS),
        ({}, UNEQUALS),
        ({}, (STRONG_UNCLE,)),
    ],
)
def test_histories_drawn_from_real_games_rarely_yield_a_finding(gravon_games, kind, opponents):
    pool = Pool(gravon_games, **kind)
    for size in (20, 50, 200):
        assert share_with_a_finding(pool.draw, size, 200, opponents) < 0.05


@pytest.mark.slow
def test_each_habit_is_found_where_it_is_planted_in_real_games(gravon_games):
    pool = Pool(gravon_games)
    for habit in HABITS.values():
        assert share_with_a_finding(pool.with_habit(habit), 400, 5, habit=habit) == 1, habit.key
