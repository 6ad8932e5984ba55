import datetime

from games.models import SheetMemory
from jobs.services import run_due_jobs
from stratego_stats.operating.account_deletion import remove_user
from tests.commands import run
from tests.factories import UserFactory, games_of
from tests.games.importing.steps import add, bring, change, own_results, upload
from tests.support import form_values, text_of

HEADER = "Date,Opponent,Result,Thing\n"
FIRST = f"{HEADER}03/04/2024,Ben,W,Attic\n04/04/2024,Ben,ouch,Attic\n05/04/2024,Ben,L,Shed\n"
NEXT = f"{HEADER}01/05/2024,Cas,ouch,Shed\n02/05/2024,Cas,W,Shed\n"
SCORES = "Date,Opponent,Colour,Result\n2025-01-15,Ben,Red,1-0\n2025-01-22,Ben,Blue,0-1\n"


def bring_the_first(client):
    url = upload(client, FIRST)
    change(client, url, {"order": "dmy"})
    page = change(client, url, {"word-ouch": "loss", "column-3": "place"})
    assert "your choices are remembered" in text_of(page)
    add(client, url)


def test_choices_hold_for_the_next_sheet_of_that_shape(ada, owner):
    bring_the_first(ada)
    url = upload(ada, NEXT)
    assert "the choices that I made for the last sheet" in text_of(ada.get(url))
    add(ada, url)
    assert own_results(owner) == ["win", "loss", "loss", "loss", "win"]
    assert games_of(owner)[-1].place == "Shed"
    assert games_of(owner)[-1].date == datetime.date(2024, 5, 2)


def test_the_next_sheet_can_do_without_them(ada):
    bring_the_first(ada)
    assert "A question first" in text_of(change(ada, upload(ada, NEXT), {"recall": ""}))


def test_they_hold_in_that_log_alone_not_for_the_command_and_go_with_the_account(
    ada, owner, signed_in, tmp_path
):
    bring_the_first(ada)
    ben = signed_in(UserFactory(username="Ben"))
    assert "A question first" in text_of(ben.get(upload(ben, NEXT)))
    path = tmp_path / "next.csv"
    path.write_text(NEXT)
    assert run("import_games", path, "--user", "Ada")[0] == 2
    remove_user(owner)
    run_due_jobs()
    assert not SheetMemory.objects.exists()


def test_only_what_was_changed_and_confirmed_is_a_choice(ada):
    sheet = f"{HEADER}2024-03-19,Ben,W,Attic\n"
    bring(ada, sheet)
    change(ada, upload(ada, sheet), {"column-3": "place"})
    assert not SheetMemory.objects.exists()
    bring(ada, sheet, {"column-3": "place"})
    assert SheetMemory.objects.get().content["columns"] == {"3": "place"}


def test_a_reading_can_be_switched_and_the_last_one_is_remembered(ada):
    url = upload(ada, SCORES)
    assert "won 2, drew 0 and lost 0" in text_of(change(ada, url, {"reading": "red-score-first"}))
    assert "won 1, drew 0 and lost 1" in text_of(change(ada, url, {"reading": "own-score-first"}))
    add(ada, url)
    later = ada.get(upload(ada, SCORES.replace("2025", "2024")))
    assert "own-score-first" in form_values(later, "preview").values()


def test_sheets_of_one_shape_are_asked_about_once(ada):
    url = upload(ada, FIRST, NEXT)
    assert text_of(ada.get(url)).count("What comes first") == 1
    change(ada, url, {"order": "dmy"})
    assert "5 games to add" in text_of(change(ada, url, {"word-ouch": "loss"}))


def test_a_column_without_a_title_shows_its_cells(ada):
    page = text_of(ada.get(upload(ada, "2025-01-15,Ben,W\n2025-01-22,Cas,L\n")))
    assert "Column B Ben · Cas" in page


def test_who_the_user_is_holds_for_the_next_sheet_also_beside_a_namesake(ada, owner):
    sheet = "Date,Player 1,Player 2,Winner\n2024-03-19,Kim,Ada,Kim\n"
    bring(ada, sheet, {"me": "Kim"})
    bring(ada, sheet.replace("2024", "2025"))
    assert own_results(owner) == ["win", "win"]


def test_ones_own_names_under_winner_give_ones_wins(ada, owner):
    rows = "2025-01-15,Dad,Tom\n2025-01-16,Dad,Dad\n2025-01-17,Sara,Tom\n2025-01-18,Dad,Tommy\n"
    url = upload(ada, f"Date,Opponent,Winner\n{rows}")
    change(ada, url, {"word-Tom-": "win", "word-Tommy-": "win"})
    add(ada, url)
    assert own_results(owner) == ["win", "loss", "win", "win"]


def test_another_stratego_title_can_be_ticked_in_and_out(ada):
    plays = """<plays username="Ada" total="1"><play id="1" date="2024-03-19" quantity="1">
        <item name="Stratego Legends" objectid="1"/><players>
        <player username="Ada" name="Ada" win="1"/><player name="Ben" win="0"/>
        </players></play></plays>"""
    url = upload(ada, plays)
    assert "Stratego Legends (1)" in text_of(ada.get(url))
    assert "Everything is left out. Other Stratego titles" in text_of(ada.get(url))
    assert "1 game to add" in text_of(change(ada, url, {"edition": ["", "yes"]}))
    assert "Nothing to add" in text_of(change(ada, url, {"edition": ""}))
