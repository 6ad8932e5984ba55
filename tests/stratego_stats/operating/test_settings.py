import os
import runpy
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from stratego_stats.operating.advice import doubts
from tests.server import free_port, manage

HTTPS = "https://stratego.example.org"


def settings_under(**variables):
    with mock.patch.dict(os.environ, variables):
        return runpy.run_path("stratego_stats/settings.py")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "example.org"),
        ("SITE_URL", "https://example.org/stratego"),
        ("SITE_URL", "https://example.org:port"),
        ("SITE_URL", "https://me:hunter2@example.org"),
        ("SITE_URL", "http://[::1"),
        ("SITE_URL", "https://ä_b.example"),
        ("ALLOWED_HOSTS", "http://example.org"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/games"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://me:hunter2#@localhost/games"),
        ("DATABASE_URL", "games"),
        ("EMAIL_URL", "me:hunter2@example.org"),
        ("EMAIL_URL", "smtp://me:hunter2@example.org:port"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_FROM", "Stratego"),
        ("STRATEGO_API_RATE", "fast"),
        ("STRATEGO_API_RATE", "10/week"),
        ("STRATEGO_CARD_FONT", __file__),
        ("STRATEGO_DATA_DIR", __file__),
        ("STRATEGO_DEBUG", "maybe"),
        ("STRATEGO_HSTS_SUBDOMAINS", "maybe"),
        ("STRATEGO_PROXIES", "-1"),
        ("STRATEGO_PROXIES", "nginx"),
        ("STRATEGO_SECRET_KEY", "hunter2"),
        ("STRATEGO_SIGNUP", "friends"),
        ("STRATEGO_WORKERS", "0"),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
        settings_under(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("password", ["hunter2#x", "hunter2/x", "25/hunter2", "25?hunter2", "#x"])
def test_a_mail_password_that_needs_escaping_is_told_how(password):
    with pytest.raises(ImproperlyConfigured, match="%23 for a #, %2F for a /") as refusal:
        settings_under(EMAIL_URL=f"smtp+tls://me:{password}@mail.example.org:587")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "uses"),
    [
        ("smtps://mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtp+ssl://mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtps://mail.example.org:587", "EMAIL_USE_TLS"),
        ("smtp+tls://mail.example.org:587", "EMAIL_USE_TLS"),
    ],
)
def test_mail_on_port_465_is_encrypted_from_the_start_and_elsewhere_by_starttls(url, uses):
    chosen = settings_under(EMAIL_URL=url)
    assert [name for name in ("EMAIL_USE_SSL", "EMAIL_USE_TLS") if chosen.get(name)] == [uses]


def test_a_site_with_a_name_beyond_ascii_answers_to_it_as_browsers_spell_it(settings, db):
    chosen = settings_under(SITE_URL="http://Straße.example:8000", ALLOWED_HOSTS=".café.example")
    assert chosen["CSRF_TRUSTED_ORIGINS"] == ["http://xn--strae-oqa.example:8000"]
    settings.ALLOWED_HOSTS = chosen["ALLOWED_HOSTS"]
    for host in ("xn--strae-oqa.example:8000", "www.xn--caf-dma.example"):
        assert Client().get("/about/", headers={"Host": host}).status_code == 200


def test_a_wrong_setting_stops_the_start_with_one_sentence(tmp_path):
    start = manage(tmp_path, "serve", SITE_URL="example.org")
    assert start.returncode == 1
    assert start.stderr == "SITE_URL must look like https://example.org, not 'example.org'.\n"


@pytest.mark.slow
def test_a_database_that_cannot_be_used_stops_the_start_with_one_sentence(tmp_path):
    (tmp_path / "stratego.sqlite3").write_text("This is no database. " * 100)
    away = f"postgres://me:hunter2@127.0.0.1:{free_port()}/games"
    for url, name in (("", "STRATEGO_DATA_DIR"), (away, "DATABASE_URL")):
        said = manage(tmp_path, "serve", "--port", free_port(), DATABASE_URL=url).stderr
        assert f"The database in {name} cannot be used" in said
        assert (said.count("\n"), "hunter2" in said) == (1, False)


def test_with_an_https_address_the_deployment_check_is_clean(tmp_path):
    check = manage(tmp_path, "check", "--deploy", "--fail-level", "WARNING", SITE_URL=HTTPS)
    assert (check.returncode, check.stdout.strip()[-23:]) == (0, "no issues (0 silenced).")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "status"),
    [("0", "", 200), ("0", "http", 200), ("1", "", 200), ("1", "https", 200), ("1", "http", 301)],
)
def test_only_a_configured_proxy_is_believed_and_nothing_redirects_for_ever(
    settings, db, proxies, forwarded, status
):
    for name, value in settings_under(SITE_URL=HTTPS, STRATEGO_PROXIES=proxies).items():
        if name.startswith(("SECURE_", "CSRF_")):
            setattr(settings, name, value)
    headers = {"X-Forwarded-Proto": forwarded} if forwarded else {}
    response = Client().get("/accounts/login/", headers=headers)
    assert response.status_code == status
    if status == 301:
        assert response["Location"] == f"{HTTPS}/accounts/login/"
    else:
        assert response["Strict-Transport-Security"].startswith("max-age=31536000")
        assert response.cookies["csrftoken"]["secure"]


@pytest.mark.parametrize(("proxies", "is_stopped"), [(0, True), (1, False)])
def test_a_forwarded_address_escapes_the_limits_only_behind_a_proxy(
    settings, client, db, proxies, is_stopped
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    for number in range(12):
        guess = {"login": f"user{number}", "password": "guess"}
        page = client.post(
            "/accounts/login/", guess, headers={"X-Forwarded-For": f"192.0.2.{number}"}
        )
    assert ("Too many" in page.text) == is_stopped


def test_settings_that_are_probably_a_mistake_get_a_warning(db, settings, monkeypatch):
    assert list(doubts()) == []
    monkeypatch.setenv("STRATEGO_SIGN_UP", "closed")
    settings.SECURE_SSL_REDIRECT = True
    misspelt, no_proxy = doubts()
    assert ("STRATEGO_SIGN_UP" in misspelt, "STRATEGO_PROXIES" in no_proxy) == (True, True)


def test_an_empty_postgresql_beside_a_sqlite_site_gets_a_warning(postgres, db, settings, tmp_path):
    settings.SQLITE_FILE = tmp_path / "stratego.sqlite3"
    settings.SQLITE_FILE.touch()
    assert "move_to_postgres" in next(doubts())
