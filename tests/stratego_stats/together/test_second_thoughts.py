"""What happens to a shared game when someone corrects, deletes, merges or leaves afterwards."""

import datetime

import pytest

from games.merging import merge_players
from games.services import delete_game
from players.access import own_player
from stratego_stats.clubs.services import join, leave, set_role
from stratego_stats.friends.models import Channel, Invitation, Offer, Twins
from stratego_stats.sharing.models import Share
from tests.factories import GameFactory, edit, games_of
from tests.stratego_stats.together.conftest import DAY, log_in_club
from tests.support import text_of


def send(client, club, game):
    client.post(f"{club.get_absolute_url()}send/{game.uuid}/")
    return Offer.objects.get(game=game, target=club.log)


def press(client, offer, button="accept"):
    return client.post(f"/inbox/{offer.pk}/{button}/", {"facts": offer.facts})


def winner(game):
    return game.sides.get(result="win").player.name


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
    assert press(ben, waiting).status_code == 404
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


def test_who_joins_again_is_the_same_player(ben, friend, club):
    game = log_in_club(ben, club, opponent="Kid")
    leave(club=club, user=friend)
    join(club=club, user=friend)
    assert game.sides.get(result="win").player.user == friend


def test_a_demoted_admins_invitations_go(ben, friend, club):
    membership = club.log.memberships.get(user=friend)
    set_role(membership=membership, role="admin")
    guest = log_in_club(ben, club, opponent="Kid").sides.get(result="loss").player
    guest.invitations.create(maker=friend)
    set_role(membership=membership, role="member")
    assert not Invitation.objects.exists()


def test_a_shared_ladder_starts_without_names_and_admins_can_revoke_it(ada, ben, client, club):
    log_in_club(ada, club, player="Kid", opponent="Gran")
    ben.post(f"/shares/new/ladder/{club.uuid}/")
    link, members = Share.objects.get().link, f"{club.get_absolute_url()}members/"
    assert "Kid" not in text_of(client.get(link))
    assert "shared by link, by Ben" in text_of(ada.get(members))
    assert ben.post(members.replace("members", "revoke-shares")).status_code == 403
    ada.post(members.replace("members", "revoke-shares"))
    assert client.get(link).status_code == 404


def test_a_change_to_a_deleted_copy_is_not_asked_about(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    edit(owner, game, result="loss")
    change = Offer.objects.to_decide(friend).get()
    delete_game(game=friend.own_log.games.get())
    assert (Offer.objects.count_for(friend), press(ben, change).status_code) == (0, 404)


def test_a_refused_change_is_not_shown_as_agreement(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    edit(owner, game, result="loss")
    answer(friend, "ignore")
    assert "Not confirmed by Ada" in text_of(ben.get(friend.own_log.games.get().get_absolute_url()))


def test_who_is_corrected_out_is_asked_and_not_told_who_played(ben, owner, friend, answer):
    Channel.objects.update(is_trusted=True)
    edit(owner, GameFactory(owner=owner), opponent="Little Zoe")
    page = text_of(ben.get("/inbox/"))
    assert ("you did not play this game" in page, "Zoe" in page) == (True, False)
    answer(friend)
    assert games_of(friend) == []
    assert not friend.own_log.players.filter(name="Little Zoe").exists()


def test_the_look_alike_with_the_same_result_comes_first(ben, owner, friend):
    for result in ("loss", "win"):
        GameFactory(owner=friend, opponent="Ada", result=result, date=DAY)
    GameFactory(owner=owner, date=DAY)
    page = text_of(ben.get("/inbox/"))
    assert page.index("Already logged") < page.index("Logged with another result")


@pytest.mark.parametrize(("button", "games"), [("keep-one", 1), ("keep-both", 2)])
def test_a_corrected_date_that_makes_twins_is_asked_about(ada, ben, owner, friend, button, games):
    Channel.objects.update(is_trusted=True)
    game = GameFactory(owner=owner, date=DAY - datetime.timedelta(30))
    GameFactory(owner=friend, opponent="Ada", result="loss", date=DAY)
    edit(owner, game, date=DAY)
    for user, client in ((owner, ada), (friend, ben)):
        assert "Is this game counted twice?" in text_of(client.get("/inbox/"))
        client.post(f"/inbox/twins/{Twins.objects.to_decide(user).get().pk}/{button}/")
        assert (len(games_of(user)), Offer.objects.count_for(user)) == (games, 0)
    hers, his = (
        set(user.own_log.games.counted().values_list("common_key")) for user in (owner, friend)
    )
    assert hers == his


def test_a_merge_that_makes_twins_is_asked_about_on_both_sides(ada, ben, owner, friend, answer):
    GameFactory(owner=friend, opponent="Mum", result="loss", date=DAY)
    GameFactory(owner=owner, date=DAY)
    answer(friend)
    players = own_player(friend).log.players
    merge_players(gone=players.get(name="Mum"), kept=players.get(user=owner))
    assert "Already logged" in text_of(ada.get("/inbox/"))
    ben.post(f"/inbox/twins/{Twins.objects.to_decide(friend).get().pk}/keep-one/")
    assert (len(games_of(friend)), Offer.objects.count_for(owner)) == (1, 0)
