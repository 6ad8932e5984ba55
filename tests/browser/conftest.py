import functools
import os

import pytest
from django.core.servers.basehttp import WSGIRequestHandler
from playwright.sync_api import expect

from tests.browser.network import parse_unless_cut_off
from tests.factories import PASSWORD
from tests.server import chromium
from tests.support import missing

# Playwright runs an event loop in the tests' thread, which Django would take for an async view.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

HOME_SERVER = "stratego.lan"  # plain HTTP under this name is no secure context
PHONE = {"width": 390, "height": 844}
PATIENCE = 15_000  # in ms; enough for a busy machine

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {
        **browser_type_launch_args,
        "executable_path": chromium() or missing("Chromium is not on the PATH"),
        "args": [f"--host-resolver-rules=MAP {HOME_SERVER} 127.0.0.1"],
    }


@pytest.fixture
def open_page(new_context, live_server, settings, monkeypatch):
    """Opens a phone with its own cookies. The test fails if a console shows an error."""
    settings.SITE_URL = live_server.url
    monkeypatch.setattr(WSGIRequestHandler, "parse_request", parse_unless_cut_off)
    errors = []

    def note(message):
        # Cutting the network on purpose fails requests, and the browser reports each.
        is_expected = "net::ERR_" in message.text or message.location["url"] in may_fail
        if message.type == "error" and not is_expected:
            errors.append(f"{message.page.url}: {message.text}")

    def opener(user=None, expect_failures=(), **options):
        may_fail.extend(expect_failures)
        page = new_context(**{"base_url": live_server.url, "viewport": PHONE} | options).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("console", note)
        page.on("pageerror", errors.append)
        if user:
            sign_in(page, user)
        return page

    may_fail = []
    yield opener
    assert errors == []


@pytest.fixture
def on_home_network(open_page, live_server, settings):
    """Like open_page, for a site that is reached over plain HTTP on a home network."""
    settings.SITE_URL = live_server.url.replace("localhost", HOME_SERVER)
    settings.ALLOWED_HOSTS = [HOME_SERVER, "localhost"]
    return functools.partial(open_page, base_url=settings.SITE_URL)


def sign_in(page, user):
    page.goto("/accounts/login/")
    page.get_by_label("Handle or email").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/accounts/" not in url)


def await_offline_copy(page, path="/offline/", holding=""):
    """Until the service worker has kept that page for this user. It keeps /offline/ last."""
    page.evaluate(
        """async ([path, holding]) => {
            const cacheName = `pages ${document.body.dataset.user}`;
            for (let tries = 0; tries < 200; tries++) {
                const copy = await caches.match(path, { cacheName, ignoreVary: true });
                if ((await copy?.text())?.includes(holding)) return;
                await new Promise((resolve) => setTimeout(resolve, 100));
            }
            throw new Error("no copy was kept");
        }""",
        [path, holding],
    )
