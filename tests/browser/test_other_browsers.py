"""The main job in the engines of Firefox and Safari, against the site as `serve` runs it."""

import pytest

from tests.browser.webdriver import firefox, webkit
from tests.factories import PASSWORD
from tests.mail import MailSink
from tests.server import Server

pytestmark = pytest.mark.slow

DRAWN = """
const canvas = document.querySelector(`[data-chart=${arguments[0]}] canvas`);
canvas.scrollIntoView();
const series = Chart.getChart(canvas).data.datasets.map((set) => [set.label, set.data]);
return Object.fromEntries(series);
"""
CAPTURED = """
const rows = [...document.querySelectorAll(".piece-totals tbody tr")];
return Object.fromEntries(rows.map(({ cells }) => [cells[0].innerText.trim(), cells[1].innerText]));
"""


@pytest.fixture
def mail():
    with MailSink() as sink:
        yield sink


@pytest.fixture
def site(tmp_path, mail):
    settings = {"EMAIL_URL": f"smtp://127.0.0.1:{mail.port}", "STRATEGO_WORKERS": "1"}
    with Server(tmp_path, **settings) as server:
        yield server.url


@pytest.fixture(params=[firefox, webkit])
def other_browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


def test_from_signing_up_to_sharing(site, mail, other_browser):
    ada = other_browser
    ada.open(site)
    ada.tap("Start keeping your games")
    ada.fill("Handle", "Ada")
    ada.fill("Email", "ada@example.com")
    ada.fill("Password", PASSWORD)
    ada.tap("Sign up", "button")
    ada.see("Log your first game")
    ada.open(mail.last_link("confirm-email"))
    ada.tap("Confirm", "button")

    ada.tap("Log your first game")
    ada.fill("Opponent", "Sam")
    ada.tap("I won")
    ada.tap("Flag captured")
    ada.tap("Captured pieces")
    ada.tap("Bomb: 0 taken")
    ada.tap("Bomb: 1 taken")
    ada.open(ada.run("return location.href"))  # the draft outlives this
    ada.tap("Save the game")
    ada.see("You captured Sam’s flag", "h1")
    game = ada.run("return location.href")

    ada.tap("Home")
    ada.tap("Battles")
    ada.see("Bomb", ".piece-totals th")
    assert ada.run(CAPTURED) == {"Bomb": "2", "Flag": "1"}
    assert ada.await_value(DRAWN, "endings")["Wins"] == [1]

    ada.open(game)
    ada.tap("Share", "button")
    ada.fill("To", "gran@example.com")
    ada.tap("Send the email")
    ada.see("Sent to gran@example.com")
    ada.open(f"{site}/accounts/logout/")
    ada.tap("Sign Out", "main button")
    ada.see("Start keeping your games")
    ada.open(mail.last_link("/s/"))
    ada.see("Ada captured Sam’s flag", "h1")
