"""Makes the pictures of the README and the manual, from a real server with generated games.

python -m docs.screenshot [FOLDER]
"""

import io
import json
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

from tests.server import chromium, run_python, serving

PARENT = "Robin"
ORGANISER = "Ada"
PASSWORD = "generated"  # noqa: S105
SITE_URL = "http://my-computer.local:8000"  # only shown, as on a site at home
PHONE = ViewportSize(width=390, height=760)
LAPTOP = ViewportSize(width=900, height=675)
TELEVISION = ViewportSize(width=1200, height=675)
MARGIN = 24
BACKDROP = "#9db8a6"
STRIKES = [
    ((PARENT, "Scout"), ("Sam", "Captain")),
    (("Sam", "Captain"), (PARENT, "Colonel")),
    (("Sam", "Scout"), (PARENT, "Bomb")),
    ((PARENT, "Miner"), ("Sam", "Bomb")),
    ((PARENT, "Marshal"), ("Sam", "Major")),
]
FILL_THE_SITE = f"""
import json
from games.management.migrating import migrate_if_needed
from docs.screenshot_data import make_family, make_tournament
migrate_if_needed()
paths = make_family({PARENT!r}, {PASSWORD!r}) | make_tournament({ORGANISER!r}, {PASSWORD!r})
print(json.dumps(paths))
"""


def signed_in(browser: Browser, url: str, handle: str) -> Page:
    page = browser.new_page(base_url=url, viewport=PHONE, reduced_motion="reduce")
    page.goto("/accounts/login/")
    page.get_by_label("Handle or email").fill(handle)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()
    return page


def screen(page: Page, path: str, size: ViewportSize = PHONE) -> bytes:
    page.set_viewport_size(size)
    page.goto(path)
    return page.screenshot()


def screen_from(part: Locator) -> bytes:
    """Scrolled so that this part of the page is at the top."""
    part.evaluate("part => scrollBy(0, part.getBoundingClientRect().top - 12)")
    return part.page.screenshot()


def story(page: Page, path: str) -> bytes:
    page.goto(path)
    return screen_from(page.locator("[data-story]"))


def filled_form(page: Page) -> bytes:
    page.set_viewport_size(PHONE)
    page.goto("/games/new/")
    page.get_by_role("button", name="Sam", exact=True).click()
    page.get_by_label("I won").check()
    page.get_by_label("Flag captured").check()
    return screen_from(page.locator("main .card", has_text="Who won?").first)


def tracker(page: Page) -> bytes:
    page.goto("/games/track/")
    page.get_by_role("button", name="Sam", exact=True).click()
    page.get_by_role("button", name="Start the game").click()
    for strike in STRIKES:
        for name, rank in strike:
            army = page.get_by_role("group", name=name, exact=True)
            army.get_by_role("button", name=rank).click()
    return page.screenshot()


def screens(browser: Browser, url: str, paths: dict[str, str]) -> dict[str, list[bytes]]:
    """By the name of the picture that shows them."""
    parent = signed_in(browser, url, PARENT)
    organiser = signed_in(browser, url, ORGANISER)
    return {
        "overview": [
            screen(parent, "/"),
            story(parent, paths["game"]),
            screen(parent, paths["setup"]),
            screen(organiser, paths["round"]),
        ],
        "tournament": [screen(organiser, paths["round"]), screen(organiser, paths["standings"])],
        "wall": [screen(organiser, paths["wall"], TELEVISION)],
        "owner": [screen(parent, "/site/", LAPTOP)],
        # Last, since every page mentions a game that is being tracked.
        "logging": [filled_form(parent), tracker(parent)],
    }


def side_by_side(shots: list[bytes]) -> Image.Image:
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    width = MARGIN + sum(image.width + MARGIN for image in images)
    picture = Image.new("RGB", (width, images[0].height + 2 * MARGIN), BACKDROP)
    left = MARGIN
    for image in images:
        picture.paste(image, (left, MARGIN), rounded_corners(image))
        left += image.width + MARGIN
    return picture


def rounded_corners(image: Image.Image) -> Image.Image:
    """A mask that is drawn large and then reduced, which smooths its edge."""
    scale = 4
    mask = Image.new("L", (image.width * scale, image.height * scale))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 16 * scale, fill=255)
    return mask.reduce(scale)


def main(target: Path) -> None:
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        paths = json.loads(run_python(folder, FILL_THE_SITE).splitlines()[-1])
        with serving(folder, SITE_URL=SITE_URL) as url, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium())
            for name, shots in screens(browser, url, paths).items():
                side_by_side(shots).save(target / f"{name}.webp", quality=85)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "pictures")
