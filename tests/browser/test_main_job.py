from playwright.sync_api import expect

from players.models import User
from tests.factories import PASSWORD


def drawn(page, chart):
    """The series that Chart.js holds for a chart."""
    return page.locator(f"[data-chart={chart}] canvas").evaluate(
        "canvas => Object.fromEntries("
        "Chart.getChart(canvas).data.datasets.map(set => [set.label, set.data]))"
    )


def test_from_signing_up_to_a_revoked_link(open_page, smtp):
    page = open_page(timezone_id="Europe/Amsterdam")
    page.goto("/")
    page.get_by_role("link", name="Start keeping your games").click()
    page.get_by_label("Handle").fill("Ada")
    page.get_by_label("Email").fill("ada@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("link", name="Log your first game")).to_be_visible()
    assert User.objects.get().time_zone == "Europe/Amsterdam"
    page.goto(smtp.last_link("confirm-email"))
    page.get_by_role("button", name="Confirm").click()

    page.get_by_role("link", name="Log a game").click()
    page.get_by_label("Opponent", exact=True).fill("Sam")
    page.get_by_label("I won").check()
    page.get_by_label("Flag captured").check()
    page.get_by_label("Blue", exact=True).check()
    page.locator("summary", has_text="Captured pieces").click()
    captured, lost = (
        page.get_by_role("group", name=f"Pieces I {verb}") for verb in ("captured", "lost")
    )
    captured.get_by_role("button", name="Bomb: 0 taken").click(click_count=2)
    lost.get_by_role("button", name="Flag: 0 taken").click()
    page.get_by_role("button", name="Save the game").click()
    expect(page.get_by_role("alert")).to_contain_text("The game is not saved yet")
    expect(lost).to_contain_text("Blue won, and so cannot have lost the flag.")
    expect(page.get_by_label("Opponent", exact=True)).to_have_value("Sam")
    lost.get_by_role("button", name="Flag: one fewer").click()
    page.get_by_role("button", name="Save the game").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("You captured Sam’s flag")

    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Battles").click()
    page.wait_for_load_state()
    expect(page.get_by_role("columnheader", name="Captured 3")).to_be_visible()
    for rank, count in (("Bomb", "2"), ("Flag", "1")):
        row = page.locator(".piece-totals").get_by_role("row", name=rank)
        expect(row.get_by_role("cell").first).to_have_text(count)
    assert drawn(page, "endings")["Wins"] == [1]

    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="You captured Sam’s flag").click()
    page.get_by_role("button", name="Share").click()
    page.get_by_label("To", exact=True).fill("gran@example.com")
    page.get_by_role("button", name="Send the email").click()
    expect(page.get_by_text("Sent to gran@example.com")).to_be_visible()

    link = smtp.last_link("/s/")
    gran = open_page(expect_failures=[link])
    gran.goto(link)
    expect(gran.get_by_role("heading", level=1)).to_have_text("Ada captured Sam’s flag")
    page.get_by_role("button", name="Revoke the link").click()
    expect(page.get_by_text("The link is revoked")).to_be_visible()
    assert gran.reload().status == 404
