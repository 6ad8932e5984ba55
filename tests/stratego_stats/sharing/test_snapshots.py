import datetime
import json
from dataclasses import dataclass, replace
from unittest import mock

from games.forms.filters import GameFilter
from players.access import own_player
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.selection import select
from stratego_stats.sharing import snapshot
from stratego_stats.sharing.snapshot import freeze, thaw
from tests.factories import log_games
from tests.records import army, party, record

DAY = datetime.date(2024, 3, 9)
GAMES = [
    record("draw", opponent="Cas"),
    record(
        "win",
        "flag",
        colour="red",
        lost="scout:2",
        captured="spy:1",
        date=DAY,
        moves=120,
        minutes=30,
    ),
    record(
        player="Ben", opponent="Ada", me=False, ruleset="barrage", house_rules="rescue", date=DAY
    ),
    party("first_flag", "WLL", "100", date=DAY),
]
# What 0.2.0 stored for these games.
RELEASED = """{"version": 1, "plays": {"game": [1, 2, 3, 4],
"date": [null, "2024-03-09", "2024-03-09", "2024-03-09"],
"ruleset": ["classic", "classic", "barrage", "dvorak"], "house_rules": ["", "", "rescue", ""],
"ending": ["unknown", "flag", "unknown", "flag"], "moves": [null, 120, null, null],
"minutes": [null, 30, null, null], "place": ["", "", "", ""], "strikes": ["", "", "", ""],
"win_condition": ["", "", "", "first_flag"], "player": [1, 1, 1, 1],
"result": ["draw", "win", "loss", "win"], "colour": ["", "red", "", ""],
"lost": [null, "000000000000000002000000", null, null], "opponent": [2, 3, 3, null],
"captured": [null, "000000000000000000010001", null, null], "seat": [0, 0, 1, 0],
"rating": [1500, 1500, 1569, null], "opponent_rating": [1500, 1500, 1420, null],
"rating_change": [0, 69, -84, null], "party": [[], [], [], [[3, "loss"], [2, "loss"]]]},
"names": [[1, "Ada"], [2, "Cas"], [3, "Ben"]], "today": "2026-12-25", "player": 1,
"opponent": null, "ratings": [[1485, 183], null], "unknown": {}, "forecast": null}"""


def stored(selection):
    return json.loads(json.dumps(freeze(selection)))


def without_keys(selection):
    """The database's keys differ from one test to the next."""
    return [
        replace(
            play,
            game=0,
            player=selection.names[play.player],
            opponent=selection.names.get(play.opponent),
            party=[(selection.names[other.player], other.result) for other in play.party],
        )
        for play in selection.plays
    ]


def test_a_released_snapshot_opens_with_the_figures_of_its_games(owner):
    log_games(owner, GAMES)
    live = select(GameFilter({}, me=own_player(owner)))
    frozen = thaw(json.loads(RELEASED))
    assert without_keys(frozen) == without_keys(live)
    assert frozen.rating == live.rating
    assert frozen.rating.points == 1485


def as_version_2(released):
    added = {"edition": [""] * 4, "army": [None] * 4, "opponent_army": [None] * 4}
    return released | {"version": 2, "plays": released["plays"] | added}


def as_version_3(released):
    plays = as_version_2(released)["plays"] | {"ruleset_rating": [None] * 4}
    added = {"ruleset_ratings": [[], []], "leaves_out_handicaps": False}
    return released | added | {"version": 3, "plays": plays}


def test_what_is_stored_is_the_released_form_with_what_later_versions_add():
    released = json.loads(RELEASED)
    assert stored(thaw(released)) == as_version_3(released)


def test_a_snapshot_of_version_2_opens_with_the_same_games():
    released = json.loads(RELEASED)
    assert thaw(as_version_2(released)).plays == thaw(released).plays


def test_a_new_field_on_play_changes_nothing_stored_and_breaks_no_link():
    @dataclass
    class LaterPlay(Play):
        weather: str = "rain"

    with mock.patch.object(snapshot, "Play", LaterPlay):
        selection = thaw(json.loads(RELEASED))
    assert selection.plays[0].weather == "rain"
    assert stored(selection) == as_version_3(json.loads(RELEASED))


def test_own_armies_and_editions_are_frozen_with_their_games(owner):
    armies = (army(scout=6), army(marshal=0))
    log_games(owner, [record(armies=armies), record(ruleset="other", edition="Junior")])
    live = select(GameFilter({}, me=own_player(owner)))
    with_armies, junior = plays = thaw(stored(live)).plays
    assert plays == live.plays
    assert (with_armies.army, with_armies.opponent_army) == armies
    assert junior.edition == "Junior"
