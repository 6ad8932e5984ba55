import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Game
from jobs.services import run_due_jobs
from tests.factories import games_of
from tests.games.formats.test_move_records import BARRAGE, GRAVON
from tests.games.importing.steps import add, bring, change, opponents, own_results, upload, zipped
from tests.support import links_in, text_of


def sheet(day, winner="Kim"):
    return f"Date,Player 1,Player 2,Winner\n{day},Kim,Ben,{winner}\n"


def test_files_and_a_zip_are_one_import_with_one_question_and_one_undo(ada, owner):
    folder = zipped({"a/1.csv": sheet("2024-03-19"), "a/2.csv": sheet("2024-03-20"), "x.md": "Hi"})
    url = upload(ada, folder, sheet("2024-03-21", "Ben"))
    page = text_of(ada.get(url))
    assert page.count("Who are you") == 1
    assert "1 file in the ZIP holds no games: x.md" in page
    change(ada, url, {"me": "Kim"})
    add(ada, url)
    assert own_results(owner) == ["win", "win", "loss"]
    ada.post(f"{url}undo/")
    assert not Game.objects.exists()


def test_a_members_refused_rows_can_be_downloaded(ada):
    url = upload(ada, zipped({"1.csv": sheet("2024-03-19"), "2.csv": sheet("2999-03-19")}))
    (link,) = links_in(ada.get(url), url)
    assert b"2999-03-19,Kim,Ben" in ada.get(link).getvalue()


def test_a_small_zip_that_unpacks_large_is_read_in_the_background(ada):
    url = upload(ada, zipped({"all.csv": "opponent,winner\n" + "\n" * 300_000}))
    assert "Reading your files" in text_of(ada.get(url))


def test_several_zips_together_unpack_to_no_more_than_one_may(ada, monkeypatch):
    monkeypatch.setattr("games.importing.reading.MAX_UNPACKED_BYTES", 100)
    folders = [zipped({"1.csv": sheet(day)}) for day in ("2024-03-19", "2024-03-20")]
    page = text_of(ada.get(upload(ada, *folders)))
    assert "1 game to add" in page
    assert "f1 : The ZIPs together hold more" in page


def test_a_zip_in_a_zip_is_refused_by_name(ada):
    url = upload(ada, zipped({"inner.zip": zipped({"1.csv": sheet("2024-03-19")})}))
    assert "inner.zip" in text_of(ada.get(url))


@pytest.mark.slow
def test_a_month_of_gravon_gives_a_short_page(ada, owner, reference_data):
    url = upload(ada, (reference_data / "gravon" / "strados2014-4.zip").read_bytes())
    run_due_jobs()
    assert "863 files" in text_of(ada.get(url))
    change(ada, url, {"me": "Player 1"})
    page = change(ada, url, {"opponent": "Sam"})
    assert len(page.content) < 100_000
    add(ada, url)
    assert len(games_of(owner)) > 800
    assert set(opponents(owner)) == {"Sam"}
    assert not owner.own_log.spellings.exists()


def test_a_move_record_brought_again_offers_to_put_its_players_right(ada, owner):
    red, blue = BARRAGE.sides
    bring(ada, GRAVON, {"me": red.name})
    (before,) = own_results(owner)
    url = upload(ada, GRAVON)
    assert "Put their players right" in text_of(change(ada, url, {"me": blue.name}))
    assert "Your games are put right" in text_of(add(ada, url))
    assert own_results(owner) == [before.opposite]


def test_too_many_loose_files_are_refused_with_the_way_out(ada, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    files = [SimpleUploadedFile(f"{number}.csv", b"opponent,winner") for number in range(3)]
    assert (
        "more than 2 files. Put them in a ZIP" in ada.post("/games/files/", {"files": files}).text
    )
