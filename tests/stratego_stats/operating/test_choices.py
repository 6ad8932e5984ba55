"""The owner's settings, against a real mail server."""

import base64

import pytest
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from allauth.mfa.adapter import get_adapter
from django.db import OperationalError
from django.template.loader import render_to_string

from jobs.services import run_due_jobs
from players import choices
from players.models import SiteChoices
from stratego_stats.friends.notifications import tell_of_offers
from tests.factories import PASSWORD, UserFactory
from tests.mail import MailSink
from tests.server import free_port
from tests.support import form_values, text_of
from tests.tour import reauthenticated_client

SETTINGS = "/site/settings/"
MAIL = "/site/settings/mail/"
MAIL_PASSWORD = "wächter 99"


@pytest.fixture
def host(db):
    return UserFactory(is_staff=True, is_superuser=True)


@pytest.fixture
def hosts_browser(host):
    return reauthenticated_client(host)


@pytest.fixture
def sink():
    def check(server, session, envelope, mechanism, given):
        if given.password.decode() == MAIL_PASSWORD:
            return AuthResult(success=True)
        echo = base64.b64encode(given.password).decode()
        return AuthResult(success=False, handled=False, message=f"535 <b>Wrong</b>: {echo}")

    with MailSink(authenticator=check, auth_require_tls=False, auth_required=True) as sink:
        yield sink


def mail_fields(port, **changes):
    return {
        "mail_host": "127.0.0.1",
        "mail_port": port,
        "mail_security": "none",
        "mail_user": "club",
        "mail_password": MAIL_PASSWORD,
        "mail_sender": "club@example.org",
    } | changes


def try_mail(hosts_browser, to="me@example.org"):
    return text_of(hosts_browser.post(f"{MAIL}test/", {"to": to}, follow=True))


def test_the_chosen_name_is_everywhere_and_stays_text(hosts_browser, client):
    hosts_browser.post(SETTINGS, {"name": " Zoë’s <b>:\n club ", "signup": "open"})
    page = client.get("/").text
    assert "· Zoë’s &lt;b&gt;: club</title>" in page
    assert "Stratego Stats" not in page
    assert client.get("/manifest.webmanifest").json()["name"] == "Zoë’s <b>: club"
    assert get_adapter().get_totp_issuer() == "Zoë’s <b> club"
    hosts_browser.post(SETTINGS, {"name": "", "signup": "open"})
    assert "· Stratego Stats</title>" in client.get("/").text


