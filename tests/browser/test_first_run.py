"""From the link that `serve` prints to a running site, and from there to another computer."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE
from tests.browser.test_accessibility import NARROWEST_PHONE, faults
from tests.factories import PASSWORD
from tests.pictures import jpeg
from tests.server import Server
from tests.visitor import Visitor

pytestmark = pytest.mark.slow

SQLITE = {"DATABASE_URL": ""}


def printed_link(server):
    return re.search(r"http://\S+/setup/\S+", server.output.read_text())[0]


def follow(page, name, role="button"):
    """Each page on the way is checked too, since the tour's site has accounts and lacks them."""
    assert faults(page) == []
    with page.expect_navigation():
        page.get_by_role(role, name=name).last.click()


def set_up_with_a_game(page, server):
    """Returns the paths of the game and of its photo."""
    page.goto(printed_link(server))
    page.get_by_label("Handle").fill("ada")
    page.get_by_label("Email").fill("ada@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    follow(page, "Make my account")
    follow(page, "Save and go on")
    expect(page.get_by_role("heading", name="Your site is ready")).to_be_visible()
    ada = visitor_of(page, server)
    game = ada.post("/games/new/", opponent="Ben", result="win").partition("?")[0]
    picture = {"name": "board.jpg", "mimeType": "image/jpeg", "buffer": jpeg()}
    fields = {"photos": picture, "csrfmiddlewaretoken": ada.cookies["csrftoken"].value}
    page.request.post(f"{server.url}{game}photos/", multipart=fields)
    return game, re.search(rb"/games/photos/[^\"]+\.jpg", ada.get(game))[0].decode()


def visitor_of(page, server):
    visitor = Visitor(server.url)
    for cookie in page.context.cookies():
        visitor.cookies[cookie["name"]] = cookie["value"]
    return visitor


def enlarge(backup):
    """Past what the site takes of any other upload."""
    with closing(sqlite3.connect(backup)) as database:
        database.execute("CREATE TABLE ballast AS SELECT zeroblob(62000000)")


def test_a_backup_downloaded_from_one_site_is_restored_on_another(new_context, tmp_path):
    def open_page():
        page = new_context(viewport=NARROWEST_PHONE, service_workers="block").new_page()
        page.set_default_timeout(4 * PATIENCE)
        return page

    backup = tmp_path / "backup.sqlite3"
    (laptop := tmp_path / "laptop").mkdir()
    (server := tmp_path / "server").mkdir()
    with Server(laptop, STRATEGO_WORKERS="1", **SQLITE) as old:
        page = open_page()
        game, photo = set_up_with_a_game(page, old)
        ada = visitor_of(page, old)
        picture = ada.get(photo)
        ada.post("/accounts/reauthenticate/", password=PASSWORD)
        backup.write_bytes(ada.send("/site/backups/fresh/", {"Accept-Encoding": ""})[1])
    enlarge(backup)

    with Server(server, STRATEGO_WORKERS="2", **SQLITE) as new:
        page = open_page()
        page.goto(printed_link(new))
        follow(page, "Restore a backup", "link")
        page.get_by_label("The backup").set_input_files(server / "output.txt")
        follow(page, "Restore this backup")
        expect(page.get_by_text("output.txt is no backup")).to_be_visible()
        page.get_by_label("The backup").set_input_files(backup)
        follow(page, "Restore this backup")
        follow(page, "Sign in", "link")
        page.get_by_label("Handle or email").fill("ada")
        page.get_by_label("Password").fill(PASSWORD)
        follow(page, "Sign in")
        expect(page).to_have_url(f"{new.url}/site/")

        # Each new connection may reach either worker, and the old sign-in needs the old key.
        for _ in range(20):
            assert Visitor(new.url, ada.cookies).get(photo) == picture
        assert b"Ben" in Visitor(new.url, ada.cookies).get(game)
        assert b"by invitation" in Visitor(new.url).get("/accounts/signup/")
        assert page.request.get(printed_link(new)).status == 404
    assert (server / "secret_key").read_text() == (laptop / "secret_key").read_text()
    assert "Traceback" not in old.output.read_text() + new.output.read_text()
