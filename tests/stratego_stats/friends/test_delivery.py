import datetime
import itertools
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext, override_settings

from games.models import Change, Game
from games.services import add_game, delete_game
from jobs.services import run_due_jobs
from players.access import own_player, player_in
from players.services import rename_player
from stratego_stats.friends.connections import disconnect
from stratego_stats.friends.delivery import deliver_now, deliver_overdue
from stratego_stats.friends.models import Channel, Offer
from stratego_stats.friends.waiting import Inbox
from tests.commits import killed_at, rolled_back
from tests.factories import GameFactory, befriend, edit, games_of, log_games
from tests.records import record
from tests.support import text_of
from tests.together import DAY


def keep_for_later(changes):
    pass


def cut_off():
    """What is saved inside is committed, and then its request is killed."""
    return override_settings(GAME_DELIVERY=f"{__name__}.keep_for_later")


@contextmanager
def counting_queries():
    """Less those that begin and end a transaction, which differ by database."""
    counted = []
    with CaptureQueriesContext(connection) as queries:
        yield counted
    counted += [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]


def queries_of_a_save(me, opponent):
    for days in (0, 10):  # the first makes the guest, or notes who is who
        with counting_queries() as queries:
            add_game(me=me, record=record(opponent=opponent, date=DAY + datetime.timedelta(days)))
    return len(queries)


def test_the_queries_of_a_save_alone(owner):
    assert queries_of_a_save(own_player(owner), "Guest") == 6


@pytest.mark.parametrize(("is_trusted", "queries"), [(False, 17), (True, 24)])
def test_the_queries_of_a_save_against_a_friend(owner, friend, is_trusted, queries):
    Channel.objects.update(is_trusted=is_trusted)
    assert queries_of_a_save(own_player(owner), "Ben") == queries


def test_the_queries_of_a_club_game_between_two_friends_who_both_get_it(owner, friend, club):
    Channel.objects.update(is_trusted=True)
    assert queries_of_a_save(player_in(owner, club.log), "Ben") == 62
    assert (len(games_of(owner)), len(games_of(friend))) == (2, 2)


def test_confirming_and_listing_many_takes_no_more_queries_than_a_few(owner, friend, ben):
    counts = []
    for games in (2, 2, 20):
        log_games(owner, [record()] * games)
        with counting_queries() as queries:
            ben.get("/inbox/")
            ben.post("/inbox/all/")
        counts.append(len(queries))
    assert (counts[1], len(games_of(friend))) == (counts[2], 24)


def test_a_long_inbox_lists_the_first_and_confirms_all_in_one_click(owner, friend, ben):
    log_games(owner, [record()] * (Inbox.most_listed + 2))
    assert not Offer.objects.exists()
    run_due_jobs()
    assert "More than 500 games wait" in text_of(ben.get("/"))
    assert "These are the first 500 games" in text_of(ben.get("/inbox/?page=50"))
    first, second = (ben.post("/inbox/all/")["Location"] for _ in range(2))
    assert (first, "Confirming your new games" in text_of(ben.get("/inbox/"))) == (second, True)
    run_due_jobs()
    assert "502 games are added to yours" in text_of(ben.get(first))
    assert (len(games_of(friend)), Offer.objects.count_for(friend)) == (502, 0)


def test_a_save_that_is_killed_at_any_query_reaches_both_logs_or_neither(
    owner, friend, monkeypatch
):
    monkeypatch.setattr("stratego_stats.friends.delivery.OVERDUE", datetime.timedelta(0))
    Channel.objects.update(is_trusted=True)
    outcomes = set()
    for number in itertools.count(1):
        with rolled_back():
            with killed_at(number) as kills:
                GameFactory(owner=owner)
            deliver_overdue()
            outcomes.add((len(games_of(owner)), len(games_of(friend))))
        if not kills:
            break
    assert outcomes == {(0, 0), (1, 1)}


def test_a_late_delivery_brings_the_game_as_it_is_now(owner, friend):
    Channel.objects.update(is_trusted=True)
    with cut_off():
        game = GameFactory(owner=owner)
    late = Change.objects.get(is_pending=True)
    edit(owner, game, moves=77)
    deliver_now([late])
    assert [game.moves for game in games_of(friend)] == [77]


def test_an_edit_on_its_way_is_not_overwritten_unasked(owner, friend):
    Channel.objects.update(is_trusted=True)
    game = GameFactory(owner=owner)
    with cut_off():
        edit(owner, game, moves=77)
    edit(friend, friend.own_log.games.get(), result="loss", opponent="Ada", moves=88)
    assert (games_of(owner)[0].moves, Offer.objects.count_for(owner)) == (77, 1)


def test_an_offer_whose_correction_is_on_its_way_is_neither_shown_nor_taken(owner, friend, ben):
    game = GameFactory(owner=owner)
    seen = Offer.objects.get()
    with cut_off():
        edit(owner, game, opponent="Little Zoe")
    assert "Zoe" not in ben.get("/inbox/").text
    ben.post(f"/inbox/{seen.pk}/accept/", {"facts": seen.facts})
    ben.post("/inbox/all/")
    assert games_of(friend) == []


def test_a_game_that_the_rules_now_refuse_waits_and_holds_up_no_other(owner, friend, ben):
    with cut_off():
        refused, _ = log_games(owner, [record(), record()])
    Game.objects.filter(pk=refused.pk).update(date=datetime.date(1800, 1, 1))
    Channel.objects.update(is_trusted=True)
    deliver_now(list(Change.objects.filter(is_pending=True)))
    assert "No game is added" in text_of(ben.post("/inbox/all/", follow=True))
    assert (len(games_of(friend)), Offer.objects.count_for(friend)) == (1, 1)


def test_offers_from_before_a_parting_do_not_come_back_with_a_new_invitation(
    owner, friend, monkeypatch
):
    monkeypatch.setattr("stratego_stats.friends.connections.SMALL", 0)
    GameFactory(owner=owner)
    disconnect(owner.own_log, friend.own_log)
    rename_player(player=owner.own_log.players.get(name="Ben"), name="Someone else")
    befriend(owner, friend)
    assert Offer.objects.count_for(friend) == 0


def test_offers_of_deleted_games_do_not_crowd_the_others_out(owner, friend, monkeypatch):
    monkeypatch.setattr(Inbox, "most_listed", 2)
    *deleted, kept = log_games(owner, [record()] * 8)
    for game in deleted:
        delete_game(game=game)
    inbox = Inbox(friend)
    assert ([offer.game for offer in inbox.offers], inbox.badge) == ([kept.pk], "1")
