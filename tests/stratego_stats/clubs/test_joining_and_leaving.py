import datetime

from players.access import is_admin
from players.models import Log, User
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.services import join, leave, set_role
from stratego_stats.friends.models import Invitation
from stratego_stats.sharing.models import Share
from tests.factories import PASSWORD, GameFactory, UserFactory, games_of
from tests.together import log_in_club


def test_the_join_link_can_be_renewed_by_an_admin_alone(ada, ben, club, signed_in):
    old = club.join_link
    members = f"{club.get_absolute_url()}members/"
    cas = signed_in(UserFactory())
    assert club.join_token not in ben.get(members).text
    assert ben.post(members.replace("members", "renew-link")).status_code == 403
    ada.post(members.replace("members", "renew-link"))
    assert cas.post(old).status_code == 404
    assert cas.post(Club.objects.get().join_link, follow=True).status_code == 200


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


def test_leaving_keeps_the_history_and_an_admin_and_ends_the_view(ada, friend, club, season):
    ada.post(f"{club.get_absolute_url()}leave/")
    assert ada.get(club.get_absolute_url()).status_code == 404
    assert ada.get(club.log.games.first().get_absolute_url()).status_code == 404
    assert (len(games_of(friend, club.log)), is_admin(friend, club.log)) == (6, True)


def test_a_clubs_guest_is_invited_into_the_club_with_their_games(ada, ben, club, season, signed_in):
    url = f"/players/{club.log.players.get(name='=Kid').pk}/invite/"
    kid = UserFactory()
    assert ben.post(f"{url}new/").status_code == 403
    link = ada.post(f"{url}new/", follow=True).context["invitation"].link
    for path in (link, "/inbox/all/"):
        signed_in(kid).post(path)
    assert (len(games_of(kid)), len(games_of(kid, club.log))) == (2, 6)


def test_deleting_an_account_takes_its_own_and_leaves_the_rest(
    ada, ben, client, owner, friend, club, season
):
    game = GameFactory(owner=owner, date=datetime.date(2020, 1, 1))
    ben.post("/inbox/all/")
    ada.post(f"/shares/new/game/{game.uuid}/")
    link = Share.objects.get().link
    before = games_of(friend)
    assert "Ada,Ben" in ada.get("/games/export.csv").getvalue().decode()
    ada.post("/accounts/delete/", {"password": "wrong"})
    assert User.objects.count() == 2
    ada.post("/accounts/delete/", {"password": PASSWORD})
    assert (User.objects.get(), Log.objects.count(), client.get(link).status_code) == (
        friend,
        2,
        404,
    )
    assert (games_of(friend), len(before), is_admin(friend, club.log)) == (before, 6, True)
