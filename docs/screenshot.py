"""Makes the README's picture from a real server with generated games.

python -m docs.screenshot [FILE]
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from tests.server import chromium, serving, succeed

HANDLE, PASSWORD = "Robin", "generated"
HEIGHT, MARGIN, BACKDROP = 844, 28, "#9db8a6"


def signed_in(browser: Browser, url: str, width: int) -> Page:
    page = browser.new_page(base_url=url, viewport={"width": width, "height": HEIGHT})
    page.goto("/accounts/login/")
    page.get_by_label("Handle or email").fill(HANDLE)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()
    page.reload()  # the headings' font is used once the browser has it
    return page


def screens(url: str) -> list[bytes]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        phone, laptop = (signed_in(browser, url, width) for width in (390, 900))
        home = phone.screenshot()
        phone.goto("/leaderboard/")
        laptop.goto("/progress/")
        return [home, phone.screenshot(), laptop.screenshot()]


def side_by_side(shots: list[bytes]) -> Image.Image:
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    width = MARGIN + sum(image.width + MARGIN for image in images)
    picture, left = Image.new("RGB", (width, HEIGHT + 2 * MARGIN), BACKDROP), MARGIN
    for image in images:
        corners = Image.new("L", image.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *image.size), 16, fill=255)
        picture.paste(image, (left, MARGIN), corners)
        left += image.width + MARGIN
    return picture


def main(target: str | Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        succeed(folder, "seed_demo", "--user", HANDLE, "--password", PASSWORD)
        with serving(folder) as url:
            side_by_side(screens(url)).save(target, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else Path(__file__).with_suffix(".png"))