def test_sign_up_follows_a_choice_made_in_another_process_at_once(client, db):
    SiteChoices.objects.create(signup="closed")
    fields = {"username": "eve", "email": "eve@example.org", "password1": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 200
    assert not EmailAddress.objects.exists()


def test_pages_read_the_choices_again_after_a_moment_and_do_without_the_database(
    db, monkeypatch, django_assert_num_queries
):
    SiteChoices.objects.create(name="De Maarschalk")
    with django_assert_num_queries(0):
        assert choices.in_force().name == "Stratego Stats"
    monkeypatch.setattr(choices, "KEPT_SECONDS", 0)
    choices.keep(SiteChoices())
    assert choices.in_force().name == "De Maarschalk"
    with django_assert_num_queries(0):
        assert "De Maarschalk" in render_to_string("503.html")

    def away():
        raise OperationalError

    monkeypatch.setattr(SiteChoices.objects, "first", away)
    assert choices.in_force().name == "De Maarschalk"


def test_the_environment_wins_and_the_page_says_so(hosts_browser, settings, smtp):
    choices.choose(signup="closed", mail_host="127.0.0.1", mail_port=free_port())
    settings.SIGNUP_IS_SET = settings.SENDER_IS_SET = True
    settings.DEFAULT_FROM_EMAIL = "fixed@example.org"
    page = text_of(hosts_browser.get(SETTINGS))
    for variable in ("STRATEGO_SIGNUP", "EMAIL_URL", "EMAIL_FROM"):
        assert f"This is set by {variable}" in page
    hosts_browser.post(SETTINGS, {"name": "Club", "signup": "invitation"})
    hosts_browser.post(MAIL, mail_fields(free_port()))
    assert choices.afresh().signup == "open"
    assert choices.afresh().stored.mail_password == ""
    assert "250 OK" in try_mail(hosts_browser)
    assert smtp.messages[0]["From"] == "fixed@example.org"


@pytest.mark.parametrize("name", ['A "club", <x@y.example> \\', "Стратего клуб " * 2 + "Москва"])
def test_all_mail_goes_by_the_chosen_server_and_sender(hosts_browser, client, host, sink, name):
    hosts_browser.post(SETTINGS, {"name": name, "signup": "open"})
    hosts_browser.post(MAIL, mail_fields(sink.port))
    assert "It answered: “250 OK”" in try_mail(hosts_browser)
    EmailAddress.objects.update_or_create(user=host, email=host.email, defaults={"verified": True})
    client.post("/accounts/password/reset/", {"email": host.email})
    assert f"{name}: " in sink.messages[-1]["Subject"]
    host.wants_offer_mail = True
    host.save()
    tell_of_offers(host.own_log)
    run_due_jobs()
    assert sink.recipients == ["me@example.org", host.email, host.email]
    for message in sink.messages:
        (sender,) = message["From"].addresses
        assert sender.addr_spec == "club@example.org"
        # Python's parser puts a space between the encoded parts of a long name.
        assert sender.display_name.replace(" ", "") == name.replace(" ", "")
    hosts_browser.post(f"{MAIL}remove/")
    assert not choices.afresh().mail_enabled
    assert choices.afresh().stored.mail_password == ""


def test_a_failed_test_message_gives_the_cause_and_the_servers_own_answer(hosts_browser, sink):
    hosts_browser.post(MAIL, mail_fields(sink.port))
    sink.refuses.add("gone@example.org")
    assert "address. It answered: “550 no such mailbox”" in try_mail(
        hosts_browser, "gone@example.org"
    )
    for changes, report in (
        ({"mail_password": "guess"}, "the password. It answered: “535 <b>Wrong</b>: …”"),
        ({"mail_user": "", "mail_password": ""}, "It answered: “530 5.7.0 Authentication required"),
        ({"mail_security": "starttls"}, "offers no STARTTLS"),
        ({"mail_security": "tls"}, "No encrypted connection could be made"),
        ({"mail_port": free_port()}, "The connection was refused"),
    ):
        hosts_browser.post(MAIL, mail_fields(sink.port, **changes))
        assert report in try_mail(hosts_browser)
    assert sink.messages == []


def test_a_stored_password_is_kept_unseen_and_for_its_own_server_alone(hosts_browser):
    hosts_browser.post(MAIL, mail_fields(2525))
    page = hosts_browser.get(SETTINGS)
    assert MAIL_PASSWORD not in page.text
    as_shown = form_values(page, "mail-form")
    assert (
        hosts_browser.post(MAIL, as_shown | {"mail_sender": "new@example.org"}).status_code == 302
    )
    for change in (
        {"mail_host": "other.example"},
        {"mail_port": 2526},
        {"mail_security": "tls"},
        {"mail_user": "other"},
    ):
        assert "so type the password again" in text_of(hosts_browser.post(MAIL, as_shown | change))
    stored = choices.afresh().stored
    assert (stored.mail_host, stored.mail_port) == ("127.0.0.1", 2525)
    assert (stored.mail_password, stored.mail_sender) == (MAIL_PASSWORD, "new@example.org")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"mail_host": "smtp://mail.example:587"}, "Give only the server’s name"),
        ({"mail_host": "mail..example"}, "Give only the server’s name"),
        ({"mail_port": 465, "mail_security": "starttls"}, "Port 465 needs SSL/TLS"),
        ({"mail_user": ""}, "Give the user name"),
        ({"mail_sender": "club"}, "Enter a valid email address"),
    ],
)
def test_a_refused_mail_form_keeps_all_but_the_password_and_says_so(hosts_browser, changes, error):
    fields = mail_fields(2525, **changes)
    page = hosts_browser.post(MAIL, fields)
    assert error in text_of(page)
    assert "Type the password again" in text_of(page)
    assert MAIL_PASSWORD not in page.text
    assert form_values(page, "mail-form")["mail_host"] == fields["mail_host"]
    assert not SiteChoices.objects.exists()


def test_a_change_waits_for_the_owners_password_and_is_then_made(host, signed_in):
    hosts_browser = signed_in(host)
    asked = hosts_browser.post(MAIL, mail_fields(""))["Location"]
    assert asked.startswith("/accounts/reauthenticate/")
    assert not SiteChoices.objects.exists()
    hosts_browser.post(asked, {"password": PASSWORD})
    assert choices.afresh().stored.mail_port == 25
    assert "mail_password" not in str(dict(hosts_browser.session))
