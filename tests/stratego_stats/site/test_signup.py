import pytest
from django.test import Client

from players.models import User
from stratego_stats.clubs.services import found_club, renew_link
from tests.factories import PASSWORD, GameFactory
from tests.support import links_in, text_of


def signs_up(handle, next_page=""):
    fields = {"username": handle, "email": f"{handle}@example.com", "password1": PASSWORD}
    Client().post("/accounts/signup/", fields | {"next": next_page})
    return User.objects.filter(username=handle).exists()


@pytest.fixture
def invitation(owner):
    GameFactory(owner=owner)
    return owner.own_log.players.get(name="Ben").invitations.create(maker=owner)


@pytest.mark.parametrize(
    ("mode", "admitted"),
    [("open", [True] * 3), ("invitation", [False, True, True]), ("closed", [False] * 3)],
)
def test_who_may_sign_up(settings, owner, invitation, mode, admitted):
    settings.SIGNUP = mode
    club = found_club(founder=owner, name="Club")
    pages = ["", invitation.get_absolute_url(), f"/clubs/join/{club.join_token}/"]
    assert [signs_up(f"new{n}", page) for n, page in enumerate(pages)] == admitted


def test_an_invitation_leads_through_sign_up_once(settings, client, invitation):
    settings.SIGNUP = "invitation"
    path = invitation.get_absolute_url()
    assert "/accounts/signup/" not in links_in(client.get("/"))
    assert "This site is by invitation" in text_of(client.get("/accounts/signup/"))
    (link,) = links_in(client.get(path), "/accounts/signup/")
    assert f'name="next" value="{path}"' in client.get(link).text
    assert (signs_up("ben", path), signs_up("other", path)) == (True, False)


def test_a_link_that_is_made_up_withdrawn_or_expired_admits_nobody(
    settings, owner, invitation, clock
):
    settings.SIGNUP = "invitation"
    club = found_club(founder=owner, name="Club")
    old = f"/clubs/join/{club.join_token}/"
    renew_link(club=club)
    clock(invitation.expires_at.replace(tzinfo=None).isoformat())
    pages = [old, invitation.get_absolute_url(), "/invitation/x/", "/s/x/", "/nowhere", "//[x"]
    assert not any(signs_up("new", page) for page in pages)


def test_a_blocked_users_links_let_nobody_in(settings, owner, invitation):
    settings.SIGNUP = "invitation"
    club = found_club(founder=owner, name="Club")
    User.objects.update(is_active=False)
    assert not signs_up("again", invitation.get_absolute_url())
    assert not signs_up("again", f"/clubs/join/{club.join_token}/")
