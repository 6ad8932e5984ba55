"""After any adds, edits and deletes, every figure equals a naive recount of the plain records."""

import datetime
from collections import Counter, defaultdict
from itertools import groupby
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import services
from games.forms.filters import GameFilter
from games.rules import RANKS, RULESETS
from games.rules.pieces import VALUES
from players.access import own_player
from stratego_stats.dashboards import pages
from stratego_stats.dashboards.insights.answer import answer
from stratego_stats.dashboards.insights.dimensions import DIMENSIONS
from stratego_stats.dashboards.insights.metrics import METRICS
from stratego_stats.dashboards.selection import select
from tests.factories import log_games
from tests.records import any_game
from tests.support import text_of, undone_afterwards

changes = st.lists(st.tuples(st.sampled_from("aed"), st.integers(0, 99), any_game()), max_size=6)


class Seen:
    """One record from Ada's side, with everything worked out the slow and obvious way."""

    def __init__(self, game):
        self.game = game = game.completed()
        self.own, self.other = sorted(game.sides, key=lambda side: not side.me)
        army = self.own.army or RULESETS[game.ruleset].army
        their_army = self.other.army or RULESETS[game.ruleset].army
        lost = self.own.lost
        taken = self.other.lost
        left = (
            None if lost is None or not army else {r: n - lost.get(r, 0) for r, n in army.items()}
        )
        marshals = (left or {}).get("marshal")
        spies = (left or {}).get("spy")
        miners = (left or {}).get("miner")
        rules = game.house_rules | RULESETS[game.ruleset].always
        plain_bombs = taken is not None and not rules & {"one_time_bombs", "movable_bombs"}
        self.metrics = {
            "win_rate": 100 * (self.own.result == "win"),
            "score": {"win": 100, "draw": 50, "loss": 0}[self.own.result],
            "captured": None if taken is None else sum(taken.values()),
            "lost": None if lost is None else sum(lost.values()),
            "material": left and 100 * worth(left) / worth(army),
            "bombs": taken.get("bomb", 0) if plain_bombs else None,
            "marshal": marshals and 100,
            "spy": spies and 100,
            "miners": miners,
            "moves": game.moves,
            "minutes": game.minutes,
        }
        date = game.date
        moves = game.moves
        self.groups = {
            "opponent": self.other.name,
            "colour": self.own.colour,
            "ruleset": game.ruleset,
            "ending": None if game.ending == "unknown" else game.ending,
            "result": self.own.result,
            "month": date and (date.year, date.month),
            "year": date and date.year,
            "weekday": date and date.isoweekday(),
            "place": game.place or None,
            "length": None if moves is None else sum(moves >= n for n in (100, 200, 300, 500)),
            "marshal": marshals and 1,
            "miners": miners and min(miners, 3),
            "handicap": army and (worth(army) < worth(their_army), worth(army) > worth(their_army)),
        }
        self.rules = rules or {"none"}

    def groups_by(self, dimension):
        return self.rules if dimension == "house_rule" else {self.groups[dimension]} - {None}


def worth(pieces):
    return sum(VALUES[rank] * count for rank, count in pieces.items())


def live_through(owner, client, start, steps):
    me = own_player(owner)
    kept = dict(zip(log_games(owner, start), start, strict=True))
    for step, index, record in steps:
        client.get("/")  # so that a stale page would be there to be served
        game = list(kept)[index % len(kept)] if kept else None
        if step == "a" or not game:
            kept[services.add_game(me=me, record=record)[0]] = record
        elif step == "e":
            services.change_game(me=me, game=game, record=record, version=game.version)
            kept[game] = record
        else:
            services.delete_game(game=game)
            del kept[game]
    return sorted(kept.values(), key=lambda record: record.date or datetime.date.min)


def check_dashboard(page, seen):
    results = [game.own.result for game in seen]
    counts = Counter(results)
    assert page["summary"].record.tally == (counts["win"], counts["draw"], counts["loss"])
    runs = [(result, len(list(run))) for result, run in groupby(results)]
    assert (page["summary"].streak.result, page["summary"].streak.length) == runs[-1]
    best = page["summary"].best
    assert (best.length if best else 0) == max([n for r, n in runs if r == "win"], default=0)
    assert [game.text for game in page["summary"].form] == results[-10:]
    for total in page["piece_totals"].columns if page["piece_totals"] else []:
        sides = [game.other if total.label == "Captured" else game.own for game in seen]
        assert total.by_rank == [sum((s.lost or {}).get(rank, 0) for s in sides) for rank in RANKS]
    for record, _ in page["opponents"].most_played:
        against = Counter(game.own.result for game in seen if game.other.name == record.name)
        assert record.tally == (against["win"], against["draw"], against["loss"])
    if page["activity"]:
        assert sum(month.games for month in page["activity"][0]) == sum(
            bool(g.game.date) for g in seen
        )


def check_insights(selection, seen):
    for dimension in [*seen[0].groups, "house_rule"]:
        for metric in [*seen[0].metrics, "games", "exchange"]:
            groups = defaultdict(list)
            for game in seen:
                needs = {"games": [], "exchange": ["captured", "lost"]}.get(metric, [metric])
                if all(game.metrics[need] is not None for need in needs):
                    for group in game.groups_by(dimension):
                        groups[group].append(game.metrics)
            expected = sorted((len(games), naive(metric, games)) for games in groups.values())
            found = answer(selection, METRICS[metric], DIMENSIONS[dimension]).groups
            actual = sorted((group.games, group.cells[0].value or 0) for group in found)
            assert [games for games, _ in actual] == [games for games, _ in expected]
            assert [v for _, v in actual] == pytest.approx([v for _, v in expected], abs=0.006)


def naive(metric, games):
    if metric == "games":
        return len(games)
    if metric == "exchange":
        lost = sum(game["lost"] for game in games)
        return sum(game["captured"] for game in games) / lost if lost else 0
    return mean(game[metric] for game in games)


@settings(max_examples=25)
@given(start=st.lists(any_game(), min_size=4, max_size=14), steps=changes)
def test_every_figure_equals_a_recount_and_a_history_that_was_always_so(ada, owner, start, steps):
    paths = [
        "/",
        "/figures/",
        "/versus/?opponent=Ben",
        "/insights/?metric=rating_change&by=strength",
    ]

    def figures():
        return [text_of(ada.get(path)) for path in paths]

    with undone_afterwards():
        records = live_through(owner, ada, start, steps)
        lived = figures()
        seen = [Seen(game) for game in records if any(side.me for side in game.sides)]
        selection = select(GameFilter({}, me=own_player(owner)))
        assert len(selection.plays) == len(seen)
        if seen:
            check_dashboard(pages.dashboard(selection), seen)
            check_insights(selection, seen)
    if any(game.other.name == "Ben" for game in seen):
        with undone_afterwards():
            log_games(owner, records)
            assert figures() == lived
