import datetime
import html
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier
from urllib.parse import urlsplit

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from players import choices
from players.models import User
from stratego_stats.operating.account_deletion import remove_user
from stratego_stats.operating.housekeeping import tidy
from stratego_stats.operating.models import AccountInvitation
from stratego_stats.operating.owner import invitations, people
from tests.factories import PASSWORD, UserFactory
from tests.support import text_of
from tests.tour import reauthenticated_client

SIGN_UP = {"username": "Gran", "email": "gran@example.com", "password1": "tea and biscuits"}
NEW_PASSWORD = {"password1": "a new one at last", "password2": "a new one at last"}


@pytest.fixture
def host(db):
    return UserFactory(username="Host", is_staff=True, is_superuser=True)


@pytest.fixture
def browser(host):
    return reauthenticated_client(host)


def link_on(page):
    return urlsplit(html.unescape(re.search(r'id="link"[^>]*value="([^"]+)"', page.text)[1])).path


def invite(browser, name=""):
    return link_on(browser.post(reverse("site_invite"), {"name": name}, follow=True))


def press(browser, route, user):
    return text_of(browser.post(reverse(route, args=[user.pk]), follow=True))


def is_signed_in(client):
    return client.get("/games/").status_code == 200


def choose_password(client, link):
    return client.post(client.get(link)["Location"], NEW_PASSWORD)


def test_the_account_page_leads_an_owner_to_their_page(browser, ada):
    assert 'href="/site/"' in browser.get("/accounts/").text
    assert 'href="/site/"' not in ada.get("/accounts/").text


def test_people_are_found_by_handle_or_address(browser, owner):
    UserFactory(username="Ben", email="benjamin@club.example")

    def found(words):
        page = browser.get(reverse("site_people"), {"q": words}).context["page"]
        return [user.username for user in page]

    assert found("") == found("\0") == ["Ada", "Ben", "Host"]
    assert (found(" aDa"), found("club.ex"), found("%")) == (["Ada"], ["Ben"], [])


@pytest.mark.parametrize("signup", ["open", "invitation", "closed"])
def test_an_invitation_makes_one_ordinary_account_whatever_the_owner_chose(browser, client, signup):
    choices.choose(signup=signup)
    link = invite(browser, "Gran")
    assert "still works for someone who has none" in text_of(browser.post(link, SIGN_UP))

    assert client.post(link, SIGN_UP)["Location"] == "/"
    assert is_signed_in(client)
    assert client.get("/site/").status_code == 404
    assert User.objects.get(username="Gran").emailaddress_set.get().email == SIGN_UP["email"]
    again = Client().post(link, SIGN_UP | {"username": "Two", "email": "two@example.com"})
    assert (again.status_code, User.objects.count()) == (404, 2)


def test_a_mistake_in_the_form_does_not_use_up_the_invitation(browser, client, owner):
    link = invite(browser)
    page = client.post(link, SIGN_UP | {"username": "ada", "email": owner.email})
    assert set(page.context["form"].errors) == {"username", "email"}
    assert client.post(link, SIGN_UP).status_code == 302


def test_of_two_people_who_both_found_an_invitation_open_one_gets_an_account(host):
    invitation = host.account_invitations.create()
    same = {"invitation": invitation, "email": "", "password": PASSWORD, "time_zone": ""}
    invitations.accept(handle="first", **same)
    with pytest.raises(invitations.InvitationUsedError):
        invitations.accept(handle="second", **same)


def test_an_invitation_ends_when_revoked_or_old_or_when_its_maker_is_no_owner(
    browser, host, client
):
    revoked, old, last = (invite(browser, name) for name in ("revoked", "old", "last"))
    press(browser, "site_revoke_invitation", AccountInvitation.objects.get(name="revoked"))
    long_ago = timezone.now() - datetime.timedelta(days=14)
    AccountInvitation.objects.filter(name="old").update(created_at=long_ago)
    assert [client.get(link).status_code for link in (revoked, old, last)] == [404, 404, 200]
    tidy()
    assert AccountInvitation.objects.get().name == "last"
    User.objects.update(is_superuser=False)
    assert "no longer works" in text_of(client.get(last))


