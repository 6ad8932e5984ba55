import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from players.models import User
from stratego_stats.friends.models import Channel, Invitation, Offer
from tests.factories import PASSWORD, GameFactory, UserFactory, games_of, log_games
from tests.records import record
from tests.support import form_values, text_of
from tests.together import bens


@pytest.fixture
def invitation(ada, owner):
    log_games(
        owner,
        [record(opponent="Benny", place="Attic", notes="He cried")] * 2 + [record(opponent="Cas")],
    )
    ada.post(f"/players/{owner.own_log.players.get(name='Benny').pk}/invite/new/")
    return Invitation.objects.get()


def test_a_guest_signs_up_and_gets_their_games_once(client, invitation, owner):
    page = client.get(invitation.link)
    assert "If you are Benny, 2 games" in text_of(page)
    fields = {"username": "Ben", "email": "any@example.com", "password1": PASSWORD}
    assert (
        client.post(f"/accounts/signup/?next={invitation.get_absolute_url()}", fields)["Location"]
        in invitation.link
    )
    inbox = client.post(invitation.link, follow=True)
    assert text_of(inbox).count("Ada beat you") == 2
    assert [word for word in ("Attic", "He cried", "Cas") if word in inbox.text] == []
    for _ in range(2):
        client.post("/inbox/all/")
    assert games_of(User.objects.get(username="Ben")) == [bens()] * 2
    assert (len(games_of(owner)), client.get(invitation.link).status_code) == (3, 404)


def test_an_invitation_expires_is_withdrawn_and_is_not_for_its_maker(
    ada, client, invitation, clock
):
    assert "your own invitation" in text_of(ada.post(invitation.link))
    clock((invitation.created_at + datetime.timedelta(14)).replace(tzinfo=None).isoformat())
    assert client.get(invitation.link).status_code == 404
    clock(invitation.created_at.replace(tzinfo=None).isoformat())
    ada.post(f"/players/{invitation.player_id}/invite/withdraw/")
    assert client.get(invitation.link).status_code == 404


def test_an_invitation_is_emailed(ada, invitation, smtp):
    ada.post(f"/players/{invitation.player_id}/invite/", {"to": "benny@example.com"})
    assert smtp.last_link("/invitation/") == invitation.link


def test_an_invitation_is_not_sent_again_to_those_who_got_it(ada, invitation, smtp):
    smtp.refuses.add("typo@example.com")
    to = {"to": "benny@example.com, typo@example.com"}
    page = ada.post(f"/players/{invitation.player_id}/invite/", to, follow=True)
    assert form_values(page, "email")["to"] == "typo@example.com"


@pytest.mark.django_db(transaction=True)
def test_of_two_who_accept_at_once_one_gets_through(invitation, signed_in):
    def accept(client):
        try:
            return client.post(invitation.link).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(accept, [signed_in(UserFactory()) for _ in range(2)])) == [302, 404]
    assert Channel.objects.count() == 2


def test_typing_a_handle_links_to_nobody(owner):
    stranger = UserFactory(username="Ben")
    GameFactory(owner=owner, opponent="Ben")
    assert (Offer.objects.count(), games_of(stranger)) == (0, [])
