"""Restoring a backup from a new site's link."""

import errno
import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client, RequestFactory

from games.management.migrating import database_file
from games.management.snapshots import snapshot
from games.models import Game
from players import choices
from players.models import Child, SiteChoices, User
from stratego_stats.common.mail.limits import mailbox_in, unsubscribe_token
from stratego_stats.operating.bodies import FROM_A_STRANGER
from stratego_stats.operating.first_run import restoring
from stratego_stats.operating.first_run.link import link_to_offer
from stratego_stats.operating.models import SiteKey
from stratego_stats.site.senders import is_known
from stratego_stats.site.signup import SignupAdapter
from tests.factories import PASSWORD, GameFactory, UserFactory
from tests.releases import FOLDER, unpacked

OLD_KEY = "the old site's key " * 3


@pytest.fixture
def new_site(transactional_db, settings, tmp_path):
    """Empty, with a backup of the site that Ada had before."""
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite is restored in the browser")
    new_key = settings.SECRET_KEY
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.SECRET_KEY = SiteKey.objects.create(pk=1, value=OLD_KEY).value
    unsubscribe = unsubscribe_token("gran@example.com")
    GameFactory(owner=UserFactory(username="Ada"), opponent="Ben")
    choices.choose(name="De Maarschalk")
    snapshot(database_file(), backup := tmp_path / "old.sqlite3")
    call_command("flush", interactive=False)
    choices.keep(SiteChoices())
    settings.SECRET_KEY = new_key
    page = urlsplit(link_to_offer()).path + "restore/"
    return SimpleNamespace(page=page, backup=backup, unsubscribe=unsubscribe)


def send(client, site, data=None):
    file = SimpleUploadedFile("old.sqlite3", site.backup.read_bytes() if data is None else data)
    return client.post(site.page, {"backup": file})


def changed(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)
    return file.read_bytes()


def free_bytes(free):
    room = SimpleNamespace(free=restoring.SPARE_BYTES + free)
    return mock.patch("shutil.disk_usage", return_value=room)


def test_a_backup_brings_its_games_key_and_name_and_its_bringer_may_own_it(
    client, new_site, settings
):
    changed(new_site.backup, "PRAGMA page_size=8192; VACUUM; PRAGMA journal_mode=WAL")
    sign_in = "/accounts/login/?next=/site/restored/"
    assert sign_in in client.get(send(client, new_site)["Location"]).text
    assert (choices.in_force().name, Game.objects.count()) == ("De Maarschalk", 1)
    assert mailbox_in(new_site.unsubscribe)
    assert (settings.DATA_DIR / "secret_key").read_text() == OLD_KEY
    assert send(Client(), new_site).status_code == 404

    (elsewhere := Client()).force_login(User.objects.get())
    elsewhere.post("/site/restored/")
    assert elsewhere.get("/site/").status_code == 404
    page = client.post(sign_in, {"login": "Ada", "password": PASSWORD}, follow=True)
    assert "Make me the owner" in page.text
    assert client.post("/site/restored/", follow=True).request["PATH_INFO"] == "/site/"
    assert User.objects.get().is_site_owner