def test_where_the_environment_says_closed_the_owner_adds_an_account(browser, client, settings):
    earlier = invite(browser)
    settings.SIGNUP = "closed"
    assert client.post(earlier, SIGN_UP).status_code == 404
    assert "turns invitations off" in text_of(browser.post(reverse("site_invite"), follow=True))

    taken = browser.post(
        reverse("site_add_person"), {"handle": "host", "email": "HOST@example.com"}
    )
    assert set(taken.context["form"].errors) == {"handle", "email"}
    page = browser.post(reverse("site_add_person"), {"handle": "Gran"}, follow=True)
    choose_password(client, link_on(page))
    assert client.get("/accounts/").context["user"].username == "Gran"


def test_someone_who_lost_password_and_phone_gets_back_in_without_mail(browser, owner, client):
    TOTP.activate(owner, "A" * 32)
    assert "Lost phone" in text_of(browser.get(reverse("site_person", args=[owner.pk])))
    press(browser, "site_remove_second_factor", owner)
    link = link_on(browser.get(reverse("site_password_link", args=[owner.pk])))
    choose_password(client, link)
    assert is_signed_in(client)
    assert "has been used already" in text_of(Client().get(link, follow=True))


def test_blocking_signs_someone_out_until_they_are_unblocked(browser, owner, ada, client):
    assert "Ada is blocked." in press(browser, "site_block", owner)
    assert not is_signed_in(ada)
    assert "Unblock this account first" in press(browser, "site_promote", owner)
    press(browser, "site_unblock", owner)
    client.post(reverse("account_login"), {"login": "Ada", "password": PASSWORD})
    assert is_signed_in(client)


def test_the_site_can_be_handed_over_but_not_left_without_an_owner(browser, host, owner, ada):
    assert "cannot block yourself" in press(browser, "site_block", host)
    assert "The site needs an owner" in press(browser, "site_demote", host)
    assert "only owner" in text_of(browser.get(reverse("delete_account")))
    press(browser, "site_promote", owner)
    assert "only owner" not in text_of(browser.get(reverse("delete_account")))
    assert "Host is no longer an owner" in press(browser, "site_demote", host)
    assert (browser.get("/site/").status_code, ada.get("/site/").status_code) == (404, 200)


def test_two_owners_who_block_each_other_at_once_leave_one(transactional_db):
    one, other = (UserFactory(is_staff=True, is_superuser=True) for _ in range(2))
    both_ready = Barrier(2, timeout=20)

    def block(user, by):
        both_ready.wait()
        with suppress(people.RefusedError):
            people.block(user=user, by=by)
        connection.close()

    list(ThreadPoolExecutor(2).map(block, [one, other], [other, one]))
    assert User.objects.site_owners().count() == 1


def test_a_child_cannot_become_an_owner(browser, owner):
    child = owner.children.create(user=UserFactory(verified=False)).user
    assert "cannot be an owner" in press(browser, "site_promote", child)
    assert not User.objects.get(pk=child.pk).is_staff


def test_an_account_that_is_being_deleted_cannot_be_opened_again(
    browser, owner, settings, monkeypatch
):
    settings.HAS_JOB_RUNNER = True
    monkeypatch.setattr("games.erasing.is_small", lambda log: False)
    remove_user(owner)
    assert User.objects.filter(pk=owner.pk).exists()
    assert browser.post(reverse("site_unblock", args=[owner.pk])).status_code == 404


def test_power_over_an_account_waits_for_the_password(host, owner, signed_in):
    browser = signed_in(host)
    routes = "password_link remove_second_factor unblock promote demote block"
    urls = [reverse(f"site_{route}", args=[owner.pk]) for route in routes.split()]
    for url in [reverse("site_add_person"), *urls]:
        question = browser.post(url)["Location"]
        assert question.startswith(reverse("account_reauthenticate"))
    browser.post(question, {"password": "a guess"})
    assert User.objects.get(pk=owner.pk).is_active
    browser.post(question, {"password": PASSWORD})
    assert not User.objects.get(pk=owner.pk).is_active
