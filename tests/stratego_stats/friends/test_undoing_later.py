"""Undoing an answer after other things have happened."""

import datetime

import pytest
from django.utils import timezone

from games.merging import merge_players
from games.models import Game
from games.services import delete_game
from players.services import rename_player
from stratego_stats.friends.connections import disconnect
from stratego_stats.friends.models import Answer, Channel, Offer, Parcel, Removal, Twins
from stratego_stats.friends.parcels import forget_parcels
from stratego_stats.operating.account_deletion import remove_user
from tests.factories import GameFactory, edit, games_of
from tests.support import text_of
from tests.together import DAY, bens, log_in_club, undo


@pytest.mark.parametrize(("button", "games"), [("accept", 1), ("ignore", 0)])
@pytest.mark.parametrize("event", ["deleted", "parted"])
def test_what_cannot_be_asked_again_stays_as_it_is(
    ben, owner, friend, answer, event, button, games
):
    game = GameFactory(owner=owner)
    page = answer(friend, button)
    if event == "deleted":
        delete_game(game=game)
    else:
        disconnect(owner.own_log, friend.own_log)
    assert "1 game is no longer offered to you" in text_of(undo(ben, page))
    assert len(games_of(friend)) == games


def test_answers_about_one_game_are_undone_one_after_another(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    pages = [answer(friend)]
    for minutes in (10, 20):
        edit(owner, game, minutes=minutes)
        pages.append(answer(friend))
    edit(owner, game, opponent="Zoe")
    pages.append(answer(friend))
    for games in ([bens(minutes=20)], [bens(minutes=10)], [bens()], []):
        assert "Your answer is undone" in text_of(undo(ben, pages.pop()))
        assert games_of(friend) == games


def test_an_edit_between_two_answers_still_keeps_the_game(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    confirmed = answer(friend)
    edit(friend, friend.own_log.games.get(), result="loss", opponent="Ada", notes="Mine")
    edit(owner, game, minutes=10)
    undo(ben, answer(friend))
    assert "1 game has been changed since" in text_of(undo(ben, confirmed))
    assert games_of(friend)[0].notes == "Mine"


def test_a_game_goes_back_to_its_players_whatever_they_are_called_now(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    edit(owner, game, result="loss")
    page = answer(friend)
    players = friend.own_log.players
    rename_player(player=players.get(user=owner), name="Mum")
    players.create(name="Ada", key="ada")
    undo(ben, page)
    assert games_of(friend)[0].winner.name == "Mum"


def test_nobody_is_put_back_against_themselves_after_a_merge(ada, ben, owner, friend, club, answer):
    game = log_in_club(ada, club, player="Ben", opponent="Benny")
    answer(friend)
    edit(owner, game, player="Ben", opponent="Kid", me=False, date=DAY)
    page = answer(friend)
    players = friend.own_log.players
    merge_players(gone=players.get(name="Benny"), kept=players.get(user=friend))
    assert "1 game has been changed since" in text_of(undo(ben, page))
    assert games_of(friend)[0].sides[1].name == "Kid"


def test_details_are_not_taken_out_again_once_their_own_game_is_purged(ada, owner, friend):
    Channel.objects.update(is_trusted=True)
    game = GameFactory(owner=owner, date=DAY - datetime.timedelta(30), moves=80)
    GameFactory(owner=friend, opponent="Ada", result="loss", date=DAY, minutes=45)
    edit(owner, game, date=DAY, moves=80)
    page = ada.post(
        f"/inbox/twins/{Twins.objects.to_decide(owner).get().pk}/keep-one/", follow=True
    )
    ada.post("/games/bin/empty/")
    assert "can no longer be undone" in text_of(undo(ada, page))
    assert [(game.moves, game.minutes) for game in games_of(owner)] == [(80, 45)]


def test_an_untied_game_is_not_said_to_be_deleted_by_the_other(ben, owner, friend, answer):
    game = GameFactory(owner=owner, date=DAY)
    own = GameFactory(owner=friend, result="loss", opponent="Ada", date=DAY)
    page = answer(friend, f"same/{own.uuid}")
    delete_game(game=game)
    assert Removal.objects.to_decide(friend)
    assert "has deleted this game" not in text_of(undo(ben, page))


def test_a_late_answer_to_a_deleted_account_can_be_undone_for_as_long_as_any(
    ben, owner, friend, answer
):
    GameFactory(owner=owner)
    remove_user(owner)
    long_ago = timezone.now() - datetime.timedelta(31)
    Parcel.objects.update(created_at=long_ago)
    page = answer(friend, "ignore")
    forget_parcels()
    undo(ben, page)
    assert Offer.objects.count_for(friend) == 1
    answer(friend, "ignore")
    Answer.objects.update(created_at=long_ago)
    forget_parcels()
    assert not Game.objects.exists()
