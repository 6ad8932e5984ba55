"""How games get into a club, and who may change them there."""

import datetime

import pytest

from games.merging import merge_players
from stratego_stats.clubs.services import join
from stratego_stats.friends.models import Offer
from tests.factories import GameFactory, UserFactory, befriend, edit, games_of
from tests.support import text_of
from tests.together import DAY, log_in_club, press


def send(client, club, game):
    client.post(f"{club.get_absolute_url()}send/{game.uuid}/")
    return Offer.objects.get(game=game, target=club.log)


def winner(game):
    return game.sides.get(result="win").player.name


def test_a_club_game_reaches_its_players_once_even_when_they_are_friends(
    ada, owner, friend, club, answer
):
    log_in_club(ada, club)
    assert (len(games_of(owner)), Offer.objects.count_for(friend)) == (1, 1)
    answer(friend)
    assert (
        len(games_of(friend)),
        Offer.objects.count_for(friend),
        Offer.objects.count_for(owner),
    ) == (1, 0, 0)


def test_a_club_game_speaks_to_a_member_about_their_own_copy(ada, ben, friend, club, answer):
    url = log_in_club(ada, club).get_absolute_url()
    assert "Confirm it in your inbox" in text_of(ben.get(url))
    assert "Waiting for Ben to confirm" in text_of(ada.get(url))
    answer(friend)
    page = text_of(ben.get(url))
    assert "This game is in your own games too" in page
    assert "Ben has this game too" not in page
    assert "Ben has this game too" in text_of(ada.get(url))


def test_a_game_is_sent_from_ones_own_log_and_a_twin_is_asked_about(
    ada, ben, owner, friend, club, answer
):
    log_in_club(ada, club, player="Ben", opponent="Kid")
    own = GameFactory(owner=friend, opponent="Kid", date=DAY, notes="Private")
    page = ben.post(f"{club.get_absolute_url()}send/{own.uuid}/", follow=True)
    assert "The club may have this game already" in text_of(page)
    other = GameFactory(owner=friend, opponent="Gran", notes="Private")
    ben.post(f"{club.get_absolute_url()}send/{other.uuid}/")
    assert [(game.sides[1].name, game.notes) for game in games_of(owner, club.log)] == [
        ("Gran", ""),
        ("Kid", ""),
    ]


def test_a_member_changes_only_what_they_entered_and_admins_settle_the_rest(
    ada, ben, owner, friend, club, answer
):
    theirs = log_in_club(ada, club, player="Ben", opponent="Kid")
    own = log_in_club(ben, club, player="Kid", opponent="Gran")
    assert ben.post(f"{theirs.get_absolute_url()}delete/").status_code == 403
    assert ben.get(f"{theirs.get_absolute_url()}edit/").status_code == 403
    assert ben.post(f"{own.get_absolute_url()}delete/").status_code == 302
    answer(friend)
    edit(friend, friend.own_log.games.get(), result="draw", opponent="Kid", date=DAY)
    assert games_of(owner, club.log)[0].winner.name == "Ben"
    assert "Ben has this game differently · for Kitchen" in text_of(ada.get("/inbox/"))
    answer(owner)
    assert games_of(owner, club.log)[0].winner is None


def test_a_waiting_send_cannot_overwrite_what_another_sent_meanwhile(
    ada, ben, owner, friend, club, answer
):
    log_in_club(ada, club, player="Ada", date=DAY + datetime.timedelta(1))
    Offer.objects.filter(target=friend.own_log).delete()
    game = GameFactory(owner=owner, date=DAY)
    Offer.objects.filter(target=friend.own_log).exclude(game=game).delete()
    answer(friend)
    his = friend.own_log.games.get()
    edit(friend, his, player="Ben", opponent="Ada", result="win", date=DAY)
    log_in_club(ben, club, player="Ada", opponent="Ben")
    waiting = send(ben, club, his)
    press(ada, send(ada, club, game))
    press(ben, waiting)
    assert winner(club.log.games.get(common_key=game.common_key)) == "Ada"


def test_an_admins_edit_is_not_the_members_own_word(ben, owner, friend, club):
    game = log_in_club(ben, club, player="Kid", opponent="Gran")
    edit(owner, game, player="Ada", opponent="Ben", date=DAY)
    assert (games_of(friend), Offer.objects.count_for(friend)) == ([], 1)


def test_an_admins_correction_and_deletion_hold(ada, ben, owner, friend, club):
    game = log_in_club(ben, club, opponent="Ada")
    edit(owner, game, player="Ada", opponent="Ben", date=DAY)
    edit(friend, friend.own_log.games.get(), player="Ben", opponent="Ada", date=DAY, moves=99)
    assert winner(game) == "Ada"
    other = log_in_club(ben, club, opponent="Kid")
    ada.post(f"{other.get_absolute_url()}delete/")
    assert ben.post(f"{other.get_absolute_url()}restore/").status_code == 403


def test_a_members_details_for_anothers_club_game_go_to_the_admins(ada, ben, owner, friend, club):
    game = log_in_club(ada, club, player="Kid", opponent="Gran")
    own = GameFactory(owner=friend, player="Kid", me=False, opponent="Gran", date=DAY, moves=77)
    press(ben, send(ben, club, own), f"same/{game.uuid}")
    assert club.log.games.get().moves is None
    press(ada, Offer.objects.to_decide(owner).get())
    assert club.log.games.get().moves == 77


def test_a_send_that_is_taken_back_stays_out_of_the_club(ada, ben, friend, club):
    log_in_club(ada, club, player="Ben", opponent="Kid")
    own = GameFactory(owner=friend, opponent="Kid", date=DAY)
    press(ben, send(ben, club, own), "ignore")
    edit(friend, own, player="Ben", opponent="Secret", date=DAY)
    assert club.log.games.count() == 1
    assert "Send to Kitchen" in text_of(ben.get(own.get_absolute_url()))


@pytest.mark.parametrize("button", ["one", "all"])
def test_a_game_that_is_corrected_before_the_answer_is_offered_as_corrected(
    ada, ben, owner, friend, club, answer, signed_in, button
):
    cas = UserFactory(username="Cas")
    join(club=club, user=cas)
    befriend(friend, cas)
    game = log_in_club(ben, club, opponent="Cas")
    edit(owner, game, result="loss", player="Ben", me=False, opponent="Cas", date=DAY)
    assert games_of(friend)[0].winner.name == "Ben"
    assert "From Kitchen You beat Ben" in text_of(signed_in(cas).get("/inbox/"))
    answer(cas) if button == "one" else signed_in(cas).post("/inbox/all/")
    assert (games_of(cas)[0].winner.name, Offer.objects.count_for(cas)) == ("Cas", 0)


@pytest.mark.parametrize("is_member_kept", [True, False])
def test_an_admins_merge_asks_the_member_about_the_games(ben, friend, club, is_member_kept):
    log_in_club(ben, club, player="Benny", opponent="Kid")
    players = [club.log.players.get(name="Benny"), club.log.players.get(user=friend)]
    gone, kept = players if is_member_kept else reversed(players)
    merge_players(gone=gone, kept=kept)
    assert (games_of(friend), Offer.objects.count_for(friend)) == ([], 1)
