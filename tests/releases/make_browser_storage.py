"""Records what a release's scripts leave in a browser: drafts, a tracked game and waiting games.

python -m tests.releases.make_browser_storage CHECKOUT OUTPUT
"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.server import Server, chromium

MOMENT = "2025-03-01T20:00:00Z"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()


def sign_up_and_found_a_club(page):
    page.goto("/accounts/signup/")
    page.get_by_label("Handle").fill("Ada")
    page.get_by_label("Email").fill("ada@example.com")
    page.get_by_label("Password").fill("a spy takes the marshal")
    press(page, "Sign up")
    page.goto("/clubs/")
    page.get_by_label("Name of the club").fill("De Mineur")
    press(page, "Start it")


def fill_in(page, opponent):
    page.get_by_label("Opponent", exact=True).fill(opponent)
    page.get_by_label("I won").check()


def save_offline(page, opponent, date):
    page.goto("/games/new/")
    fill_in(page, opponent)
    page.locator("summary", has_text="Date, rules").click()
    page.get_by_label("Date", exact=True).fill(date)
    page.context.set_offline(True)
    press(page, "Save the game")
    page.get_by_text("is kept on this device").wait_for()


def leave_things_unfinished(page):
    save_offline(page, "Rex", "2560-01-01")
    page.context.set_offline(False)
    page.get_by_text("has not come yet").wait_for()

    page.goto("/games/track/?opponent=Tess")
    press(page, "Start the game")
    page.get_by_role("group", name="Ada", exact=True).get_by_role("button", name="Spy").click()
    page.get_by_role("group", name="Tess", exact=True).get_by_role("button", name="Marshal").click()

    page.goto("/games/new/")
    page.get_by_role("link", name="De Mineur").click()
    page.wait_for_url("**/?log=*")
    fill_in(page, "Cleo")

    save_offline(page, "Walt", "2025-02-28")
    fill_in(page, "Dora")
    page.locator("summary", has_text="Captured pieces").click()
    lost = page.get_by_role("group", name="Pieces I lost")
    lost.get_by_role("button", name="Spy: 0 taken").click()


def main(checkout, output):
    command = [sys.executable, str(Path(checkout, "manage.py"))]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, command=command, STRATEGO_SIGNUP="open") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium())
        page = browser.new_page(base_url=server.url, service_workers="block", timezone_id="UTC")
        page.clock.set_fixed_time(MOMENT)
        sign_up_and_found_a_club(page)
        leave_things_unfinished(page)
        page.goto("about:blank")  # a draft counts as open until its page is left
        (site,) = page.context.storage_state()["origins"]
        kept = {item["name"]: item["value"] for item in site["localStorage"]}
    without_user = {key.partition("/")[2]: value for key, value in sorted(kept.items())}
    Path(output).write_text(json.dumps(without_user, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
