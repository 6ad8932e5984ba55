from unittest import mock

import pytest

from games.formats.readers import read_file
from players.access import own_player
from players.services import rename_player
from tests.commands import run
from tests.factories import log_games
from tests.games.importing.steps import add, bring, change, opponents, own_results, upload
from tests.records import record
from tests.support import form_values, text_of

HEADER = "Date,Player 1,Player 2,Winner\n"
SHEET = f"{HEADER}2024-03-19,Kim,Benn,Kim\n2024-03-20,Kimmy,Cas,Cas\n2024-03-21,Kim,Cas,Kim\n"


def counting_parses():
    return mock.patch("games.importing.checking.read_file", wraps=read_file)


def test_names_are_mapped_without_parsing_again_and_the_file_still_adds_nothing_twice(ada, owner):
    log_games(owner, [record()])
    url = upload(ada, SHEET)
    page = text_of(change(ada, url, {"me": "Kim"}))
    assert "The same as Ben?" in page
    assert "Kimmy 1 game · Is this you?" in page
    with counting_parses() as parse:
        change(ada, url, {"name-kimmy": "me", "name-benn": "=Ben"})
        add(ada, url)
    assert parse.call_count == 0
    assert opponents(owner) == ["Ben", "Ben", "Cas", "Cas"]
    assert own_results(owner) == ["win", "win", "loss", "win"]
    again = text_of(ada.get(upload(ada, SHEET)))
    assert "Your log has all of these games already" in again
    assert "Replace" not in again


def test_a_mapped_name_is_a_spelling_in_any_later_file(ada, owner, tmp_path):
    log_games(owner, [record()])
    bring(ada, SHEET, {"me": "Kim", "name-benn": "=Ben"})
    path = tmp_path / "later.csv"
    path.write_text("Winner,Loser\nBenn,Kim\n")
    run("import_games", path)
    assert set(opponents(owner)) == {"Ben", "Cas", "Kimmy"}
    assert own_results(owner).count("loss") == 1


def test_a_known_name_can_be_someone_new(ada, owner):
    log_games(owner, [record()])
    url = upload(ada, "opponent,winner\nBen,me\n")
    assert '<option value="=Ben (2)"' in ada.get(url).text
    change(ada, url, {"name-ben": "=Ben (2)"})
    add(ada, url)
    assert opponents(owner) == ["Ben", "Ben (2)"]


def test_a_mapping_that_has_someone_play_themselves_refuses_that_row(ada, owner):
    url = upload(ada, SHEET)
    page = change(ada, url, {"me": "Kim", "name-benn": "me"})
    assert "row 2 : Kim and Benn are now one player" in text_of(page)
    assert "2 games are added" in text_of(add(ada, url))


def test_any_of_hundreds_of_names_can_be_mapped_on_a_light_page(ada, owner):
    url = upload(ada, "opponent,winner\n" + "".join(f"Guest {n},me\n" for n in range(400)))
    page = change(ada, url, {"typed-name": "guest 399", "typed-player": "Ben"})
    assert len(form_values(page, "preview")) < 50
    assert len(page.content) < 200_000
    add(ada, url)
    assert opponents(owner)[-1] == "Ben"


def test_a_file_is_parsed_once_for_someone_whose_name_is_not_their_handle(ada, owner):
    rename_player(player=own_player(owner), name="Kim")
    with counting_parses() as parse:
        page = ada.get(upload(ada, SHEET))
    assert parse.call_count == 1
    assert "You won 2, drew 0 and lost 0. 1 was between other players" in text_of(page)


NICKNAMED = "Date,Opponent,Winner\n2024-03-19,Robert,Bob\n2024-03-20,Cas,Cas\n"


def test_a_winner_who_is_taken_for_the_user_can_be_the_opponent_now_and_next_time(ada, owner):
    url = upload(ada, NICKNAMED)
    assert "Who are these winners? Bob" in text_of(ada.get(url))
    assert "Robert beat you" in text_of(change(ada, url, {"word-Bob": "loss"}))
    add(ada, url)
    bring(ada, "Date,Opponent,Winner\n2024-05-19,Robert,Bob\n")
    assert own_results(owner) == ["loss", "loss", "loss"]


def test_the_user_can_say_who_they_are_where_every_row_is_refused_without_that(ada, owner):
    url = upload(ada, "Date,Red,Blue,Winner\n2024-03-19,Kim,Ben,me\n2024-03-20,Ben,Kim,me\n")
    assert "I am Kim" in text_of(ada.get(url))
    change(ada, url, {"me": "Kim"})
    add(ada, url)
    assert own_results(owner) == ["win", "win"]


def test_an_opponent_in_a_refused_row_is_not_suggested_as_the_user(ada):
    page = text_of(ada.get(upload(ada, "Date,Opponent,Result\n2999-03-19,Ben,W\n")))
    assert "The other players: 1" in page
    assert "Who are you" not in page


def test_a_name_like_the_users_own_is_suggested_before_a_more_frequent_one(ada, owner):
    rename_player(player=own_player(owner), name="kim77")
    url = upload(ada, f"{HEADER}2024-03-19,Ben,Kim,Kim\n2024-03-20,Ben,Cas,Cas\n")
    assert "I am Kim I am Ben I am Cas" in text_of(ada.get(url))


def test_who_you_are_is_asked_when_only_some_of_the_files_need_it(ada, owner):
    own_sheet = "Date,Opponent,Winner\n2024-01-19,Cas,Mum\n2024-01-20,Cas,Cas\n"
    url = upload(ada, own_sheet, f"{HEADER}2024-03-19,Kim,Ben,Kim\n")
    assert "Who are you in these files?" in text_of(ada.get(url))
    change(ada, url, {"me": "Kim"})
    add(ada, url)
    assert own_results(owner) == ["win", "loss", "win"]


@pytest.mark.parametrize("is_undone", [False, True])
def test_having_picked_the_wrong_name_for_oneself_can_be_put_right(ada, owner, is_undone):
    sheet = f"{HEADER}2024-03-19,Kim,Ben,Kim\n2024-03-20,Ben,Cas,Ben\n"
    first = bring(ada, sheet, {"me": "Ben"})
    if is_undone:
        ada.post(f"{first}undo/")
    bring(ada, sheet, {"me": "Kim"})
    assert own_results(owner) == ["win"]
    assert opponents(owner) == ["Ben", "Ben", "Cas"]


def test_a_name_that_was_mapped_once_can_be_a_new_player_later(ada, owner):
    log_games(owner, [record()])
    bring(ada, "Opponent,Winner\nBenn,me\n", {"name-benn": "=Ben"})
    bring(ada, "Date,Opponent,Result\n2025-03-19,Benn,L\n", {"name-benn": "=Benn"})
    assert sorted(opponents(owner)) == ["Ben", "Ben", "Benn"]


def test_an_opponent_can_have_a_name_that_the_user_once_had(ada, owner):
    rename_player(player=own_player(owner), name="Kim")
    rename_player(player=own_player(owner), name="Kimberly")
    bring(ada, "Opponent,Result\nKim,L\n", {"me": "?"})
    assert opponents(owner) == ["Kim"]
