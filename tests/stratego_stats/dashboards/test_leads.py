import datetime
import html
import json
import re
from statistics import fmean
from unittest import mock

import pytest

from fitting.leads import outcomes
from games.forms.filters import GameFilter
from games.rules.chance import chance_model
from players.access import own_player
from stratego_stats.dashboards import pages
from stratego_stats.dashboards.figures import leads
from stratego_stats.dashboards.numbers import percent
from stratego_stats.dashboards.selection import select
from stratego_stats.sharing.snapshot import freeze, thaw
from tests.factories import log_games
from tests.records import army, record, strikes
from tests.support import text_of

DAY = datetime.date(2024, 3, 9)
BEHIND = "0 marshal-bomb, 0 general-bomb, 0 colonel-bomb"
FURTHER_BEHIND = f"{BEHIND}, 0 colonel-bomb, 0 major-bomb"
AHEAD = "1 marshal-bomb, 1 general-bomb, 1 colonel-bomb"


def tracked(result, fight, **details):
    return record(result, strikes=strikes(fight), date=DAY, **details)


def plays_of(owner, *records):
    log_games(owner, records)
    return select(GameFilter({}, me=own_player(owner))).plays


@pytest.fixture
def games(owner):
    played = {
        "comeback": tracked("win", BEHIND),
        "greatest": tracked("win", FURTHER_BEHIND, opponent="Cas").swapped(),
        "stayed behind": tracked("loss", BEHIND),
        "kept": tracked("win", AHEAD),
        "lost": tracked("loss", AHEAD).swapped(),
        "drawn": tracked("draw", AHEAD),
        "close": tracked("win", "0 scout=scout, 0 scout+flag", ending="flag"),
        "void": tracked("win", FURTHER_BEHIND, house_rules="rescue"),
        "cards": tracked("win", FURTHER_BEHIND, ruleset="dvorak"),
        "untracked": record(date=DAY),
    }
    logged = log_games(owner, played.values())
    return {name: game.get_absolute_url() for name, game in zip(played, logged, strict=True)}


def listed(client, url, games):
    """The names of the games that a link lists, oldest first."""
    names = {url: name for name, url in games.items()}
    rows = client.get(html.unescape(url)).context["rows"]
    return [names[link] for link, _record in reversed(rows)]


def lowest_chance(fight):
    game = tracked("win", fight)
    return percent(min(chance_model(game.rules, game.armies).along(game.strikes)))


def test_each_count_of_leads_and_comebacks_leads_to_its_games(ada, games):
    page = ada.get("/figures/")
    assert "Leads kept 1 of 3 33%; usual is" in text_of(page)
    panel = page.context["leads"]
    found = {
        outcome.label: [listed(ada, count.url, games) for count in (outcome.games, outcome.out_of)]
        for outcome in panel.outcomes
    }
    assert found == {
        "Leads kept": [["kept"], ["kept", "lost", "drawn"]],
        "Leads thrown away": [["lost", "drawn"], ["kept", "lost", "drawn"]],
        "Comebacks": [["comeback", "greatest"], ["comeback", "greatest", "stayed behind"]],
    }


def test_games_are_left_out_each_for_its_own_reason(ada, games):
    notes = ada.get("/insights/?metric=comebacks").context["answer"].left_out
    assert [(note.text[:30], listed(ada, note.url, games)) for note in notes] == [
        ("1 game that was not tracked is", ["untracked"]),
        ("2 games under rules for which ", ["void", "cards"]),
        ("4 games with no big setback ar", ["kept", "lost", "drawn", "close"]),
    ]


@pytest.mark.parametrize("path", ["/figures/", "/review/?year=2024"])
def test_the_greatest_comeback_is_a_personal_best(ada, games, path):
    page = ada.get(path)
    words = f"Greatest comeback From a {lowest_chance(FURTHER_BEHIND)} chance against Cas"
    assert words in text_of(page)
    link = re.search(r'Greatest comeback</dt>\s*<dd[^>]*>\s*<a href="([^"]+)"', page.text)[1]
    assert link == games["greatest"]


def test_a_frozen_link_keeps_the_greatest_comeback_and_the_leads(owner, games):
    stored = json.dumps(freeze(select(GameFilter({}, me=own_player(owner)))))
    page = pages.dashboard(thaw(json.loads(stored)))
    assert page["bests"][0].figure == f"From a {lowest_chance(FURTHER_BEHIND)} chance"
    assert [outcome.games.text for outcome in page["leads"].outcomes] == [1, 2, 2]


def test_without_a_lead_or_a_comeback_the_page_says_nothing_of_them(ada, owner):
    log_games(owner, [record(), tracked("win", "0 scout=scout")])
    assert "omeback" not in text_of(ada.get("/figures/"))


def test_a_win_by_forfeit_is_not_the_greatest_comeback(owner):
    plays = plays_of(
        owner, tracked("win", FURTHER_BEHIND, ending="forfeit"), tracked("win", BEHIND)
    )
    assert leads.greatest_comeback(plays) is plays[1]


def test_taking_the_last_movable_piece_is_no_lead():
    armies = (army("barrage"),) * 2
    game = record(ruleset="barrage")
    trades = "0 scout=scout, 0 miner=miner, 0 general=general, 0 spy=spy, 0 scout=scout"
    before = leads.extremes_by_seat(strikes(trades), game.rules, armies)
    for end in ("1 marshal-bomb", "1 marshal-bomb, 0 marshal+flag"):
        assert leads.extremes_by_seat(strikes(f"{trades}, {end}"), game.rules, armies) == before


def test_each_side_is_weighed_with_its_own_army(owner):
    game = tracked("win", "0 scout=scout", armies=(army(marshal=0, general=0, colonel=0), None))
    plays = plays_of(owner, game, game.swapped())
    assert [leads.came_back(play) for play in plays] == [True, True]
    assert [leads.kept_lead(play) for play in plays] == [None, None]


def test_after_a_write_only_the_new_games_strikes_are_gone_through(ada, owner, games):
    leads._kept_extremes.cache_clear()
    ada.get("/figures/")
    log_games(owner, [tracked("win", f"{AHEAD}, 1 spy-bomb")])
    with mock.patch.object(leads, "extremes_by_seat", wraps=leads.extremes_by_seat) as weigh:
        assert "Leads kept 2 of 4" in text_of(ada.get("/figures/"))
        assert ada.get("/insights/?metric=comebacks&player=Ben").context["answer"].groups
    assert weigh.call_count == 1


@pytest.mark.slow
def test_what_is_called_usual_is_what_the_reference_games_show(gravon_games):
    counted = outcomes(gravon_games)
    assert len(counted) == 2
    for name, wins in counted.items():
        assert getattr(leads, name) == pytest.approx(fmean(wins), abs=0.005)
