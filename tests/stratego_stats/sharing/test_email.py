from unittest import mock
from urllib.parse import unquote

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from stratego_stats.common.mail import limits
from stratego_stats.sharing.models import SentMail
from tests.factories import GameFactory, UserFactory
from tests.support import form_values, links_in, text_of


@pytest.fixture
def send(ada, share, game):
    def post(to, line="", subject=None):
        url = share(subject or game).get_absolute_url()
        return ada.post(url, {"to": to, "line": line}, follow=True)

    return post


def test_each_address_gets_its_own_message_with_the_card_inline(send, smtp, client):
    page = send('Gran <gran@example.com>; GRAN@example.com "Joe, Sr" <joe@example.com>', "Look <3")
    assert "Sent to GRAN@example.com, joe@example.com" in text_of(page)
    assert smtp.recipients == ["GRAN@example.com", "joe@example.com"]
    message = smtp.messages[1]
    assert (message["To"], message["Reply-To"]) == ("joe@example.com", "ada@example.com")
    assert message["Subject"] == "Ada captured Benedict’s flag"
    assert "ada@example.com" not in message["From"]
    kinds = [part.get_content_type() for part in message.walk()]
    assert kinds == [
        "multipart/related",
        "multipart/alternative",
        "text/plain",
        "text/html",
        "image/png",
    ]
    assert message.get_param("type") == "multipart/alternative"
    *_, text, markup, image = message.walk()
    assert "Look <3" in text.get_content()
    assert "Look &lt;3" in markup.get_content()
    assert f'src="cid:{image["Content-ID"][1:-1]}"' in markup.get_content()
    assert image.get_content() == client.get(smtp.last_link("/s/") + "card.png").content
    assert "Attic" not in text.get_content() + markup.get_content()


@pytest.mark.parametrize("name", ["<b>Tom</b>", "Tom\r\nBcc: x@example.com", "=1+1", '"><script>'])
def test_a_name_stays_text(send, smtp, client, owner, name):
    send("gran@example.com", subject=GameFactory(owner=owner, opponent=name))
    (message,) = smtp.messages
    assert (smtp.recipients, message["Bcc"]) == (["gran@example.com"], None)
    title = f"Ada beat {' '.join(name.split())}"
    assert message["Subject"] == title.replace(".com", "\N{ONE DOT LEADER}com")
    page = client.get(smtp.last_link("/s/"))
    assert title in text_of(page)
    for markup in (page.text, message.get_body(["html"]).get_content()):
        assert "<b>Tom" not in markup
        assert "<script>" not in markup


def test_without_a_mail_server_the_users_own_program_opens(send, mailoutbox):
    page = send("gran@example.com")
    (mailto,) = links_in(page, "mailto:")
    assert "/s/" in unquote(mailto)
    assert ("Sent to" in text_of(page), mailoutbox) == (False, [])


def test_only_a_verified_address_can_send(send, smtp):
    EmailAddress.objects.update(verified=False)
    assert "first verify your address" in text_of(send("gran@example.com"))
    assert smtp.messages == []


@pytest.mark.parametrize(
    ("to", "line", "error"),
    [
        ("gran@example.com, joe", "", "“joe” is not an email address"),
        ("a@example.com\r\nBcc: b@example.com", "", "“Bcc:” is not an email address"),
        (", ".join(f"a{n}@example.com" for n in range(11)), "", "between 1 and 10"),
        ("=?utf-8?q?gran?=@example.com", "", "is not an email address"),
        ("gran@example.com", "x" * 501, "at most 500"),
    ],
)
def test_a_bad_message_goes_to_nobody_and_is_kept(send, smtp, to, line, error):
    page = send(to, line)
    assert error in text_of(page)
    assert (form_values(page, "email")["line"], smtp.messages) == (line, [])


def test_a_refused_address_is_named_and_the_others_get_it(send, smtp):
    smtp.refuses.add("typo@example.com")
    page = send("typo@example.com, gran@example.com", "Hello")
    assert "Sent to gran@example.com. These did not get it: typo@example.com: the mail" in text_of(
        page
    )
    assert form_values(page, "email").items() >= {"to": "typo@example.com", "line": "Hello"}.items()
    assert smtp.recipients == ["gran@example.com"]


