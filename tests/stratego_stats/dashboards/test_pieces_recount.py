"""The comparison of pieces on real games, against a plain count of those games."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import fmean

import pytest

from fitting.usual_pieces import as_text, table_of
from games.rules import RULESETS, Rank, Result
from games.rules.events import changes
from games.rules.packing import pack_events, pack_losses
from stratego_stats.dashboards.figures.comparable import comparable_games
from stratego_stats.dashboards.figures.falls import falls_of
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.shares import shares_of, standout
from stratego_stats.dashboards.figures.usual_pieces import TABLE

pytestmark = pytest.mark.slow


def seats(gravon_games, ruleset, held_out):
    """Each game twice, once from each seat."""
    return [
        (game.record, seat)
        for game in gravon_games
        if game.is_played_out and game.is_held_out == held_out and game.record.ruleset == ruleset
        for seat in (0, 1)
    ]


def play(record, seat):
    own = record.sides[seat]
    army = RULESETS[record.ruleset].army
    return Play(
        game=0,
        date=None,
        ruleset=record.ruleset,
        house_rules="",
        ending=record.ending.value,
        moves=None,
        minutes=None,
        place="",
        strikes=pack_events(record.strikes),
        win_condition="",
        player=1,
        result=own.result.value,
        colour="",
        lost=pack_losses(own.lost),
        army=army,
        captured=pack_losses(record.sides[1 - seat].lost),
        opponent_army=army,
        seat=seat,
    )


def kind(record, seat):
    result = record.sides[seat].result
    return result, None if result is Result.DRAW else record.ending


def fallen(record, seat, fate):
    return record.sides[seat if fate == "lost" else 1 - seat].lost


def captors(record, seat):
    return Counter(
        (rank, strike.defender if strike.seat == seat else strike.attacker)
        for strike in record.strikes
        for loser, rank, _ in changes(strike)
        if loser == seat
    )


def online_by_kind(gravon_games, ruleset):
    online = defaultdict(list)
    for game in seats(gravon_games, ruleset, held_out=False):
        online[kind(*game)].append(game)
    return online


def test_the_shipped_table_is_what_its_script_makes(gravon_games):
    assert TABLE.read_text(encoding="utf-8") == as_text(table_of(gravon_games))


@pytest.mark.parametrize("ruleset", ["classic", "barrage"])
def test_shares_agree_with_a_plain_count(gravon_games, ruleset):
    own = random.Random(1).sample(seats(gravon_games, ruleset, held_out=True), 60)
    online = online_by_kind(gravon_games, ruleset)
    (games,) = comparable_games([play(*game) for game in own])
    all_shares = shares_of(games)
    assert len(all_shares) == 4
    for shares in all_shares:
        counted = [game for game in own if kind(*game)[0] is shares.result]
        assert shares.games == len(counted)
        online_losses = {
            key: [fallen(*game, shares.fate) for game in online[key]]
            for key in {kind(*game) for game in counted}
        }
        for rank, count in RULESETS[ruleset].army.items():
            means = {
                key: fmean(lost.get(rank, 0) for lost in alike)
                for key, alike in online_losses.items()
            }
            mean = fmean(fallen(*game, shares.fate).get(rank, 0) for game in counted)
            usual_mean = fmean(means[kind(*game)] for game in counted)
            assert shares.by_rank[rank].rate == pytest.approx(mean / count)
            assert shares.by_rank[rank].usual_rate == pytest.approx(usual_mean / count)


@pytest.mark.parametrize("ruleset", ["classic", "barrage"])
def test_falls_agree_with_a_plain_count(gravon_games, ruleset):
    tracked = [game for game in seats(gravon_games, ruleset, held_out=True) if game[0].strikes]
    own = random.Random(2).sample(tracked, 60)
    kinds = Counter(kind(*game) for game in own)
    usually = Counter()
    for key, alike in online_by_kind(gravon_games, ruleset).items():
        for game in alike if kinds[key] else []:
            for pair, times in captors(*game).items():
                usually[pair] += times * kinds[key] / len(alike)

    def by_pair(counts):
        return {(rank, captor): n for rank, by in counts.items() for captor, n in by.items()}

    found = falls_of(comparable_games([play(*game) for game in own])[0])
    assert by_pair(found.actual) == sum((captors(*game) for game in own), Counter())
    assert by_pair(found.usual) == pytest.approx(dict(usually))


def standout_of(plays):
    (games,) = comparable_games(plays)
    return standout(games, shares_of(games))


@pytest.mark.parametrize(
    ("ruleset", "length"), [("classic", 20), ("classic", 60), ("classic", 200), ("barrage", 30)]
)
def test_luck_alone_names_a_rank_in_fewer_than_one_history_in_twenty(gravon_games, ruleset, length):
    plays = [play(*game) for game in seats(gravon_games, ruleset, held_out=True)]
    rng = random.Random(3)
    named = sum(standout_of(rng.sample(plays, length)) is not None for _ in range(400))
    assert named < 20


def test_a_player_who_loses_two_more_miners_a_game_is_told_so(gravon_games):
    def careless(record, seat):
        lost = record.sides[seat].lost
        more = {**lost, Rank.MINER: min(lost.get(Rank.MINER, 0) + 2, 5)}
        return replace(play(record, seat), lost=pack_losses(more))

    plays = [careless(*game) for game in seats(gravon_games, "classic", held_out=True)]
    rng = random.Random(4)
    found = [standout_of(rng.sample(plays, 40)) for _ in range(100)]
    told = [f for f in found if f and (f.shares.fate, f.rank) == ("lost", Rank.MINER)]
    assert len(told) >= 90
