"""axe at WCAG 2.2 AA, on every page and on the states that scripts bring about."""

from itertools import groupby
from pathlib import Path

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from axe_playwright_python.sync_playwright import Axe
from django.template.loader import render_to_string

from tests.browser.game_forms import press
from tests.browser.network import go_offline
from tests.browser.test_tracker import start, tap
from tests.factories import PASSWORD
from tests.tour import reauthenticated_client, tour

pytestmark = pytest.mark.slow

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
OPEN_ALL = "for (const part of document.querySelectorAll('details')) part.open = true"
SPILLS = Path(__file__).with_name("spills.js").read_text()
NARROWEST_PHONE = {"width": 320, "height": 568}
SMALL_PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
# Dutch has the longer words, so it gets the narrow screen.
LOOKS = {
    "light phone": {"color_scheme": "light", "viewport": SMALL_PHONE, "locale": "nl"},
    "dark laptop": {"color_scheme": "dark", "viewport": LAPTOP, "locale": "en"},
}


def faults(page):
    page.evaluate(OPEN_ALL)
    # Preloading serves no rule at this level, and the site's security policy refuses it.
    results = Axe().run(page, options={"runOnly": WCAG, "preload": False}).response
    assert results["passes"]
    found = [
        f"{page.url} {rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in results["violations"]
        for node in rule["nodes"][:3]
    ]
    return found + spills(page)


def spills(page):
    page.evaluate(OPEN_ALL)
    found = [f"{page.url} has no room for “{text}”" for text in page.evaluate(SPILLS)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append(f"{page.url} scrolls sideways")
    return found


@pytest.fixture
def every_page(open_page, live_server, smtp):
    """Opens each stop of the tour in turn, in a browser with the given options."""

    def visit(**options):
        all_stops = tour()
        gone = [live_server.url + stop.path for stop in all_stops if stop.status == 404]
        for user, stops in groupby(all_stops, lambda stop: stop.user):
            page = open_page(expect_failures=gone, service_workers="block", **options)
            if user:
                session = reauthenticated_client(user).cookies["sessionid"].value
                page.context.add_cookies(
                    [{"name": "sessionid", "value": session, "url": live_server.url}]
                )
            for stop in stops:
                assert page.goto(stop.path).status == stop.status, stop.path
                yield page

    return visit


@pytest.mark.parametrize("look", LOOKS)
def test_axe_finds_nothing_on_any_page(every_page, look):
    found = [fault for page in every_page(**LOOKS[look]) for fault in faults(page)]
    assert not found, "\n".join(found)


def test_every_page_fits_the_narrowest_phone_in_dutch(every_page):
    pages = every_page(viewport=NARROWEST_PHONE, locale="nl")
    found = [spill for page in pages for spill in spills(page)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_errors_or_at_the_second_factor(open_page, owner, settings, scheme):
    page = open_page(color_scheme=scheme)
    found = []
    for name in ("400", "403", "403_csrf", "413", "429", "500", "503", "503_full_disk"):
        page.route(
            f"**/{name}",
            lambda route, _, n=name: route.fulfill(
                body=render_to_string(f"{n}.html"), content_type="text/html"
            ),
        )
        page.goto(f"/{name}")
        found += faults(page)
    settings.SIGNUP = "closed"
    page.goto("/accounts/signup/")
    found += faults(page)
    page.goto("/accounts/login/")
    page.get_by_label("Handle or email").fill("nobody")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        press(page, "Sign in")
    found += faults(page)
    TOTP.activate(owner, "A" * 32)
    page.get_by_label("Handle or email").fill(owner.username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.wait_for_url("**/2fa/authenticate/")
    assert found + faults(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_while_tracking_refused_or_waiting(open_page, owner, scheme):
    page = open_page(owner, color_scheme=scheme)
    start(page, owner, ruleset="barrage", house_rules="silent_defense rescue")
    tap(page, "Ada Scout", "Sam Bomb", "Sam Marshal")
    found = faults(page)
    press(page, "Hidden piece fell", "Finish the game", "Save the game")
    page.get_by_text("Name the hidden pieces first").wait_for()
    found += faults(page)
    page.goto("/games/new/?opponent=Sam")
    page.get_by_label("I won").check()
    page.get_by_label("Red", exact=True).check()
    go_offline(page)
    press(page, "Save the game")
    page.get_by_text("is kept on this device, and").wait_for()
    assert found + faults(page) == []


def test_axe_would_notice(open_page):
    page = open_page()
    page.goto("/about/")
    page.evaluate("document.querySelector('h1').style.color = '#eee'")
    assert "color-contrast" in faults(page)[0]


def test_a_label_that_runs_into_its_neighbour_would_be_noticed(open_page, owner):
    page = open_page(owner)
    page.locator(".tabs .button").evaluate("(button) => { button.style.maxWidth = '2rem'; }")
    assert spills(page) == [f"{page.url} has no room for “Log a game”"]
