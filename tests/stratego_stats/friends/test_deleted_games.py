"""What the others see when a game, or its sender's account, is deleted."""

import datetime

import pytest
from django.utils import timezone

from games.models import Game
from games.services import delete_game, purge_games, restore_game
from players.models import Log
from players.services import rename_player
from stratego_stats.friends.models import Offer, Parcel, Removal
from stratego_stats.friends.parcels import forget_parcels
from stratego_stats.operating.account_deletion import remove_user
from tests.factories import GameFactory, games_of
from tests.support import text_of
from tests.together import DAY, bens, days, log_in_club, undo


@pytest.fixture
def deleted(owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    delete_game(game=game)
    return game


def page_of(client, user):
    return text_of(client.get(user.own_log.games.get().get_absolute_url()))


@pytest.mark.parametrize("is_purged", [False, True])
def test_the_holder_of_a_copy_is_told_and_offered_to_remove_it(ben, friend, deleted, is_purged):
    if is_purged:
        purge_games(Game.objects.all())
    assert "Ada no longer has this game Remove it here too" in page_of(ben, friend)
    assert "Ada has deleted this game Ada beat you" in text_of(ben.get("/inbox/"))
    assert "1 game waits for you" in text_of(ben.get("/"))


@pytest.mark.parametrize(("button", "games"), [("remove", 0), ("keep", 1)])
def test_either_answer_ends_the_question_and_can_be_undone(
    ben, owner, friend, deleted, button, games
):
    page = ben.post(f"/inbox/deleted/{Removal.objects.get().pk}/{button}/", follow=True)
    assert len(games_of(friend)) == games
    assert Offer.objects.count_for(friend) == Offer.objects.count_for(owner) == 0
    assert "Ada has deleted this game" in text_of(undo(ben, page))
    assert games_of(friend) == [bens()]


def test_restoring_the_game_takes_the_question_back(ben, friend, deleted):
    restore_game(game=deleted)
    assert Offer.objects.count_for(friend) == 0
    assert "Ada has this game too" in page_of(ben, friend)


def test_a_clubs_deletion_is_put_to_its_players_once(ada, ben, owner, friend, club, answer):
    game = log_in_club(ada, club)
    answer(friend)
    ada.post(f"{game.get_absolute_url()}delete/")
    assert "Kitchen no longer has this game" in page_of(ben, friend)
    assert "Kitchen has deleted this game" in text_of(ada.get("/inbox/"))
    ada.post(f"/inbox/deleted/{Removal.objects.to_decide(owner).get().pk}/remove/")
    assert Offer.objects.count_for(friend) == 1


def test_a_club_is_asked_only_when_whoever_entered_the_game_deletes_it(
    ada, owner, friend, club, answer
):
    log_in_club(ada, club, player="Ben", opponent="Kid")
    answer(friend)
    delete_game(game=friend.own_log.games.get())
    assert Offer.objects.count_for(owner) == 0
    log_in_club(ada, club, opponent="Kid")
    delete_game(game=owner.own_log.games.get())
    assert "Ada has deleted this game · Kitchen" in text_of(ada.get("/inbox/"))


@pytest.fixture
def left_behind(owner, friend):
    """Ben knows Ada as Mum. Two games wait for him when she deletes her account."""
    rename_player(player=friend.own_log.players.get(user=owner), name="Mum")
    for day in days(2):
        GameFactory(owner=owner, date=day, moves=80, notes="Private", place="Attic")
    GameFactory(owner=owner, opponent="Somebody Else")
    remove_user(owner)


def test_waiting_games_outlast_their_senders_account(ben, friend, left_behind):
    page = text_of(ben.get("/inbox/"))
    assert "From Mum, whose account is deleted Mum beat you" in page
    assert "That is not right" not in page
    ben.post("/inbox/all/")
    assert [(game.winner.name, game.moves) for game in games_of(friend)] == [("Mum", 80)] * 2
    assert friend.own_log.players.count() == 2
    assert "Mum has this game" not in text_of(
        ben.get(friend.own_log.games.get(date=DAY).get_absolute_url())
    )


def test_nothing_else_of_that_account_is_kept(left_behind):
    assert set(Game.objects.values_list("notes", "place", "entered_by")) == {("", "", None)}
    assert not Game.objects.filter(sides__player__name="Somebody Else")


def test_those_games_go_once_they_are_answered_and_past_undoing(ben, friend, left_behind):
    Parcel.objects.update(created_at=timezone.now() - datetime.timedelta(31))
    forget_parcels()
    assert Offer.objects.count_for(friend) == 2
    ben.post("/inbox/all/")
    friend.answers.update(created_at=timezone.now() - datetime.timedelta(31))
    forget_parcels()
    assert (list(Log.objects.all()), len(games_of(friend))) == ([friend.own_log], 2)


def test_they_go_with_their_readers_account(friend, left_behind):
    remove_user(friend)
    assert (Log.objects.count(), Game.objects.count()) == (0, 0)


def test_a_waiting_game_that_the_rules_now_refuse_holds_up_no_deletion(owner, friend):
    for day in days(2):
        GameFactory(owner=owner, date=day)
    Game.objects.filter(date=DAY).update(moves=10**9)
    assert remove_user(owner).is_done
    assert Offer.objects.count_for(friend) == 1
