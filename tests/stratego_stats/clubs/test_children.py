"""An account that an adult makes for a child."""

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.totp.internal.auth import TOTP
from django.test import Client

from games.services import add_games
from jobs.services import run_due_jobs
from players.access import is_admin, own_player, player_in
from players.models import Child, User
from players.services import add_player
from stratego_stats.clubs import children
from stratego_stats.clubs.services import found_club, join, leave, set_role
from stratego_stats.friends.models import Offer
from stratego_stats.operating.account_deletion import remove_user
from tests.factories import PASSWORD, GameFactory, UserFactory, games_of
from tests.records import record
from tests.support import text_of
from tests.together import log_in_club
from tests.tour import reauthenticated_client

NEW_PASSWORD = "the miner finds the flag"


def make(client, club, **fields):
    fields = {"name": "Kim", "handle": "kim", "password": PASSWORD} | fields
    return client.post(f"{club.get_absolute_url()}children/new/", fields, follow=True)


def can_sign_in(password):
    client = Client()
    client.post("/accounts/login/", {"login": "kim", "password": password})
    return client.get("/games/").status_code == 200


@pytest.fixture
def kim(ada, club):
    log_in_club(ada, club, opponent="Kim")
    make(ada, club, name="kim")
    return User.objects.get(username="kim")


@pytest.fixture
def account(kim):
    return f"/clubs/children/{Child.objects.get(user=kim).pk}/"


def test_a_child_signs_in_without_an_address_and_has_the_guests_games(ada, club, kim, smtp):
    log_in_club(ada, club, player="Kim", opponent="Ben")
    assert (kim.email, own_player(kim).name, can_sign_in(PASSWORD)) == ("", "Kim", True)
    assert (len(games_of(kim)), Offer.objects.count_for(kim), smtp.recipients) == (2, 0, [])


def test_a_long_history_comes_without_questions(ada, owner, club):
    add_games(
        me=player_in(owner, club.log), records={str(n): record(opponent="Kim") for n in range(120)}
    )
    make(ada, club)
    run_due_jobs()
    assert len(games_of(User.objects.get(username="kim"))) == 120


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"handle": "ADA"}, "Someone already has that handle"),
        ({"handle": "kim@home"}, "letters, digits"),
        ({"password": "1234"}, "too short"),
        ({"name": "Ben"}, "That player has an account already"),
    ],
)
def test_what_cannot_be_taken_is_named_and_makes_nothing(ada, club, fields, reason):
    page = make(ada, club, **fields)
    assert reason in text_of(page)
    assert all(f'value="{value}"' in page.text for value in fields.values())
    assert (User.objects.count(), club.log.players.count()) == (2, 2)


def test_only_an_admin_makes_one(ben, club):
    assert make(ben, club).status_code == 403


def test_it_is_no_way_around_a_closed_site(ada, club, settings):
    settings.SIGNUP = "closed"
    assert "takes no new accounts" in text_of(make(ada, club))
    assert User.objects.count() == 2


def test_they_are_limited_and_a_child_makes_none(ada, club, kim, signed_in, monkeypatch):
    set_role(membership=club.log.memberships.get(user=kim), role="admin")
    another = {"name": "Lou", "handle": "lou"}
    assert "cannot make other accounts" in text_of(make(signed_in(kim), club, **another))
    monkeypatch.setattr(children, "MOST_CHILDREN", 1)
    assert "which is the limit" in text_of(make(ada, club, **another))
    assert User.objects.count() == 3


def test_who_made_the_account_resets_its_password_and_no_other_admin(
    ada, owner, friend, club, kim, account
):
    set_role(membership=club.log.memberships.get(user=friend), role="admin")
    TOTP.activate(kim, "A" * 32)
    kim.api_tokens.create(name="Borrowed", digest="0")
    new = {"password": NEW_PASSWORD}
    for other in (friend, kim):
        assert reauthenticated_client(other).post(f"{account}password/", new).status_code == 404
    assert "reauthenticate" in ada.post(f"{account}password/", new)["Location"]
    reauthenticated_client(owner).post(f"{account}password/", new)
    assert (can_sign_in(PASSWORD), can_sign_in(NEW_PASSWORD)) == (False, True)
    assert not kim.api_tokens.exists()


def attempts(kim):
    """Everything by which a child could reach a stranger."""
    client = reauthenticated_client(kim)
    game = GameFactory(owner=kim, opponent="Pen Pal")
    guest = kim.own_log.players.get(name="Pen Pal")
    client.post(f"/shares/new/game/{game.uuid}/")
    client.post("/api/v1/shares", {"kind": "stats"}, content_type="application/json")
    client.post(f"/players/{guest.pk}/invite/new/")
    client.post("/clubs/", {"name": "Secret club"})
    page = client.post("/accounts/email/", {"email": "kim@example.com", "action_add": ""})
    return page, (kim.shares.count(), kim.invitations.count(), kim.club_logs().count() - 1)


