from unittest import mock

import pytest
from django.core.management import call_command
from django.test import Client

from players.access import own_player
from players.models import User
from players.services import verified_email
from tests.factories import PASSWORD, GameFactory, UserFactory
from tests.support import text_of

pytestmark = pytest.mark.django_db


def sign_up(client, **changes):
    fields = {"username": "Zoë", "email": "zoe@example.com", "password1": PASSWORD} | changes
    return client.post("/accounts/signup/", fields, follow=True)


def signs_in(client, login, password=PASSWORD, **extra):
    client.logout()
    client.post("/accounts/login/", {"login": login, "password": password, **extra})
    return client.get("/games/").status_code == 200


def test_signing_up_opens_a_log_in_the_browsers_time_zone(client):
    page = sign_up(client, time_zone="Pacific/Auckland")
    user = User.objects.get()
    assert (user.time_zone, own_player(user).name) == ("Pacific/Auckland", "Zoë")
    assert "Log your first game" in text_of(page)
    assert "email sent" not in text_of(page)


def test_a_time_zone_that_is_none_does_not_stop_a_sign_up(client):
    sign_up(client, time_zone="../../etc/passwd")
    assert User.objects.get().time_zone == ""


def test_the_first_sign_in_gives_an_account_its_time_zone(client):
    UserFactory(username="demo", time_zone="")
    for zone in ("Asia/Tokyo", "Europe/Paris"):
        assert signs_in(client, "demo", time_zone=zone)
        assert User.objects.get().time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("handle", "error"),
    [("ADA", "Someone already has that handle"), ("a@b.nl", "letters, digits"), ("x" * 41, "40")],
)
def test_a_bad_handle_is_refused_with_the_address_kept(client, owner, handle, error):
    page = sign_up(client, username=handle)
    assert error in text_of(page)
    assert 'value="zoe@example.com"' in page.text
    assert User.objects.count() == 1


@pytest.mark.parametrize("login", ["Ada", "ada", "ADA@example.com"])
def test_one_signs_in_by_handle_or_address(client, owner, login):
    assert signs_in(client, login)
    assert not signs_in(client, login, "wrong")


def test_a_superuser_has_a_log_too():
    call_command("createsuperuser", username="root", email="r@example.com", interactive=False)
    assert own_player(User.objects.get()).name == "root"


def test_a_password_can_be_changed(ada):
    fields = {"oldpassword": PASSWORD, "password1": "miners first", "password2": "miners first"}
    ada.post("/accounts/password/change/", fields)
    assert signs_in(ada, "Ada", "miners first")


def test_without_mail_the_reset_page_says_what_the_operator_does(client, owner):
    for page in (
        client.get("/accounts/password/reset/"),
        client.post("/accounts/password/reset/", {"email": owner.email}),
    ):
        assert "changepassword HANDLE" in text_of(page)


def change_address(client, email):
    """A session that has been open for a while is asked for the password first."""
    asked = client.post("/accounts/email/", {"email": email, "action_add": ""})
    assert "/accounts/reauthenticate/" in asked["Location"]
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"email": email, "action_add": ""}, follow=True)


def test_without_mail_another_accounts_address_is_refused(ada):
    other = UserFactory(verified=False)
    assert "Another account has that address" in text_of(change_address(ada, other.email))


def test_without_mail_an_address_changes_at_once(ada):
    change_address(ada, "new@example.com")
    assert verified_email(User.objects.get()) is None
    assert signs_in(ada, "new@example.com")
    assert not signs_in(ada, "ada@example.com")


def test_with_mail_one_is_signed_in_before_verifying(client, smtp):
    assert "Log your first game" in text_of(sign_up(client))
    user = User.objects.get()
    assert verified_email(user) is None
    client.post(smtp.last_link("confirm-email"))
    assert verified_email(user) == "zoe@example.com"


def test_with_mail_a_new_address_counts_once_verified(ada, owner, smtp):
    change_address(ada, "new@example.com")
    Client().post("/accounts/password/reset/", {"email": "new@example.com"})
    assert smtp.recipients == ["new@example.com"]  # the verification, and no reset
    assert verified_email(owner) == "ada@example.com"
    ada.post(smtp.last_link("confirm-email"))
    assert verified_email(owner) == User.objects.get().email == "new@example.com"
    assert smtp.recipients[-1] == "ada@example.com"  # the old address is told


def test_a_reset_link_ignores_the_host_header_and_works(client, owner, smtp, settings):
    settings.ALLOWED_HOSTS = ["*"]
    client.post("/accounts/password/reset/", {"email": owner.email}, HTTP_HOST="evil.example")
    assert "evil.example" not in smtp.messages[0].as_string()
    form = client.get(smtp.last_link(settings.SITE_URL + "/accounts/"))["Location"]
    client.post(form, {"password1": "miners first", "password2": "miners first"})
    assert signs_in(client, "Ada", "miners first")


def test_a_mail_server_that_is_down_is_never_reported_as_sent(client, smtp):
    smtp.stop()
    page = text_of(sign_up(client))
    assert "could not be sent" in page
    assert "Confirmation email sent" not in page
    client.logout()
    reset = client.post("/accounts/password/reset/", {"email": "zoe@example.com"})
    assert "could not be sent" in text_of(reset)


def test_a_new_name_shows_in_old_games(ada, owner):
    game = GameFactory(owner=owner)
    ada.post("/accounts/", {"name": " Ada  King ", "time_zone": "Europe/Amsterdam"})
    assert "Ada King" in text_of(ada.get(game.get_absolute_url()))
    assert User.objects.get().time_zone == "Europe/Amsterdam"


def test_one_cannot_take_an_opponents_name(ada, owner):
    GameFactory(owner=owner, opponent="Ben")
    page = ada.post("/accounts/", {"name": "ben", "time_zone": "UTC"})
    assert "Another player in your games has that name" in text_of(page)
    assert own_player(owner).name == "Ada"


def test_a_verification_link_ignores_the_host_header(smtp, settings):
    settings.ALLOWED_HOSTS = ["*"]
    sign_up(Client(HTTP_HOST="evil.example"))
    assert smtp.last_link("confirm-email").startswith(settings.SITE_URL)


def test_sending_the_verification_again_always_says_what_happened(client, smtp):
    sign_up(client)
    again = {"email": "zoe@example.com", "action_send": ""}
    pages = [text_of(client.post("/accounts/email/", again, follow=True)) for _ in range(3)]
    assert ["Nothing was sent" in page for page in pages] == [False, False, True]
    assert len(smtp.messages) == 3


def test_another_host_header_brings_no_new_attempts(client, owner):
    for _ in range(5):
        signs_in(client, "Ada", "wrong")
    assert not signs_in(Client(HTTP_HOST="localhost:82"), "Ada")


def test_case_is_ignored_in_every_script(client):
    UserFactory(username="Дарья", email="d@example.com")
    assert "Someone already has that handle" in text_of(sign_up(client, username="ДАРЬЯ"))
    assert signs_in(client, "дарья")


def test_losing_the_race_for_a_handle_is_no_server_error(client, owner):
    with mock.patch("players.adapter.AccountAdapter.clean_username", return_value="Ada"):
        assert "has just been made" in text_of(sign_up(client, username="Ada"))
