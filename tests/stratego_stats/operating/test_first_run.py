import datetime
import logging
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest import mock
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from players import choices
from players.models import User
from stratego_stats.operating.first_run.link import link_to_offer
from stratego_stats.operating.log_format import TokenFreeFormatter
from stratego_stats.operating.management.commands import serve
from tests.factories import PASSWORD


@pytest.fixture
def link(db):
    return urlsplit(link_to_offer()).path


def fields(handle):
    return {"username": handle, "email": f"{handle}@example.com", "password1": PASSWORD}


def printed_by_serve(capsys):
    serve.Command()._say_how_to_become_the_owner()
    return capsys.readouterr().out


@pytest.mark.parametrize("signup", ["open", "invitation", "closed"])
def test_the_link_makes_the_owner_once_and_signs_them_in(client, link, settings, signup):
    settings.SIGNUP = signup
    assert client.post(link, fields("ada") | {"time_zone": "Europe/Amsterdam"}).status_code == 302
    ada = User.objects.get()
    assert (ada.is_staff, ada.is_superuser, ada.time_zone) == (True, True, "Europe/Amsterdam")
    assert ada.emailaddress_set.get().email == "ada@example.com"
    assert client.get("/games/new/").status_code == 200
    assert Client().get(link).status_code == 404
    assert Client().post(link, fields("ben")).status_code == 404


def test_a_used_link_stays_dead_when_the_site_is_empty_again(client, link):
    client.post(link, fields("ada"))
    User.objects.all().delete()
    assert not link_to_offer().endswith(link)
    assert Client().get(link).status_code == 404


def test_a_wrong_token_or_a_weak_password_makes_nobody(client, link):
    for wrong in ("/setup/guess/", link[:-2] + "/", "/setup/é/"):
        assert client.post(wrong, fields("ada")).status_code == 404
    page = client.post(link, fields("ada") | {"password1": "short"})
    assert ("too short" in page.text, 'value="ada"' in page.text) == (True, True)
    assert (User.objects.count(), client.get(link).status_code) == (0, 200)


def test_serve_prints_the_same_link_until_there_is_an_owner(client, link, capsys):
    assert f"http://127.0.0.1:8000{link}\n" in printed_by_serve(capsys)
    client.post(link, fields("ada"))
    assert printed_by_serve(capsys) == ""


def test_an_ordinary_sign_up_makes_no_owner_and_ends_the_link(client, link, capsys):
    assert client.post("/accounts/signup/", fields("ada"))["Location"] == "/"
    assert not User.objects.get().is_staff
    assert Client().post(link, fields("ben")).status_code == 404
    printed = printed_by_serve(capsys)
    assert ("make_operator" in printed, "/setup/" in printed) == (True, False)


def test_two_people_at_once_make_one_owner(transactional_db, link):
    both_found_it_open = Barrier(2, timeout=20)

    def wait_and_go_on(form):
        both_found_it_open.wait()
        return form.cleaned_data

    def sign_up(handle):
        try:
            return Client().post(link, fields(handle)).status_code
        finally:
            connection.close()

    with mock.patch("players.forms.SignupForm.clean", wait_and_go_on):
        assert sorted(ThreadPoolExecutor(2).map(sign_up, ["ada", "ben"])) == [302, 404]
    assert User.objects.get().is_superuser


def test_the_welcome_asks_who_may_sign_up_and_offers_ways_to_begin(client, link):
    welcome = client.post(link, fields("ada"))["Location"]
    assert "Who may sign up?" in client.get(welcome).text
    assert "valid choice" in client.post(welcome, {"signup": "everybody"}).text
    begin = client.post(welcome, {"signup": "closed"}, follow=True).text
    assert all(f'href="{url}"' in begin for url in ("/clubs/family/", "/clubs/", "/games/files/"))
    assert "reauthenticate" in client.post(welcome, {"signup": "open"})["Location"]
    Client().post("/accounts/signup/", fields("ben"))
    assert (choices.afresh().signup, User.objects.count()) == ("closed", 1)


def test_a_welcome_that_was_left_unanswered_asks_for_the_password_later(client, link):
    client.post(link, fields("Ada"))
    User.objects.update(date_joined=timezone.now() - datetime.timedelta(hours=1))
    assert "reauthenticate" in client.post("/site/welcome/", {"signup": "closed"})["Location"]
    assert choices.afresh().signup == "open"


def test_the_welcome_does_not_ask_what_the_environment_has_decided(client, link, settings):
    settings.SIGNUP = "invitation"
    page = client.post(link, fields("ada"), follow=True).text
    assert ("STRATEGO_SIGNUP" in page, 'name="signup"' in page) == (True, False)


def test_the_log_leaves_the_token_out(link):
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {link}restore/"})
    assert TokenFreeFormatter().format(record).endswith("/setup/…/restore/")
