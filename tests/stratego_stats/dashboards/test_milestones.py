import datetime
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from games.forms.filters import GameFilter
from games.rules import Army
from games.rules.packing import pack_events, pack_losses
from players.access import own_player
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.milestones.catalogue import MILESTONES, collect
from stratego_stats.dashboards.figures.rows import GameRow, SideRow
from stratego_stats.dashboards.panels.milestones import Shelf
from stratego_stats.dashboards.selection import select
from tests.factories import GameFactory, log_games
from tests.records import army, party, record, strikes
from tests.support import links_in, text_of

DAY = datetime.date(2024, 3, 9)
RESULTS = {"W": "win", "D": "draw", "L": "loss"}
NO_MARSHAL = army(marshal=0)
FOUR_BOMBS = army(bomb=4)


def earned_by_ada(*games):
    """The key of each milestone, with the number of the game that earned it."""
    players = {"Ada": 1}
    rows = []
    for number, game in enumerate((game.completed() for game in games), 1):
        sides = tuple(
            SideRow(
                player=players.setdefault(side.name, len(players) + 1),
                result=side.result,
                colour=side.colour or "",
                lost=pack_losses(side.lost),
                army=game.army_of(side),
            )
            for side in game.sides
        )
        row = GameRow(
            game=number,
            date=game.date,
            ruleset=game.ruleset,
            house_rules=" ".join(game.house_rules),
            ending=game.ending,
            moves=None,
            minutes=None,
            place="",
            strikes=pack_events(game.strikes),
            win_condition=game.win_condition or "",
            sides=sides,
        )
        rows.append(row)
    return {one.milestone.key: one.play.game for one in collect(History(rows).plays_of(1)).earned}


def series(results, **details):
    return [record(RESULTS[letter], **details) for letter in results]


def tracked(text, ending="flag", **details):
    return record("win", ending, strikes=strikes(text), **details)


FEATS = {
    "first_flag": {
        True: [
            record("win", "flag"),
            record("win", "unknown", captured="flag:1"),
            party("most_flags", "WLL", "210"),
        ],
        False: [record("win"), record("win", "resignation"), record("loss", "flag")],
    },
    "no_marshal": {
        True: [record(lost="marshal:1"), record(armies=(NO_MARSHAL, None))],
        False: [
            record(),
            record(lost="general:1"),
            record("loss", lost="marshal:1"),
            record(lost="marshal:1", ruleset="dvorak"),
            record(lost="marshal:1", ruleset="other"),
            record(armies=(None, NO_MARSHAL)),
            record("win", "forfeit", armies=(NO_MARSHAL, None)),
            record(lost="marshal:1", armies=(Army({"marshal": 2, "flag": 1}), None)),
            tracked("0 marshal-bomb, 0 ^marshal, 0 spy+flag", house_rules="rescue"),
        ],
    },
    "every_bomb": {
        True: [
            record("loss", captured="bomb:6"),
            record(captured="bomb:2", ruleset="duel"),
            record(captured="bomb:4", armies=(None, FOUR_BOMBS)),
        ],
        False: [
            record(),
            record(captured="bomb:5", lost="bomb:6"),
            record(captured="bomb:6", house_rules="one_time_bombs"),
            record(captured="bomb:6", house_rules="movable_bombs"),
            record(captured="bomb:2", ruleset="ultimate_lightning"),
            record(captured="bomb:6", ruleset="dvorak"),
            record(captured="bomb:4", armies=(FOUR_BOMBS, None)),
            record(captured="", armies=(None, Army({"scout": 3, "flag": 1}))),
        ],
    },
    "spy": {
        True: [tracked("0 spy+marshal", "resignation")],
        False: [
            record(captured="marshal:1", lost=""),
            tracked("1 spy+marshal", "resignation"),
            tracked("1 marshal+spy", "resignation"),
        ],
    },
    "last_miner": {
        True: [
            tracked("0 miner-general, 0 miner+flag", ruleset="duel"),
            tracked("0 miner+flag", armies=(Army({"miner": 1, "flag": 1}), None)),
        ],
        False: [
            tracked("0 miner+flag", ruleset="duel"),
            tracked("0 miner+flag", ruleset="dvorak"),
            tracked("0 miner-general, 0 spy+flag", ruleset="duel"),
            record("win", "flag", lost="miner:4"),
        ],
    },
    "few_losses": {
        True: [record(lost="scout:8 miner:2"), record(lost="scout:2", ruleset="barrage")],
        False: [record(), record(lost="scout:8 miner:3"), record("win", "forfeit", lost="")],
    },
    "outnumbered": {
        True: [record(armies=(FOUR_BOMBS, None))],
        False: [record(), record(armies=(None, FOUR_BOMBS))],
    },
}


