import datetime
import json

import pytest

from players.access import is_admin
from players.models import Log, User
from players.services import rename_player
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.services import found_club, join, leave, set_role
from stratego_stats.friends.models import Invitation, Offer
from stratego_stats.sharing.models import Share
from tests.factories import PASSWORD, GameFactory, UserFactory, games_of
from tests.pictures import unzipped
from tests.support import links_in, text_of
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


def test_who_joins_again_is_offered_the_games_played_meanwhile(ada, ben, friend, club):
    leave(club=club, user=friend)
    log_in_club(ada, club, player="Ben", opponent="Kid")
    ben.post(club.join_link)
    assert "From Kitchen You beat Kid" in text_of(ben.get("/inbox/"))


@pytest.mark.parametrize("handle", ["Gus", "gus7"])
@pytest.mark.parametrize(("is_gus", "games"), [(True, 1), (False, 0)])
def test_who_has_a_guests_name_is_asked_whether_they_are_that_guest(
    ada, club, signed_in, handle, is_gus, games
):
    log_in_club(ada, club, player="Gus", opponent="Kid")
    guest = club.log.players.get(name="Gus")
    gus = UserFactory(username=handle)
    client = signed_in(gus)
    asked = text_of(client.post(club.join_link))
    assert ("Yes, I am Gus" in asked, "Kid" in asked, gus.club_logs().count()) == (True, False, 0)
    client.post(club.join_link, {"guest": guest.pk if is_gus else "new"})
    assert (club.log.players.get(user=gus) == guest) == is_gus
    assert Offer.objects.count_for(gus) == games


def test_the_link_gives_nobody_another_guests_place_or_a_former_members(
    ada, friend, club, signed_in
):
    log_in_club(ada, club, player="Gus", opponent="Ben")
    leave(club=club, user=friend)
    for handle, name in (("Mallory", "Gus"), ("Benn", "Ben")):
        guest = club.log.players.get(name=name)
        signed_in(UserFactory(username=handle)).post(club.join_link, {"guest": guest.pk})
        assert club.log.players.get(name=name).user is None


def test_a_new_name_reaches_ones_clubs_unless_it_is_taken_there(ben, friend, club):
    other = found_club(founder=friend, name="Office")
    other.log.players.create(name="Benjamin", key="benjamin")
    page = ben.post("/accounts/", {"name": "Benjamin", "time_zone": "UTC"}, follow=True)
    assert [log.players.get(user=friend).name for log in (club.log, other.log)] == [
        "Benjamin",
        "Ben",
    ]
    assert "In Office another player is called Benjamin" in text_of(page)


def test_saving_other_settings_keeps_the_name_that_a_club_gave(ben, friend, club):
    rename_player(player=club.log.players.get(user=friend), name="Big Ben")
    ben.post("/accounts/", {"name": "Ben", "time_zone": "Europe/Paris"})
    assert club.log.players.get(user=friend).name == "Big Ben"


def test_founding_and_leaving_twice_are_harmless(ada):
    pages = {ada.post("/clubs/", {"name": "Attic"})["Location"] for _ in range(2)}
    assert (len(pages), Club.objects.count()) == (1, 1)
    leaving = f"{Club.objects.get().get_absolute_url()}leave/"
    assert [ada.post(leaving)["Location"] for _ in range(2)] == ["/clubs/"] * 2


def test_deleting_an_account_warns_of_a_club_that_goes_with_it_and_downloads_its_games(
    ada, owner, club
):
    alone = found_club(founder=owner, name="Attic")
    log_in_club(ada, alone, opponent="Kid")
    log_in_club(ada, alone, player="Kid", opponent="Gran")
    log_in_club(ada, club, player="Ben", opponent="Stays")
    page = ada.get("/accounts/delete/")
    assert "only member of Attic, so that club is deleted too, with its 2 games" in text_of(page)
    assert "Kitchen" not in text_of(page)
    (download,) = links_in(page, "/accounts/delete/games")
    games = json.loads(unzipped(ada.get(download))["games.json"])["games"]
    assert [[side["name"] for side in game["sides"]] for game in games] == [
        ["Ada", "Kid"],
        ["Kid", "Gran"],
    ]


def test_an_invitation_does_not_come_back_when_its_guest_has_joined_and_left(ada, owner, club):
    guest = log_in_club(ada, club, opponent="Gus").sides.get(result="loss").player
    guest.invitations.create(maker=owner)
    gus = UserFactory(username="Gus")
    join(club=club, user=gus, as_guest=guest)
    leave(club=club, user=gus)
    assert not Invitation.objects.open()
