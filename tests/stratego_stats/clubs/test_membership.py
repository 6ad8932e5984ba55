import pytest

from players import limits
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.services import found_club, join
from tests.factories import UserFactory
from tests.support import text_of


@pytest.fixture
def ben(db):
    return UserFactory(username="Ben")


@pytest.fixture
def club(owner, ben):
    club = found_club(founder=owner, name="De Mineur")
    join(club=club, user=ben)
    return club


def test_only_an_admin_gives_roles_and_removes_members(ada, owner, ben, club, signed_in):
    page = f"/clubs/{club.uuid}/members/"
    his = club.log.memberships.filter(user=ben)
    hers = club.log.memberships.filter(user=owner)
    about_ben = f"{page}{his.get().pk}"
    about_ada = f"{page}{hers.get().pk}"
    assert f"{about_ben}/role/" in ada.get(page).text
    assert signed_in(ben).post(f"{about_ben}/role/", {"role": "admin"}).status_code == 403
    assert signed_in(ben).post(f"{about_ada}/remove/").status_code == 403
    for sent, role in (("admin", "admin"), ("king", "admin"), ("member", "member")):
        ada.post(f"{about_ben}/role/", {"role": sent})
        assert his.get().role == role
    ada.post(f"{about_ada}/remove/")
    ada.post(f"{about_ben}/remove/")
    assert hers.exists()
    assert not his.exists()


def test_an_admin_cannot_reach_a_membership_of_another_club(ada, owner, ben, club):
    membership = found_club(founder=ben, name="Other").log.memberships.get()
    ada.post(f"/clubs/{club.uuid}/members/{membership.pk}/remove/")
    assert ben.club_logs().count() == 2


def test_each_member_chooses_whether_the_clubs_games_are_confirmed_for_them(
    ada, ben, club, signed_in
):
    page = signed_in(ben).post(f"/clubs/{club.uuid}/trust/", {"trust": "yes"}, follow=True)
    assert "Ask me each time" in text_of(page)
    assert "Ask me each time" not in text_of(ada.get(f"/clubs/{club.uuid}/members/"))


def test_at_the_limit_a_user_keeps_their_clubs_and_gets_no_other(
    ada, owner, ben, club, monkeypatch
):
    found_club(founder=owner, name="Second")
    other = found_club(founder=ben, name="Third")
    invitation = other.log.players.create(name="Guest", key="guest").invitations.create(maker=ben)
    monkeypatch.setattr(limits, "MOST_CLUBS", 1)

    founding = ada.post("/clubs/", {"name": "Fourth"})
    assert 'value="Fourth"' in founding.text
    for page in (founding, ada.post(other.join_link), ada.post(invitation.link)):
        assert "You have reached the limit of 1 clubs" in text_of(page)
    assert owner.club_logs().count() == 2
    assert Club.objects.count() == 3
    assert ada.post(club.join_link)["Location"] == club.get_absolute_url()

    monkeypatch.setattr(limits, "MOST_CLUBS", 3)
    ada.post(invitation.link)
    assert owner.club_logs().count() == 3
