import pytest
from playwright.sync_api import expect

from stratego_stats.sharing.models import Share
from tests.factories import GameFactory

pytestmark = pytest.mark.slow


def share_a_game(page, owner):
    page.goto(GameFactory(owner=owner, opponent="Benedict").get_absolute_url())
    page.get_by_role("button", name="Share").click()
    page.wait_for_url("**/shares/*/")
    page.wait_for_load_state()
    return Share.objects.get()


@pytest.mark.parametrize("opener", ["open_page", "on_home_network"])
def test_the_link_is_copied_with_or_without_the_clipboard_api(request, open_page, owner, opener):
    page = request.getfixturevalue(opener)(owner)
    share = share_a_game(page, owner)
    assert page.evaluate("'clipboard' in navigator") == (opener == "open_page")
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("The link is copied")).to_be_visible()
    page.goto("/games/new/")
    page.get_by_label("Opponent", exact=True).press("Control+V")
    expect(page.get_by_label("Opponent", exact=True)).to_have_value(share.link)


def test_the_phones_share_sheet_gets_the_link(on_home_network, owner):
    page = on_home_network(owner)
    page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    share = share_a_game(page, owner)
    page.get_by_role("button", name="Send with").click()
    assert page.evaluate("shared.url") == share.link
    page.get_by_text("QR code, for across").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()


def test_hiding_a_name_applies_at_once_and_the_picture_downloads(open_page, owner):
    page = open_page(owner)
    share_a_game(page, owner)
    page.get_by_label("The other players’ names").click()
    expect(page.get_by_role("img", name="Ada beat Opponent")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    page.get_by_role("link", name="See it as the reader does").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada beat Opponent")
