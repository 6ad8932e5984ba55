from dataclasses import replace
from unittest import mock

from games import services
from games.models import Game, Import, ImportedFile
from players.access import own_player
from tests.factories import UserFactory, befriend, games_of
from tests.games.importing.steps import add, bring, change, opponents, own_results, submit, upload
from tests.support import form_values, text_of

HEADER = "date,opponent,winner,notes\n"
ROWS = ["2024-03-19,Ben,me,\n", "2024-03-20,Ben,Ben,Attic\n", "2024-03-21,Cas,me,\n"]
SHEET = HEADER + "".join(ROWS)
AS_PLACE = {"column-3": "place"}


def offer(page):
    return form_values(page, "preview").get("replace")


def edit(owner, game, **changes):
    me = own_player(owner)
    record = replace(game.record(me), **changes)
    services.change_game(me=me, game=game, record=record, version=game.version)


def test_a_corrected_column_replaces_the_changed_games_and_no_others(ada, owner):
    befriend(owner, UserFactory(username="Ben"))
    first = bring(ada, SHEET)
    unchanged = Game.objects.order_by("pk").first()
    edit(owner, unchanged, minutes=45)
    url = upload(ada, SHEET)
    assert offer(ada.get(url)) is None
    page = change(ada, url, AS_PLACE)
    assert offer(page) == "yes"
    assert "1 game of it is removed for good. 2 unchanged games stay" in text_of(page)
    assert "Games added: 1. Removed: 1. Unchanged: 2" in text_of(add(ada, url))
    found = [(game.minutes, game.place, game.notes) for game in games_of(owner)]
    assert found == [(45, "", ""), (None, "Attic", ""), (None, "", "")]
    assert Game.objects.filter(uuid=unchanged.uuid).exists()
    assert "A later import has replaced this one" in text_of(ada.get(first))
    ada.post(f"{url}undo/")
    assert not Game.objects.exists()


def test_the_earlier_import_can_be_kept(ada, owner):
    bring(ada, SHEET)
    url = upload(ada, SHEET)
    change(ada, url, AS_PLACE)
    submit(ada, url, "confirm", {"replace": "no"})
    assert len(games_of(owner)) == 4


def test_nothing_is_replaced_before_the_user_has_seen_the_offer(ada, owner):
    bring(ada, SHEET)
    before = games_of(owner)
    page = submit(ada, upload(ada, SHEET), "confirm", AS_PLACE)
    assert offer(page) == "yes"
    assert games_of(owner) == before


def test_a_corrected_and_longer_copy_replaces_all_the_imports_of_that_sheet(ada, owner):
    bring(ada, SHEET)
    longer = SHEET + "2024-03-22,Cas,me,\n"
    assert "1 game is added" in text_of(ada.get(bring(ada, longer)))
    bring(ada, longer.replace("Cas,me", "Cas,Cas") + "2024-03-23,Cas,draw,\n")
    assert own_results(owner) == ["win", "loss", "loss", "loss", "draw"]


def test_an_older_copy_takes_nothing_away_unless_the_user_says_so(ada, owner):
    bring(ada, SHEET)
    assert offer(ada.get(upload(ada, HEADER + "".join(ROWS[:2])))) == "no"


def test_another_sheet_of_the_same_shape_is_no_copy(ada):
    bring(ada, SHEET)
    assert offer(ada.get(upload(ada, SHEET.replace("2024", "2023")))) is None


def test_only_the_corrected_file_of_an_import_is_replaced(ada, owner):
    first = upload(ada, SHEET, SHEET.replace("2024", "2023"))
    add(ada, first)
    bring(ada, SHEET, AS_PLACE)
    assert len(games_of(owner)) == 6
    assert "3 games are added" in text_of(ada.get(first))


def test_a_row_with_an_id_is_replaced_and_the_offer_warns_of_a_lost_edit(ada, owner):
    sheet = "id,date,opponent,winner\na1,2024-03-19,Ben,me\nb2,2024-03-20,Cas,me\n"
    bring(ada, sheet)
    for game in Game.objects.all():
        edit(owner, game, minutes=45)
    corrected = sheet.replace("Cas,me", "Cas,Cas")
    url = upload(ada, corrected)
    assert "You edited 1 of those here" in text_of(ada.get(url))
    add(ada, url)
    assert [game.minutes for game in games_of(owner)] == [45, None]
    assert own_results(owner) == ["win", "loss"]
    assert "Nothing to add" in text_of(ada.get(upload(ada, corrected)))


def test_a_name_that_is_mapped_otherwise_replaces_its_games(ada, owner):
    bring(ada, SHEET)
    bring(ada, SHEET, {"name-cas": "=Ben"})
    assert opponents(owner) == ["Ben"] * 3


def test_an_import_of_an_earlier_version_is_known_by_its_name_and_its_games(ada, owner):
    bring(ada, SHEET)
    ImportedFile.objects.all().delete()
    Import.objects.update(outcome=None)
    assert offer(ada.get(upload(ada, SHEET))) is None
    bring(ada, SHEET, AS_PLACE)
    assert [game.place for game in games_of(owner)] == ["", "Attic", ""]


def test_a_sheet_whose_events_were_once_passed_over_adds_nothing(ada, owner):
    sheet = "id,Toernooi,Ronde,opponent,winner\ng-1,Open,1,Ben,me\n,Open,Finale,Ben,me\n"
    with mock.patch("games.formats.sheets.rows.with_event", lambda record, cells: (record, [])):
        bring(ada, sheet)
    before = list(Game.objects.values_list("uuid", "event"))
    assert [event for _uuid, event in before] == ["", ""]
    page = ada.get(upload(ada, sheet))
    assert offer(page) is None
    assert "Your log has all of these games already." in text_of(page)
