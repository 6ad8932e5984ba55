"""Logging games without a signal, on a site behind real HTTPS.

The signal is lost by stopping the proxy, so the browser is not told that it is offline.
"""

import base64
import hashlib
from contextlib import closing

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, await_offline_copy
from tests.browser.game_forms import field, follow, outbox, press, save_for_later, win_against
from tests.deployment.programs import make_certificate, nginx
from tests.factories import PASSWORD
from tests.server import Server, chromium, free_port
from tests.support import missing

pytestmark = pytest.mark.deployment


def trusting(certificate):
    """Chromium's flag that accepts this one certificate."""
    key = x509.load_pem_x509_certificate(certificate.read_bytes()).public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    return f"--ignore-certificate-errors-spki-list={base64.b64encode(digest.digest()).decode()}"


def test_games_that_are_logged_without_a_signal_arrive_once_it_is_back(playwright, tmp_path):
    http_port = free_port()
    https_port = free_port()
    url = f"https://localhost:{https_port}"
    certificate, _ = make_certificate(tmp_path)

    def open_phone():
        return playwright.chromium.launch_persistent_context(
            tmp_path / "phone",
            executable_path=chromium() or missing("Chromium is not on the PATH"),
            args=[trusting(certificate)],
            base_url=url,
            viewport=PHONE,
        )

    with Server(tmp_path, SITE_URL=url, STRATEGO_PROXIES="1", STRATEGO_WORKERS="1") as server:

        def signal():
            return nginx(tmp_path, server.port, http_port, https_port)

        with closing(open_phone()) as phone:
            page = phone.new_page()
            with signal():
                page.goto("/accounts/signup/")
                page.get_by_label("Handle").fill("Ada")
                page.get_by_label("Email").fill("ada@example.com")
                page.get_by_label("Password").fill(PASSWORD)
                follow(page, "Sign up")
                await_offline_copy(page)
            follow(page, "Log your first game")
            win_against(page, "Kim")
            save_for_later(page)

        with closing(open_phone()) as phone:
            page = phone.new_page()
            page.goto("/")
            expect(outbox(page)).to_contain_text("The game against Kim")
            page.goto("/games/new/")
            win_against(page, "Lou")
            page.reload()
            expect(field(page, "Opponent")).to_have_value("Lou")
            press(page, "Save the game")
            expect(outbox(page)).to_contain_text("2 waiting")
            with signal():
                expect(outbox(page)).to_contain_text("0 waiting, 2 saved", timeout=90_000)
                page.goto("/games/")
                for opponent in ("Kim", "Lou"):
                    expect(page.get_by_role("link", name=f"You beat {opponent}")).to_have_count(1)
