"""Every CSV that the site offers, in English and in Dutch."""

import pytest
from django.urls import reverse

from games.importing.services import upload
from games.services import add_game
from games.views.downloads import stored_table_download
from players.access import player_in
from tests.factories import log_games
from tests.records import record
from tests.together import DAY

DUTCH = {"Accept-Language": "nl"}


def download(client, url, headers=None):
    """The file's name and its lines."""
    response = client.get(url, headers=headers)
    name = response["Content-Disposition"].split('"')[1]
    return name, response.getvalue().decode("utf-8-sig").splitlines()


@pytest.fixture
def seven_of_ten(owner):
    log_games(owner, [record(r, opponent="Ben; Jr, III") for r in ["win"] * 7 + ["loss"] * 3])


def test_the_insights_download_has_each_rates_interval(ada, seven_of_ten):
    name, (header, row) = download(ada, "/insights/table.csv?metric=win_rate&by=opponent")
    assert name == "win-rate-by-opponent.csv"
    assert header.endswith('"Win rate, likely from (%)","Win rate, likely up to (%)"')
    assert row == '"Ben; Jr, III",10,70.0,39.68,89.22'


def test_in_dutch_it_has_a_dutch_name_semicolons_and_decimal_commas(ada, seven_of_ten):
    name, (header, row) = download(ada, "/insights/table.csv?metric=win_rate&by=opponent", DUTCH)
    assert name == "winstratio-per-tegenstander.csv"
    assert header.startswith("Tegenstander;")
    assert row == '"Ben; Jr, III";10;70,0;39,68;89,22'


def test_a_mix_has_an_interval_for_each_part(ada, owner):
    log_games(owner, [record(ending="flag"), record(ending="time")])
    _name, (header, row) = download(ada, "/insights/table.csv?metric=endings&by=opponent", DUTCH)
    assert row == "Ben;2;50,0;50,0;9,45;90,55;9,45;90,55"
    assert header.count(";") == row.count(";")


def test_the_standings_are_dutch_too(ada, owner, club):
    add_game(me=player_in(owner, club.log), record=record(opponent="=Kid", date=DAY))
    name, lines = download(ada, f"{club.get_absolute_url()}standings.csv", DUTCH)
    assert (name, lines[1:]) == ("stand-2024.csv", ["1;Ada;6;1;1;0;0", "2;'=Kid;1;1;0;0;1"])


def test_refused_rows_open_in_dutch_excel_and_can_be_brought_again(ada, owner):
    sheet = b'player,opponent,winner,notes\nAda,Ben,Cas,"=close, very; 1.5 hours"\n'
    first = upload(user=owner, files=[("games.csv", sheet)])
    url = f"{first.get_absolute_url()}{first.files.get().pk}/refused.csv"
    name, (header, row) = download(ada, url, DUTCH)
    assert name == "geweigerd.csv"
    assert row.endswith(""";Ben;Cas;"'=close, very; 1.5 hours\"""")
    mended = f"{header}\n{row.replace(';Cas;', ';Ben;')}\n".encode()
    ada.post(f"{upload(user=owner, files=[(name, mended)]).get_absolute_url()}confirm/")
    assert owner.own_log.games.counted().get().notes == "=close, very; 1.5 hours"


def test_the_game_sheet_differs_in_its_name_alone(ada, seven_of_ten):
    url = reverse("export", args=["csv"])
    english_name, english = download(ada, url)
    dutch_name, dutch = download(ada, url, DUTCH)
    assert (english_name, dutch_name) == ("stratego-games.csv", "stratego-partijen.csv")
    assert dutch == english


def test_a_stored_table_with_an_enormous_cell_is_handed_out_as_it_is():
    written = f"notes\r\n{'x' * 200_000}\r\n"
    assert stored_table_download("refused", written).content.decode("utf-8-sig") == written
