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


def test_ticking_a_choice_keeps_the_email_that_is_being_written(open_page, owner, smtp):
    page = open_page(owner)
    share_a_game(page, owner)
    page.get_by_label("To", exact=True).fill("gran@example.com")
    page.get_by_label("A line from you").fill("Look at this")
    page.get_by_label("The other players’ names").click()
    expect(page.get_by_text("The link is changed")).to_be_visible()
    expect(page.get_by_label("A line from you")).to_have_value("Look at this")
    page.get_by_role("button", name="Send the email").click()
    expect(page.get_by_text("Sent to gran@example.com")).to_be_visible()
    page.wait_for_load_state()
    expect(page.get_by_label("To", exact=True)).to_have_value("")
    assert smtp.messages[0]["Subject"] == "Ada beat Opponent"


def test_a_reload_after_a_partly_failed_mail_keeps_the_rest_and_sends_nothing(
    open_page, owner, smtp
):
    smtp.refuses.add("typo@example.com")
    page = open_page(owner)
    share_a_game(page, owner)
    page.get_by_label("To", exact=True).fill("gran@example.com, typo@example.com")
    page.get_by_role("button", name="Send the email").click()
    expect(page.get_by_text("These did not get it")).to_be_visible()
    page.wait_for_load_state()
    page.reload()
    expect(page.get_by_label("To", exact=True)).to_have_value("typo@example.com")
    assert smtp.recipients == ["gran@example.com"]


def test_a_choice_in_an_older_tab_leaves_the_names_hidden(open_page, owner):
    page = open_page(owner)
    share_a_game(page, owner)
    older = page.context.new_page()
    older.goto(page.url)
    page.get_by_label("The other players’ names").click()
    expect(page.get_by_text("The link is changed")).to_be_visible()
    older.get_by_label("The notes").click()
    expect(older.get_by_text("may name people")).to_be_visible()
    expect(older.get_by_label("The other players’ names")).not_to_be_checked()
