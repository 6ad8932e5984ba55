"""A player's pieces beside what is usual, as the pages show them."""

import html
import re

import pytest

from games.rules import Rank, Result
from stratego_stats.dashboards.figures.usual_pieces import usual
from stratego_stats.dashboards.numbers import percent
from stratego_stats.sharing.models import Share
from tests.factories import log_games
from tests.records import army, record, strikes
from tests.support import text_of

# What online players lose in a game that ends with the flag, to the nearest piece.
ORDINARY = (
    "colonel:2 major:2 captain:3 lieutenant:3 sergeant:3 scout:7 bomb:1 marshal:1 general:1 spy:1"
)
TRACKED = "0 major-bomb, 0 scout-bomb, 1 spy+marshal, 0 scout=scout, 1 general-bomb"


def losses(count, miners=3, ending="flag", **details):
    return [record("loss", ending, lost=f"{ORDINARY} miner:{miners}", **details)] * count


def usual_text(rank, ending, reference="classic", result=Result.LOSS):
    return f"usual {percent(usual(reference, result, ending).share_lost[rank])}"


def battles(client, query=""):
    return text_of(client.get(f"/battles/{query}"))


def test_a_habit_comes_first_in_a_sentence(ada, owner):
    log_games(owner, losses(10, miners=0))
    page = battles(ada)
    assert "You lose fewer miners than other players. 0% of them in 10 losses, where" in page
    assert "played on gravon.de" in page


def test_someone_elses_habit_is_told_by_their_name(ada, owner):
    log_games(owner, losses(10, miners=0))
    assert "Ben captures fewer miners than other players." in battles(ada, "?player=Ben")


def test_a_few_games_are_no_habit(ada, owner):
    log_games(owner, losses(4, miners=0))
    page = battles(ada)
    assert "Lost 100 4 games" in page
    assert "usual" not in page
    log_games(owner, losses(3, miners=0))
    page = battles(ada)
    assert "A loss costs you about 25 pieces. Usual is 28. No rank stands out so far" in page


@pytest.mark.parametrize("ending", ["flag", "resignation", "immobilization"])
def test_what_is_usual_follows_how_the_games_ended(ada, owner, ending):
    log_games(owner, losses(5, ending=ending))
    assert f"Miner 60% {usual_text(Rank.MINER, ending)}" in battles(ada)


def test_a_fallen_flag_tells_an_ending_that_was_not_recorded(ada, owner):
    log_games(owner, [record("loss", lost="miner:3 flag:1")] * 5)
    assert usual_text(Rank.MINER, "flag") != usual_text(Rank.MINER, "unknown")
    assert f"Miner 60% {usual_text(Rank.MINER, 'flag')}" in battles(ada)


def test_each_ruleset_is_held_against_its_own_online_games(ada, owner):
    barrage = record("loss", "flag", ruleset="barrage", lost="miner:1")
    log_games(owner, [*losses(6), *[barrage] * 5])
    page = ada.get("/battles/")
    assert f"Miner 60% {usual_text(Rank.MINER, 'flag')}" in text_of(page)
    assert "5 games with other rules, or forfeits, are left out." in text_of(page)
    link = re.search(r'href="(/battles/[^"]+)">Barrage', page.text)[1]
    page = text_of(ada.get(html.unescape(link)))
    assert f"Miner 100% {usual_text(Rank.MINER, 'flag', 'barrage')}" in page
    assert "estimate" not in page


def test_shares_are_of_ones_own_army_and_then_an_estimate_that_names_no_habit(ada, owner):
    armies = (army(miner=2, marshal=0), None)
    log_games(owner, [record("loss", "flag", lost="miner:1", armies=armies)] * 10)
    page = battles(ada)
    assert f"Miner 50% {usual_text(Rank.MINER, 'flag')}" in page
    assert "Marshal" not in page
    assert "an estimate for 10 games" in page
    assert "than other players" not in page


def test_a_small_army_with_a_rank_that_barrage_lacks_is_compared_with_classic(ada, owner):
    armies = (army("barrage", major=1), None)
    log_games(owner, [record(ruleset="barrage", lost="major:1", armies=armies)] * 5)
    assert "Major 100% usual" in battles(ada)


def test_house_rules_that_change_what_falls_get_no_comparison(ada, owner):
    log_games(owner, losses(10, house_rules="one_time_bombs"))
    page = battles(ada)
    assert "Miner 60% Scout" in page
    assert "online games are no comparison" in page
    assert "usual" not in page.lower()


def test_card_games_have_their_totals_alone(ada, owner):
    log_games(owner, [record(ruleset="dvorak", lost="scout:9", captured="bomb:1")] * 5)
    assert "Captured 5 5 games Lost 45 5 games Scout 0 45 Bomb 5 0" in battles(ada)


def test_tracked_games_tell_what_pieces_fall_to_from_either_seat(ada, owner):
    tracked = record(strikes=strikes(TRACKED)).completed()
    hidden = record(strikes=strikes("0 major-?"), house_rules="silent_defense")
    log_games(owner, [*[tracked] * 3, *[tracked.swapped()] * 2, hidden])
    page = battles(ada)
    assert "Strikes Bombs cost you 2.0 pieces a game. Usual is" in page
    assert re.search(r"Marshal falls to Spy 100% usual \d+% 5×", page)
    assert re.search(r"Scout falls to Even trade 50% usual \d+% 5× Bomb 50%", page)
    assert "General falls to" not in page


def test_each_count_leads_to_exactly_its_games(ada, owner):
    log_games(
        owner,
        [
            *losses(6),
            *[record(strikes=strikes(TRACKED))] * 5,
            *[record(captured="spy:1")] * 2,
            *losses(2, house_rules="rescue"),
            record(ending="forfeit", lost="", captured=""),
            record(),
        ],
    )
    links = re.findall(r'href="([^"]*compared=[^"]*)">(\d+) game', ada.get("/battles/").text)
    assert [count for _, count in links] == ["5", "7", "6", "5", "3"]
    for url, count in links:
        assert re.search(r"<h1>\s*(\d+) game", ada.get(html.unescape(url)).text)[1] == count


@pytest.mark.parametrize("choices", [{}, {"frozen": "on"}])
def test_a_shared_link_has_the_comparison(ada, owner, client, choices):
    log_games(owner, losses(10, miners=0))
    url = ada.post("/shares/new/stats/")["Location"]
    ada.post(f"{url}change/", {"show_names": "on", **choices})
    share = Share.objects.get()
    assert bool(share.frozen_on) == bool(choices)
    page = client.get(share.link)
    assert "Ada loses fewer miners than other players." in text_of(page)
    assert "compared=" not in page.text