def test_a_child_makes_no_link_and_sends_no_mail(kim, smtp):
    page, made = attempts(kim)
    assert (made, smtp.recipients) == ((0, 0, 0), [])
    assert "Ask Ada first" in text_of(page)


def test_unless_the_adult_allows_it_who_can_also_take_that_back(ada, kim, account, smtp):
    ada.post(f"{account}sharing/", {"allow": "yes"})
    assert (attempts(kim)[1], smtp.recipients) == ((2, 1, 1), ["kim@example.com"])
    ada.post(f"{account}sharing/", {"allow": "no"})
    assert [*kim.shares.all(), *kim.invitations.all(), *kim.emailaddress_set.all()] == []


def test_a_child_cannot_allow_it(kim, account, signed_in):
    assert signed_in(kim).post(f"{account}sharing/", {"allow": "yes"}).status_code == 404


def test_the_adults_power_ends_with_a_verified_address(ada, kim, account, smtp, signed_in):
    ada.post(f"{account}sharing/", {"allow": "yes"})
    attempts(kim)
    assert ada.get(account).status_code == 200
    key = EmailConfirmationHMAC(EmailAddress.objects.get(user=kim)).key
    signed_in(kim).post(f"/accounts/confirm-email/{key}/")
    assert ada.get(account).status_code == 404


def test_on_a_site_without_mail_it_ends_with_any_address(ada, kim, account, settings):
    settings.MAIL_ENABLED = False
    ada.post(f"{account}sharing/", {"allow": "yes"})
    attempts(kim)
    assert ada.get(account).status_code == 404


def test_the_account_outlasts_the_adults_and_can_then_get_an_address(ada, owner, kim, smtp):
    assert "no longer give them a new password: Kim" in text_of(ada.get("/accounts/delete/"))
    remove_user(owner)
    assert (attempts(kim)[1], smtp.recipients) == ((0, 0, 0), ["kim@example.com"])


def test_an_adult_takes_over_from_the_last_admin_before_a_child(owner, friend, club, kim):
    leave(club=club, user=friend)
    later = UserFactory()
    join(club=club, user=later)
    leave(club=club, user=owner)
    assert (is_admin(later, club.log), is_admin(kim, club.log)) == (True, False)


def test_a_second_tap_leads_to_the_account_of_the_first(ada, club, kim):
    assert "Kim signs in with the handle kim" in text_of(make(ada, club))
    for other in ({"name": "Kimberly"}, {"password": NEW_PASSWORD}):
        assert "Someone already has that handle" in text_of(make(ada, club, **other))


def links_of(user):
    guest = add_player(log=user.own_log, name="Kimmy")
    return [
        found_club(founder=user, name="Den").join_link,
        guest.invitations.create(maker=user).link,
    ]


def test_a_child_follows_a_strangers_link_only_if_the_adult_allows_it(ada, kim, account, signed_in):
    client = signed_in(kim)
    links = links_of(UserFactory())
    for link in links:
        assert "Ask Ada first" in text_of(client.post(link, follow=True))
    assert kim.own_log.channels_in.count() == 1
    ada.post(f"{account}sharing/", {"allow": "yes"})
    for link in links:
        client.post(link)
    assert kim.own_log.channels_in.count() == 3


def test_the_adults_own_links_need_no_leave(owner, kim, signed_in):
    for link in links_of(owner):
        signed_in(kim).post(link)
    assert kim.own_log.channels_in.count() == 3


def test_taking_it_back_ends_the_link_to_a_club_that_the_child_started(
    ada, club, kim, account, client
):
    set_role(membership=club.log.memberships.get(user=kim), role="admin")
    ada.post(f"{account}sharing/", {"allow": "yes"})
    own = found_club(founder=kim, name="Den")
    ada.post(f"{account}sharing/", {"allow": "no"})
    assert [client.get(one.join_link).status_code for one in (own, club)] == [404, 200]


def test_the_adults_power_does_not_return_when_the_address_goes(ada, kim, account, smtp):
    ada.post(f"{account}sharing/", {"allow": "yes"})
    attempts(kim)
    client = reauthenticated_client(kim)
    key = EmailConfirmationHMAC(EmailAddress.objects.get(user=kim)).key
    client.post(f"/accounts/confirm-email/{key}/")
    client.post("/accounts/email/", {"email": "kim@example.com", "action_remove": ""})
    assert (kim.emailaddress_set.count(), ada.get(account).status_code) == (0, 404)


def test_an_invitation_that_was_refused_is_not_said_to_be_done(kim, signed_in):
    stranger = UserFactory()
    invitation = links_of(stranger)[1]
    signed_in(kim).post(invitation)
    stranger.invitations.all().delete()
    assert signed_in(kim).post(invitation).status_code == 404
