import datetime
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from players import choices
from stratego_stats.operating.owner import health
from stratego_stats.operating.version import version
from tests.factories import UserFactory
from tests.support import text_of


@pytest.fixture
def browser(db, signed_in):
    return signed_in(UserFactory(is_staff=True, is_superuser=True))


@pytest.mark.parametrize(
    ("site_url", "opened_at", "proxies", "address", "https"),
    [
        ("http://127.0.0.1:8000", "localhost:8000", 0, "notice", "good"),
        ("http://localhost:8000", "192.168.1.5:8000", 0, "problem", "good"),
        ("http://192.168.1.5:8000", "[::1]:8000", 0, "good", "notice"),
        ("http://192.168.1.5:8000", "192.168.1.9:8000", 0, "notice", "notice"),
        ("http://club.example.org", "club.example.org", 0, "good", "problem"),
        ("https://club.example.org", "Club.Example.org:443", 0, "good", "notice"),
        ("https://club.example.org", "club.example.org", 1, "good", "good"),
    ],
)
def test_the_address_and_https_are_judged_by_who_can_reach_the_site(
    settings, site_url, opened_at, proxies, address, https
):
    settings.SITE_URL = site_url
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    found = [health.address(opened_at), health.https()]
    assert [finding.level for finding in found] == [address, https]
    assert all(finding.advice for finding in found if finding.level != "good")


def test_a_site_on_one_computer_says_how_to_let_phones_in(settings, monkeypatch):
    settings.SITE_URL = "http://127.0.0.1:8000"
    monkeypatch.setenv("SITE_URL", settings.SITE_URL)  # as `serve` passes on its own guess
    assert "serve --host 0.0.0.0" in health.address("127.0.0.1:8000").command
    settings.IN_CONTAINER = True
    assert "set SITE_URL" in health.address("127.0.0.1:8000").advice


def test_the_worst_comes_first(browser, settings):
    settings.SITE_URL = "http://club.example.org"
    settings.ALLOWED_HOSTS = ["club.example.org"]
    text = text_of(browser.get("/site/", headers={"Host": "club.example.org"}))
    in_order = [
        "One thing needs your attention",
        "others could read passwords",
        "sends no mail",
        "Links begin with http://club.example.org.",
        f"Stratego Stats {version()}",
    ]
    assert sorted(in_order, key=text.index) == in_order


def test_mail_that_the_owner_set_up_counts(db):
    choices.choose(mail_host="smtp.example.org")
    assert "through smtp.example.org" in health.mail().summary


def test_a_disk_that_fills_up_is_a_tip_and_then_a_problem(db, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's disk cannot be seen")
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=200 * 2**20))
    assert health.disk()[:2] == ("notice", "The disk has only 200.0\xa0MB free.")
    monkeypatch.setattr(health, "has_room", lambda: False)
    assert health.disk().level == "problem"


def test_jobs_in_trouble_are_counted_without_a_word_from_them(browser, owner):
    now = timezone.now()
    secret = {
        "kind": "merge",
        "arguments": {"gone": "Secretname"},
        "outcome": {"file": "Secret.csv"},
    }
    owner.jobs.create(**secret, state="done", finished_at=now)
    assert health.jobs().level == "good"

    for _ in range(2):
        owner.jobs.create(**secret, state="failed", problem="disk_full", finished_at=now)
    text = text_of(browser.get("/site/"))
    assert "2 tasks failed in the last week. The server’s disk is full. 2 times" in text
    assert not [word for word in ("Secret", "Ada") if word in text]

    owner.jobs.create(**secret, problem="fault", not_before=now + datetime.timedelta(minutes=5))
    assert health.jobs()[:2] == ("problem", "1 task is held up.")
    owner.jobs.create(**secret, not_before=now - health.LONG_WAIT)
    assert "has been waiting" in health.jobs().summary