@pytest.mark.parametrize(
    ("key", "game", "earns"),
    [
        (key, game, earns)
        for key, cases in FEATS.items()
        for earns, games in cases.items()
        for game in games
    ],
)
def test_a_feat_is_earned_only_by_a_game_whose_record_shows_it(key, game, earns):
    assert (key in earned_by_ada(game)) is earns


@pytest.mark.parametrize(
    ("key", "results", "number"),
    [
        ("streak", "WWDWWW", 6),
        ("lead", "WWW", None),
        ("lead", "WLW", None),
        ("lead", "LWDWLLWW", 4),
        ("revenge", "LLWLLLW", 7),
        ("revenge", "LLLDW", None),
        ("hundred_games", "L" * 101, 100),
        ("three_in_a_day", "LLL", None),
    ],
)
def test_a_run_of_games_earns_its_milestone_once_in_the_game_that_completes_it(
    key, results, number
):
    assert earned_by_ada(*series(results)).get(key) == number


def test_each_milestone_has_a_picture_of_its_own():
    paths = [finders.find(f"dashboards/medals/{milestone.key}.svg") for milestone in MILESTONES]
    assert len({Path(path).read_text() for path in paths}) == len(MILESTONES)


def test_a_childs_shelf_leads_to_her_games_and_shows_how_near_the_next_milestones_are(ada, owner):
    games = log_games(owner, series("LLWW", player="Mia", me=False, date=DAY))
    response = ada.get("/milestones/?player=Mia&ruleset=duel")
    earned, to_earn = text_of(response).split("Within reach")
    assert "<h1>Mia</h1>" in response.text
    assert "4 of 23 earned" in earned
    assert "First win against Ben Beat someone for the first time. 9 Mar 2024" in earned
    assert games[2].get_absolute_url() in links_in(response)
    assert to_earn.startswith(" On fire Win three games in a row. 2 of 3 Overtaking Ben")
    assert "Play ten games. 4 of 10" in to_earn


def test_someone_without_a_game_sees_every_milestone_to_earn(ada):
    page = text_of(ada.get("/milestones/"))
    assert [milestone.key for milestone in MILESTONES if milestone.line not in page] == []


def test_a_milestone_names_no_archived_player(ada, owner):
    log_games(owner, [*series("W", opponent="Gus"), *series("L", opponent="Hal")])
    owner.own_log.players.filter(name__in=["Gus", "Hal"]).update(is_archived=True)
    page = text_of(ada.get("/milestones/"))
    assert "A new conquest" in page
    assert "Gus" not in page
    assert "Hal" not in page


def test_the_strip_has_the_newest_first_whatever_the_filter(owner):
    GameFactory(owner=owner, result="draw", date=DAY)
    GameFactory(owner=owner, result="win", date=DAY - datetime.timedelta(1))
    shelf = Shelf(select(GameFilter({"ruleset": "duel"}, me=own_player(owner))))
    assert [medal.key for medal in shelf.newest] == ["draw", "first_game", "first_win", "beaten"]
    strip = render_to_string("dashboards/milestones/strip.html", {"shelf": shelf})
    assert '<a href="/milestones/?player=Ada">4 of 23 earned</a>' in strip
