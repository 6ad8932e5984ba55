import pytest

from games.models import Import, ImportFile
from tests.factories import games_of
from tests.games.importing.steps import add, bring, change, confirm, upload, zipped
from tests.support import text_of

SHEET = "date,opponent,winner\n2024-03-09,Ben,me\n2024-03-10,Ben,draw\n2024-03-11,Cas,Cas\n"


def test_the_preview_leads_with_the_outcome_and_a_few_games_in_words(ada):
    page = text_of(ada.get(upload(ada, SHEET)))
    assert "3 games. You won 1, drew 1 and lost 1. 9 March 2024: You beat Ben" in page


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (SHEET, "Your log has all of these games already"),
        ("date,opponent,winner\n2999-03-19,Ben,me\n", "Every game is impossible or unreadable"),
        ("Game,Opponent,Result\nChess,Ben,W\n", "Everything is left out"),
        ("hello", "No games could be read"),
    ],
)
def test_it_says_why_nothing_is_added_before_and_after(ada, content, why):
    bring(ada, SHEET)
    url = upload(ada, content)
    for page in (ada.get(url), confirm(ada, url), ada.get("/jobs/")):
        assert why in text_of(page)
        assert "0 games" not in text_of(page)


def test_undoing_says_that_friends_keep_their_copies(ada):
    url = bring(ada, SHEET)
    assert "Friends and clubs keep the copies" in text_of(ada.get(url))
    assert "Friends and clubs keep the copies" in text_of(ada.post(f"{url}undo/", follow=True))


def test_the_games_in_words_show_a_loss_even_after_many_wins(ada):
    sheet = "date,opponent,winner\n" + "2024-03-09,Ben,me\n" * 5 + "2024-03-11,Cas,Cas\n"
    examples = ada.get(upload(ada, sheet)).context["preview"]["examples"]
    assert examples == [*["9 March 2024: You beat Ben"] * 2, "11 March 2024: Cas beat you"]


def test_the_end_of_an_import_says_how_its_games_went(ada):
    page = text_of(ada.get(bring(ada, SHEET)))
    assert "3 games are added You won 1, drew 1 and lost 1." in page


def test_games_that_are_there_already_get_no_button_that_would_do_nothing(ada):
    bring(ada, SHEET)
    page = text_of(ada.get(upload(ada, SHEET)))
    assert "Add these 3 games a second time" in page
    assert "Add the games" not in page
    assert "Put their players right" not in page


def test_the_button_and_the_undo_say_so_when_an_earlier_import_is_replaced(ada):
    bring(ada, SHEET)
    url = upload(ada, SHEET)
    page = text_of(change(ada, url, {"column-2": "loser"}))
    assert "Replace the earlier import" in page
    assert "Add the games" not in page
    assert "The import that it replaced does not come back" in text_of(add(ada, url))


def test_cancelling_a_preview_deletes_its_files(ada):
    url = upload(ada, SHEET)
    assert f'formaction="{url}discard/"' in ada.get(url).text
    assert "Earlier imports" not in text_of(ada.post(f"{url}discard/", follow=True))
    assert not ImportFile.objects.exists()


def test_cancelling_in_an_old_tab_leaves_a_finished_import_alone(ada, owner):
    url = bring(ada, SHEET)
    ada.post(f"{url}discard/")
    assert Import.objects.get().state == Import.State.DONE
    assert len(games_of(owner)) == 3


def test_many_files_go_by_the_first_name_and_their_number(ada):
    upload(ada, *[SHEET] * 5)
    assert "f0 and 4 other files" in text_of(ada.get("/games/files/"))


def test_what_a_zip_passes_over_is_not_blamed_on_one_of_its_files(ada):
    url = upload(
        ada, zipped({"a.csv": SHEET, "b.csv": SHEET.replace("2024", "2023"), "readme.txt": "Hello"})
    )
    assert "Cas beat you 1 file in the ZIP holds no games: readme.txt" in text_of(ada.get(url))


def test_recent_work_names_the_file_and_leaves_out_each_look_at_it(ada):
    bring(ada, SHEET, {"name-cas": "=Casper"})
    page = text_of(ada.get("/jobs/"))
    assert "Adding your games 3 games are added" in page
    assert "· f0" in page
    assert "Reading your files" not in page
