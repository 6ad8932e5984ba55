"""The site's mail, against a real mail server."""

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from stratego_stats.common.mail.limits import mailbox
from stratego_stats.operating import environment
from tests.factories import PASSWORD
from tests.mail import MailSink
from tests.support import text_of


def sign_up(client, email):
    fields = {"username": "ada", "email": email, "password1": PASSWORD}
    return text_of(client.post("/accounts/signup/", fields, follow=True))


def check_password(server, session, envelope, mechanism, given):
    is_right = (given.login.decode(), given.password.decode()) == ("zoë", "wächter#/€")
    return AuthResult(success=is_right, handled=False)


@pytest.mark.parametrize("lacks", ["LOGIN", "PLAIN"])
@pytest.mark.parametrize(("password", "sent"), [("wächter%23%2F€", 1), ("wröng", 0)])
def test_a_mail_password_may_have_any_letters(
    client, db, settings, monkeypatch, lacks, password, sent
):
    options = {"auth_require_tls": False, "auth_exclude_mechanism": [lacks]}
    with MailSink(authenticator=check_password, **options) as sink:
        monkeypatch.setenv("EMAIL_URL", f"smtp://zoë:{password}@127.0.0.1:{sink.port}")
        for name, value in environment.mail_server("EMAIL_URL").items():
            setattr(settings, name, value)
        settings.MAIL_ENABLED = True
        page = sign_up(client, "ada@example.com")
    assert len(sink.messages) == sent
    assert ("could not be sent" in page) == (not sent)


def test_mail_for_a_domain_with_an_eszett_does_not_go_to_the_one_with_ss(smtp):
    sender = "Zoë <club@straße.example>"
    EmailMessage("Hi", "", sender, ["gran@straße.example"], reply_to=["me@faß.example"]).send()
    (message,) = smtp.messages
    assert smtp.recipients == [message["To"]] == ["gran@xn--strae-oqa.example"]
    assert message["From"] == "Zoë <club@xn--strae-oqa.example>"
    assert message["Reply-To"] == "me@xn--fa-hia.example"
    assert mailbox("Gran@Straße.example") == mailbox("gran@xn--strae-oqa.example")
    assert mailbox("gran@straße.example") != mailbox("gran@strasse.example")


def test_an_address_whose_domain_cannot_exist_does_not_stop_a_sign_up(client, db, smtp):
    assert "could not be sent" in sign_up(client, "ada@a☃b.example")
    assert smtp.messages == []
