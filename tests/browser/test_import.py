import pytest
from playwright.sync_api import expect

from games.importing.services import upload
from games.models import Game
from jobs.attempts import Attempt
from jobs.models import Job
from jobs.work import work_of

pytestmark = pytest.mark.slow


def test_a_sheet_is_imported_with_a_column_put_right_and_undone(open_page, owner, tmp_path):
    (path := tmp_path / "ours.csv").write_text(
        "Date,Opponent,Result,Room\n2024-03-19,Ben,W,Attic\n"
    )
    page = open_page(owner)
    # Each step waits for the next page to load, since a choice applies by that page's script.
    with page.expect_navigation():
        page.get_by_role("link", name="bring the games").click()
    with page.expect_navigation():
        page.get_by_label("Choose files").set_input_files(path)
    expect(page.get_by_role("heading", level=1)).to_have_text("1 game to add")
    page.get_by_text("What each column is taken for").click()
    with page.expect_navigation():
        page.get_by_label("Room").select_option("Place")
    page.get_by_role("button", name="Add the games").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("1 game is added")
    assert Game.objects.get().place == "Attic"
    page.get_by_text("Undo this import").click()
    page.get_by_role("button", name="Yes, undo it").click()
    expect(page.get_by_role("heading", name="The import is undone")).to_be_visible()
    assert not Game.objects.exists()


def test_a_question_is_answered_and_a_name_mapped_without_javascript(open_page, owner):
    sheet = b"Date,Opponent,Result\n03/04/2024,Benjamin,W\n03/05/2024,Benjamim,L\n"
    import_ = upload(user=owner, files=[("ours.csv", sheet)])
    page = open_page(owner, java_script_enabled=False)
    page.goto(import_.get_absolute_url())
    expect(page.get_by_role("button", name="Add the games")).to_have_count(0)
    page.get_by_role("radio", name="Month").check()
    page.get_by_role("button", name="Look again").click()
    page.get_by_label("The same as Benjamin?").select_option("Benjamin")
    page.get_by_role("button", name="Add the games").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("2 games are added")
    assert Game.objects.filter(date__month=3, sides__player__name="Benjamin").count() == 2


def test_a_long_import_shows_its_progress_and_its_end(open_page, owner):
    import_ = upload(user=owner, files=[("all.csv", b"opponent,winner\n" + b"Ben,me\n" * 1200)])
    page = open_page(owner)
    page.goto(import_.get_absolute_url())
    page.get_by_role("button", name="Add the games").click()
    expect(page.get_by_role("progressbar", name="Adding your games")).to_be_visible()
    (job := Job.objects.unfinished().get()).claim()
    attempt = Attempt(work_of(job))
    while not job.done:
        attempt.step()
    expect(page.get_by_text("500 of 1,200 games")).to_be_visible()
    attempt.run()
    expect(page.get_by_role("heading", level=1)).to_have_text("1,200 games are added")


def test_ticking_a_title_applies_it_and_keeps_the_focus(open_page, owner):
    plays = b"""<plays username="Ada" total="1"><play id="1" date="2024-03-19" quantity="1">
        <item name="Stratego Legends" objectid="1"/><players>
        <player username="Ada" name="Ada" win="1"/><player name="Ben" win="0"/>
        </players></play></plays>"""
    import_ = upload(user=owner, files=[("plays.xml", plays)])
    page = open_page(owner)
    page.goto(import_.get_absolute_url())
    with page.expect_navigation():
        page.get_by_label("Stratego Legends").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("1 game to add")
    expect(page.get_by_label("Stratego Legends")).to_be_focused()
