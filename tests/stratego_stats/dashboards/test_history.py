"""A history is kept between requests, and brought up to date by reading only what changed."""

import datetime
from contextlib import suppress
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import services
from games.merging import Merge, merge_players
from games.models import Game
from games.rules import Army, Rank
from players.access import own_player
from players.services import forget_spelling
from stratego_stats.dashboards import reading
from stratego_stats.dashboards.figures import material, rating_run
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.ratings import SHOWN, Ratings
from stratego_stats.dashboards.reading import forget_histories, read_history
from tests.factories import GameFactory, UserFactory, edit, log_games
from tests.records import any_game, party, record
from tests.support import undone_afterwards

DAY = datetime.date(2024, 3, 9)
ACTIONS = ["add", "edit", "annotate", "back-date", "delete", "restore", "merge"]

games = any_game(names=("Ada", "Ben", "Cas", "Dee", "Eve")) | st.just(
    party("first_flag", "LWL", "010")
)
writes = st.tuples(st.sampled_from(ACTIONS), st.integers(0, 99), games)
# After some writes, a page asks for nothing but the rows, or for one player's figures.
rounds = st.tuples(st.lists(writes, min_size=1, max_size=3), st.sampled_from([None, 0, 0, 0, 1]))


def history_of(user):
    return read_history(own_player(user).log)


def write(owner, action, number, new):
    me = own_player(owner)
    stored = Game.objects.in_bin() if action == "restore" else Game.objects.counted()
    candidates = list(stored.filter(log=me.log).order_by("pk"))
    if action == "add" or not candidates:
        services.add_game(me=me, record=new)
        return
    game = candidates[number % len(candidates)]
    if action == "delete":
        services.delete_game(game=game)
    elif action == "restore":
        services.restore_game(game=game)
    elif action == "merge":
        players = list(me.log.players.order_by("pk"))
        gone = players[number % len(players)]
        for kept in players:
            if gone != me and Merge(gone, kept).is_possible:
                merge_players(gone=gone, kept=kept)
                forget_spelling(player=kept, name=gone.name)  # later games may name both
                break
    else:
        changed = {
            "edit": new,
            "annotate": replace(game.record(me), minutes=number),
            "back-date": replace(game.record(me), date=new.date),
        }
        services.change_game(me=me, game=game, record=changed[action], version=game.version)


@pytest.mark.slow
@settings(max_examples=40)
@given(
    start=st.lists(games, min_size=3, max_size=9), rounds=st.lists(rounds, min_size=2, max_size=6)
)
def test_a_kept_history_equals_a_fresh_one(owner, monkeypatch, start, rounds):
    monkeypatch.setattr(rating_run, "FEWEST_GAMES_A_CHECKPOINT", 2)
    monkeypatch.setattr(rating_run, "GAMES_A_PLAYER_A_CHECKPOINT", 0)
    with undone_afterwards():
        log_games(owner, start)
        history_of(owner).plays_of(own_player(owner).pk)
        for some_writes, asked in rounds:
            for action, number, new in some_writes:
                # After a merge, two of a new game's names may mean one player.
                with suppress(services.ImpossibleGameError):
                    write(owner, action, number, new)
            kept = history_of(owner)
            with mock.patch.object(reading, "_kept", {}):
                fresh = history_of(owner)
            assert kept.rows == fresh.rows
            in_order = Game.objects.counted().filter(log=owner.own_log).in_order_of_play()
            assert [row.game for row in kept.rows] == [game.pk for game in in_order]
            if asked is not None:
                players = list(owner.own_log.players.order_by("pk").values_list("pk", flat=True))
                player = players[asked % len(players)]
                assert kept.plays_of(player) == fresh.plays_of(player)
                for player in players:
                    assert kept.ratings.rating(player) == fresh.ratings.rating(player)
                assert_parts_equal_a_recount(kept, players)


def assert_parts_equal_a_recount(history, players):
    def worths(row):
        return {side.army.worth for side in row.sides if side.army}

    even = [row for row in history.rows if len(worths(row)) < 2]
    for whole, rows in ((history, history.rows), (history.without_handicaps(), even)):
        assert whole.plays_of(players[0]) == History(rows).plays_of(players[0])
        for ruleset in ("classic", "barrage"):
            recount = Ratings(SHOWN)
            for row in rows:
                if row.ruleset == ruleset:
                    first, second = row.sides
                    score = rating_run.SCORES[first.result]
                    recount.play(first.player, second.player, score, row.date)
            for player in players:
                assert whole.of_ruleset(ruleset).ratings.rating(player) == recount.rating(player)


@pytest.fixture
def long_log(owner):
    stored = log_games(owner, [record(date=DAY)] * 600)
    history_of(owner).plays_of(own_player(owner).pk)
    return stored


def games_rated_to_show(owner):
    with mock.patch.object(Ratings, "play", autospec=True, side_effect=Ratings.play) as play:
        history_of(owner).plays_of(own_player(owner).pk)
    return play.call_count


def test_only_the_games_from_the_checkpoint_before_a_change_are_rated_again(owner, long_log):
    GameFactory(owner=owner, date=DAY)
    assert games_rated_to_show(owner) == 1
    edit(owner, long_log[3], date=DAY, moves=77)
    assert games_rated_to_show(owner) == 0
    edit(owner, long_log[550], date=DAY, result="loss")
    assert games_rated_to_show(owner) == 101


def test_after_an_edit_or_a_deletion_only_those_games_are_read(owner):
    first, second, _ = log_games(owner, [record()] * 3)
    before = history_of(owner)
    edit(owner, first, result="loss")
    services.delete_game(game=second)
    edited, untouched = history_of(owner).rows
    assert edited.sides[0].result == "loss"
    assert untouched is before.rows[2]
    assert before.rows[0].sides[0].result == "win"


def test_a_log_whose_journal_is_empty_is_kept_too(owner):
    log_games(owner, [record()])
    owner.own_log.changes.all().delete()
    assert history_of(owner) is history_of(owner)
    GameFactory(owner=owner)
    assert len(history_of(owner).rows) == 2


def test_a_history_is_forgotten_on_request_or_for_want_of_room(owner):
    first = history_of(owner)
    forget_histories()
    second = history_of(owner)
    assert second is not first
    other = UserFactory()
    too_large = History([None] * (reading.MOST_ROWS_KEPT + 1))
    with mock.patch.object(reading, "History", return_value=too_large):
        history_of(other)
    assert history_of(other) is too_large
    assert history_of(owner) is not second


def test_figures_ask_the_side_for_its_army(owner):
    log_games(owner, [record(lost="miner:1")])
    (row,) = history_of(owner).rows
    own, other = row.sides
    army = Army({Rank.MINER: 4, Rank.FLAG: 1})
    (play,) = History([replace(row, sides=(replace(own, army=army), other))]).plays_of(own.player)
    assert material.left(play, Rank.MINER) == 3
    assert material.share_lost(play) == 1 / 5
    assert material.material_left(play) == 3 / 4
    seen = play.record({own.player: "Ada", other.player: "Ben"}, own.player)
    assert seen.armies == (army, other.army)
