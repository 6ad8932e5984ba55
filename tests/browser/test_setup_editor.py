"""The set-up editor: by finger, mouse and keyboard, with text, and without a signal."""

import re

import pytest
from playwright.sync_api import expect

from games.formats.setup_text import UnreadableSetupError, read_setup
from games.models import SavedSetup
from games.rules import Setup
from games.rules.pieces import OLD_US_MARKS
from games.rules.setups import BLANK, LETTERS
from games.setups.saved import save_setup
from tests.browser.conftest import await_offline_copy
from tests.browser.network import go_offline, go_online
from tests.setup_texts import ARMIES, NOTHING_KNOWN, READABLE, UNREADABLE, back_row, typed
from tests.setups import BARRAGE, CLASSIC

pytestmark = pytest.mark.slow

NEW = "/setups/new/"
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def editor(open_page, user, path=NEW, **options):
    page = open_page(user, **options)
    page.goto(path)
    return page


def square(page, spot):
    return page.locator(".editor-square").nth(spot)


def button(page, name):
    return page.get_by_role("button", name=name)


def on_board(page):
    text = page.locator("[name=setup]").input_value()
    return Setup.parse(text) if text else BLANK


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_with_finger(page, source, target):
    touch = page.context.new_cdp_session(page)
    start, end = centre(source), centre(target)
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    steps = [("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])]
    for step, points in steps:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": points})


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+V")


def test_forty_taps_on_a_small_phone_make_a_whole_set_up_and_two_more_a_swap(open_page, owner):
    page = editor(open_page, owner, **SMALL_PHONE)
    expect(button(page, "Spy: 1 left")).to_be_in_viewport(ratio=1)
    centres = [centre(square(page, spot)) for spot in range(40)]
    for letter in "FBM98765432S":
        for spot in (spot for spot, its in enumerate(CLASSIC.squares) if its == letter):
            page.touchscreen.tap(**centres[spot])
    expect(page.locator("[name=setup]")).to_have_value(str(CLASSIC))

    square(page, 0).tap()
    square(page, 4).tap()
    expect(page.locator("[data-spoken]")).to_contain_text("Captain and Marshal are swapped.")
    assert on_board(page).rows[0] == "M225626292"
    button(page, "Undo").tap()
    button(page, "Mirror").tap()
    button(page, "Save the set-up").tap()
    expect(page.get_by_text("The set-up is saved.")).to_be_visible()
    assert SavedSetup.objects.get().setup == CLASSIC.mirrored()


def test_a_finger_drags_a_piece_onto_the_board_onto_another_and_off_again(open_page, owner):
    page = editor(open_page, owner, **SMALL_PHONE)
    drag_with_finger(page, button(page, "Spy: 1 left"), square(page, 39))
    drag_with_finger(page, button(page, "Bomb: 6 left"), square(page, 37))
    expect(page.locator("[name=setup]")).to_have_value(str(back_row("B?S")))
    drag_with_finger(page, square(page, 39), square(page, 37))
    expect(page.locator("[name=setup]")).to_have_value(str(back_row("S?B")))
    drag_with_finger(page, square(page, 37), button(page, "Flag: 1 left"))
    expect(page.locator("[name=setup]")).to_have_value(str(back_row("B")))


def test_a_set_up_is_typed_row_by_row_and_a_seventh_bomb_is_refused(open_page, owner):
    page = editor(open_page, owner)
    square(page, 0).focus()
    page.keyboard.type(typed(CLASSIC, between="", line_end="").lower())
    assert on_board(page) == CLASSIC

    for key in ("ArrowUp", "Home", "ArrowRight", "ArrowRight", "b"):
        page.keyboard.press(key)
    expect(page.locator("[data-hint]")).to_have_text("Bomb: the army has only 6.")
    expect(button(page, "Major, row 3, square 3")).to_be_focused()
    page.keyboard.press("Delete")
    expect(button(page, "Major: 1 left")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Control+z")
    assert on_board(page) == CLASSIC
    for key in ("Enter", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert on_board(page).rows[2] == "47B36752B3"


def test_the_rest_of_any_army_is_filled_in_around_what_stands(open_page, owner):
    page = editor(open_page, owner)
    square(page, 30).click()
    for number, army in reversed(list(enumerate(ARMIES))):
        page.get_by_label("Army").select_option(index=number)
        button(page, "Fill at random").click()
        filled = on_board(page)
        assert (filled.pieces(), filled.is_complete, filled.squares[30]) == (army, True, "F")


def test_pasted_text_is_read_asked_about_or_shown_with_what_is_wrong(open_page, owner):
    page = editor(open_page, owner, permissions=["clipboard-read", "clipboard-write"])
    square(page, 0).focus()
    paste(page, typed(BARRAGE, OLD_US_MARKS, between="\t", empty=""))
    expect(page.get_by_text("Read with old US numbers")).to_be_visible()
    assert on_board(page) == BARRAGE
    expect(page.locator("[name=army] :checked")).to_have_text("Barrage")

    page.get_by_label("How to write it").select_option("us")
    button(page, "Copy").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.split() == typed(BARRAGE, OLD_US_MARKS).split()

    paste(page, NOTHING_KNOWN + "?????????2")
    expect(page.get_by_text("can be read in two ways")).to_be_visible()
    assert on_board(page) == BARRAGE
    button(page, "Old US").click()
    assert on_board(page) == back_row("9")

    square(page, 0).focus()
    paste(page, str(CLASSIC).replace("S", "B"))
    expect(page.get_by_text("Bomb: 7 placed, and the army has 6.")).to_be_visible()
    button(page, "Save the set-up").click()
    expect(page.locator("#refusal")).to_contain_text("7 bombs, and the army has only 6 bombs")
    assert on_board(page).squares == CLASSIC.squares.replace("S", "B")


def test_the_script_reads_every_text_as_the_server_does(open_page, owner):
    def read_in_python(text):
        try:
            setup, numbering, army = read_setup(text, ARMIES[0], ARMIES)
        except UnreadableSetupError as error:
            return {"fault": error.fault, "values": error.values}
        return {"squares": setup.squares, "numbering": numbering, "army": by_letter(army)}

    def by_letter(army):
        return {LETTERS[rank]: count for rank, count in army.items()}

    samples = [case[0] for case in (READABLE | UNREADABLE).values()]
    slips = [
        text[:place] + slip + text[place + 1 :]
        for text in samples
        for place in range(0, min(len(text), 90), 11)
        for slip in ("", "1", "9", "?", ",", "\n", "é")
    ]
    texts = samples + slips
    read_in_script = editor(open_page, owner).evaluate(
        """async ([texts, armies]) => {
            const script = document.querySelector("script[src*='setups/editor']");
            const { readSetup } = await import(new URL("editor/text.js", script.src));
            const { tables } = document.querySelector("[data-setup-editor]").dataset;
            return texts.map((text) => readSetup(text, JSON.parse(tables), armies[0], armies));
        }""",
        [texts, [by_letter(army) for army in ARMIES]],
    )
    assert read_in_script == [read_in_python(text) for text in texts]


def test_without_a_signal_work_survives_a_reload_and_a_save_goes_through_later(open_page, owner):
    page = editor(open_page, owner)
    await_offline_copy(page)
    go_offline(page)
    page.goto(NEW)
    page.get_by_label("Army").select_option(label="Duel")
    square(page, 39).click()
    page.get_by_label("Name").fill("On the train")
    button(page, "Save the set-up").click()
    expect(page.locator("#refusal")).to_contain_text("Place the pieces first.")

    page.reload()
    expect(page.get_by_text("You had begun on this set-up.")).to_be_visible()
    assert on_board(page) == back_row("F")
    button(page, "Fill at random").click()
    duel = on_board(page)
    for _ in range(2):
        button(page, "Save the set-up").click()
    notices = page.locator("#waiting-setups .notice")
    expect(notices).to_have_text([re.compile(r"On the train”\s+is kept on this device")])

    go_online(page)
    expect(notices).to_contain_text("is saved now.", timeout=20_000)  # it tries every 15 seconds
    saved = SavedSetup.objects.get()
    assert (saved.name, saved.setup, duel.pieces().size) == ("On the train", duel, 10)


def test_changes_to_a_set_up_that_was_deleted_meanwhile_can_be_saved_as_a_new_one(
    open_page, owner, live_server
):
    saved = save_setup(owner, "Fort", CLASSIC)
    path = f"{saved.get_absolute_url()}edit/"
    page = editor(open_page, owner, path, expect_failures=[live_server.url + path])
    go_offline(page)
    button(page, "Mirror").click()
    button(page, "Save the set-up").click()
    expect(page.locator("#waiting-setups")).to_contain_text("is kept on this device")
    saved.delete()
    go_online(page)
    page.goto("/about/")
    expect(page.locator("#waiting-setups")).to_contain_text("It was deleted meanwhile.")
    page.get_by_role("link", name="Open it").click()
    button(page, "Save the set-up").click()
    expect(page.get_by_text("The set-up is saved.")).to_be_visible()
    expect(page.locator("#waiting-setups")).to_be_hidden()
    assert [(its.name, its.setup) for its in SavedSetup.objects.all()] == [
        ("Fort", CLASSIC.mirrored())
    ]