@pytest.mark.parametrize(
    ("fault", "words", "counted"), [("down", "is down", 0), ("slow", "may yet arrive", 1)]
)
def test_a_failing_server_is_tried_once(send, smtp, settings, fault, words, counted):
    settings.EMAIL_TIMEOUT = 0.3
    smtp.stalls = True
    if fault == "down":
        smtp.stop()
    page = send("a@example.com, b@example.com", "Hello")
    assert words in text_of(page)
    assert "b@example.com: not tried" in text_of(page)
    assert "Sent to" not in text_of(page)
    assert form_values(page, "email")["to"] == "a@example.com, b@example.com"
    assert SentMail.objects.count() == counted


def test_no_new_message_is_begun_after_the_deadline(send, smtp):
    with mock.patch("stratego_stats.common.mail.sending.time") as time:
        time.monotonic.side_effect = [0, 1, 21]
        assert "b@example.com: the mail server is too slow" in text_of(
            send("a@example.com b@example.com")
        )
    assert smtp.recipients == ["a@example.com"]


def test_the_only_links_in_a_message_are_the_sites_own(send, smtp, owner):
    game = GameFactory(owner=owner, opponent="WIN at https://spam.example/claim")
    send("gran@example.com", "or spam.example/x", subject=game)
    message = smtp.messages[0]
    for text in (
        message["Subject"],
        *(message.get_body([k]).get_content() for k in ("plain", "html")),
    ):
        assert ("spam" in text, "spam.example" in text, "https://" in text) == (True, False, False)


def test_a_senders_allowance_runs_out_and_returns(send, smtp, owner, clock):
    clock("2025-01-01T12:00")
    for number in range(limits.SENDER_A_DAY - 1):
        limits.reserve(owner, f"p{number}@example.com")
    assert "b@example.com: you have sent 50 emails" in text_of(send("a@example.com b@example.com"))
    clock("2025-01-02T12:01")
    send("b@example.com")
    assert smtp.recipients == ["a@example.com", "b@example.com"]


def test_a_mailbox_has_one_allowance_for_all_senders_and_spellings(send, smtp):
    for number in range(limits.MAILBOX_A_DAY):
        limits.reserve(UserFactory(), f"Gran+{number}@example.com")
    assert "has had 10 emails" in text_of(send("gran@EXAMPLE.com, joe@example.com"))
    assert smtp.recipients == ["joe@example.com"]


def test_one_click_unsubscribes_and_following_the_link_does_not(send, smtp):
    send("gran@example.com")
    message = smtp.messages[0]
    mail_program = Client(enforce_csrf_checks=True)
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = smtp.last_link("/unsubscribe/")
    assert dict(message.raw_items())["List-Unsubscribe"].strip() == f"<{url}>"
    mail_program.get(url)
    send("gran@example.com")
    assert mail_program.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert "has asked for no mail" in text_of(send("Gran+x@example.com"))
    assert len(smtp.messages) == 2
    assert mail_program.post(url[:-2] + "/").status_code == 404
    mail_program.post(url, {"again": ""})
    send("gran@example.com")
    assert len(smtp.messages) == 3


@pytest.fixture(params=["a shared link", "an invitation"])
def mailing_page(request, ada, share, game, owner):
    if request.param == "a shared link":
        return share(game).get_absolute_url()
    guest = owner.own_log.players.get(name="Benedict")
    return ada.post(f"/players/{guest.pk}/invite/new/")["Location"]


def test_reloading_after_a_partly_failed_mail_sends_nothing(ada, mailing_page, smtp):
    smtp.refuses.add("typo@example.com")
    answer = ada.post(mailing_page, {"to": "gran@example.com, typo@example.com", "line": "Hello"})
    assert answer["Location"] == mailing_page
    page = ada.get(mailing_page)
    assert "Sent to gran@example.com. These did not get it: typo@example.com" in text_of(page)
    assert form_values(page, "email").items() >= {"to": "typo@example.com", "line": "Hello"}.items()
    assert "typo@example.com" not in str(dict(ada.session))
    assert smtp.recipients == ["gran@example.com"]


def test_a_form_that_is_posted_twice_reaches_each_address_once(ada, mailing_page, smtp):
    smtp.refuses.add("joe@example.com")
    form = form_values(ada.get(mailing_page), "email") | {"to": "gran@example.com joe@example.com"}
    ada.post(mailing_page, form, follow=True)
    smtp.refuses.clear()
    page = ada.post(mailing_page, form, follow=True)
    assert "You had already sent this to gran@example.com" in text_of(page)
    assert smtp.recipients == ["gran@example.com", "joe@example.com"]
    ada.post(mailing_page, form_values(page, "email") | {"to": "gran@example.com"})
    assert smtp.recipients.count("gran@example.com") == 2