def test_what_cannot_be_restored_is_refused_with_nothing_changed(
    client, new_site, settings, tmp_path
):
    whole = new_site.backup.read_bytes()

    def after(script):
        (file := tmp_path / "changed").write_bytes(whole)
        return changed(file, script)

    newer = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999', '')"
    refusals = [
        (b"date,opponent\n", "old.sqlite3 is no backup"),
        (changed(tmp_path / "other", "CREATE TABLE books (title)"), "old.sqlite3 is no backup"),
        (whole[: len(whole) // 2], "damaged or incomplete"),
        (whole[:40960] + bytes(40960) + whole[81920:], "damaged or incomplete"),
        (after("DROP TABLE games_side"), "damaged or incomplete"),
        (after("DELETE FROM games_game"), "damaged or incomplete"),
        (after("UPDATE operating_sitekey SET value = ''"), "damaged or incomplete"),
        (after("DELETE FROM django_migrations WHERE app = 'auth'"), "damaged or incomplete"),
        (after(newer), "old.sqlite3 is from a newer version"),
        (after("DELETE FROM players_user"), "has no accounts"),
    ]
    for data, reason in refusals:
        assert reason in send(client, new_site, data).context["form"].errors["backup"][0]
    full = OSError(errno.ENOSPC, "No space left on device")
    for lack in (
        free_bytes(len(whole)),
        mock.patch.object(restoring, "_prepare", side_effect=full),
    ):
        with lack:
            assert "too little room" in send(client, new_site).context["form"].errors["backup"][0]
    assert (User.objects.count(), client.get(new_site.page).status_code) == (0, 200)
    assert {path.name for path in settings.DATA_DIR.iterdir()} == {"secret_key"}
    assert settings.SECRET_KEY != OLD_KEY


def test_someone_who_signs_up_meanwhile_is_not_overwritten(client, new_site):
    def sign_up(*args):
        UserFactory(username="Cas")

    with mock.patch.object(restoring, "_prepare", sign_up):
        assert "Nothing was restored" in send(client, new_site).text
    assert (User.objects.get().username, Game.objects.count()) == ("Cas", 0)


def test_a_sign_up_that_waited_for_the_restore_of_a_closed_site_makes_no_account(client, db):
    def restore_meanwhile(request):
        choices.choose(signup="closed")
        return User()

    fields = {"username": "Cas", "email": "cas@example.com", "password1": PASSWORD}
    with mock.patch.object(SignupAdapter, "new_user", side_effect=restore_meanwhile):
        assert client.post("/accounts/signup/", fields).status_code == 403
    assert not User.objects.exists()


def test_what_a_backup_could_make_the_server_run_is_left_behind(client, new_site):
    entry = "INSERT INTO cache VALUES (':1:brought', 'gARLAS4=', '2999-01-01 00:00:00')"
    script = f"""{entry};
        CREATE TRIGGER "put ""back" AFTER DELETE ON cache BEGIN {entry}; END;
        CREATE VIEW everyone AS SELECT * FROM players_user"""
    assert send(client, new_site, changed(new_site.backup, script)).status_code == 302
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master WHERE type IN ('trigger', 'view')")
        assert (cursor.fetchall(), cache.get("brought")) == ([], None)


def test_a_child_who_signs_in_after_a_restore_cannot_become_the_owner(client, new_site):
    send(client, new_site)
    client.force_login(Child.objects.create(user=User.objects.create_user("Kid")).user)
    assert "cannot be an owner" in client.post("/site/restored/", follow=True).text
    assert not User.objects.site_owners().exists()


def test_nobody_can_sign_up_between_the_last_check_and_the_restore(client, new_site):
    def try_to_write(token):
        with (
            closing(sqlite3.connect(database_file(), timeout=0)) as another,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            another.execute("BEGIN IMMEDIATE")
        return True

    with mock.patch.object(restoring, "is_open", side_effect=try_to_write) as check:
        assert send(client, new_site).status_code == 302
    check.assert_called_once()


def test_a_large_file_is_received_only_with_the_token_and_room_for_it(new_site, signed_in):
    def is_received(path, size, cookie=""):
        request = RequestFactory().post(path, CONTENT_LENGTH=str(size), HTTP_COOKIE=cookie)
        with free_bytes(10**10):
            return is_known(request)

    assert is_received(new_site.page, 10**9)
    assert not is_received(new_site.page, 10**10)
    assert not is_received("/setup/guess/restore/", 10**9)
    session = signed_in(UserFactory()).cookies["sessionid"].value
    assert not is_received(new_site.page, 10**9, f"sessionid={session}")


def test_a_file_that_was_left_unread_for_lack_of_room_gets_its_reason(client, new_site):
    shown = '<p class="notice error" id="no-room" role="alert" >'
    assert shown not in client.get(new_site.page).text
    unread = client.post(new_site.page, **{FROM_A_STRANGER: True})
    assert shown in client.get(unread["Location"]).text
    assert client.post("/setup/guess/restore/", **{FROM_A_STRANGER: True}).status_code == 404


@pytest.mark.slow
def test_a_backup_of_an_earlier_release_is_upgraded(client, new_site, tmp_path, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert send(client, new_site, unpacked("0.2.0", tmp_path).read_bytes()).status_code == 302
    for link, title in json.loads((FOLDER / "0.2.0" / "links.json").read_text()).items():
        assert title in client.get(link).text
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert client.post("/games/new/", {"opponent": "Zoë", "result": "win"}).status_code == 302
    assert "Zoë" in client.get("/games/").text


def test_on_postgresql_the_page_says_what_to_do(client, db):
    page = urlsplit(link_to_offer()).path + "restore/"
    with mock.patch("stratego_stats.operating.views.restoring.connection", vendor="postgresql"):
        text = client.get(page).text
    assert ("move_to_postgres" in text, 'type="file"' in text) == (True, False)
