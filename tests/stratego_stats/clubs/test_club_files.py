"""A club's admins bring its games in from files, and take them out."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.formats.army_json import NamedArmy
from games.models import Game, NotedSetups
from games.saved_armies import save_army
from games.services import add_game
from games.setups.saved import save_setup
from jobs.models import Job
from players.access import player_in
from stratego_stats.clubs.services import found_club
from stratego_stats.friends.offers import send_to_club
from tests.factories import GameFactory, log_games
from tests.games.importing.steps import add, change
from tests.records import army, record
from tests.setups import CLASSIC, with_typed
from tests.support import text_of

SHEET = """date,player,opponent,winner
2024-03-01,Cas,Dirk,Cas
2024-03-02,Ben,Cas,Ben
2024-03-03,Dirk,Ada,Dirk
"""


def upload(client, club, content):
    file = SimpleUploadedFile("games", content if isinstance(content, bytes) else content.encode())
    return client.post("/games/files/", {"files": [file], "log": club.log_id})["Location"]


def pairs(log):
    games = log.games.counted().in_order_of_play().with_sides()
    return [[side.player.name for side in game.sides.all()] for game in games]


def test_an_admin_imports_other_peoples_games_once_and_can_undo_it(ada, club, owner, friend):
    url = upload(ada, club, SHEET)
    add(ada, url)
    add(ada, upload(ada, club, SHEET))
    assert pairs(club.log) == [["Cas", "Dirk"], ["Ben", "Cas"], ["Dirk", "Ada"]]
    assert club.log.players.count() == 4
    assert (owner.own_log.offers.count(), friend.own_log.offers.count()) == (1, 1)

    ada.post(f"{url}undo/")
    assert (Game.objects.count(), friend.own_log.offers.count()) == (0, 0)


def test_the_preview_is_about_the_clubs_players_and_maps_their_names(ada, club):
    url = upload(ada, club, SHEET.replace("Ada", "Adda"))
    text = text_of(ada.get(url))
    assert "3 games between 4 players." in text
    assert "1 member is offered the games that they played: Ben" in text
    assert "3 names are new here, and become guests: Adda, Cas, Dirk" in text
    assert "The same as Ada?" in text
    assert ("Who are you" in text, "yours" in text) == (False, False)

    change(ada, url, {"name-adda": "=Ada"})
    add(ada, url)
    assert pairs(club.log)[-1] == ["Dirk", "Ada"]
    again = upload(ada, club, SHEET.replace("Ada", "Adda"))
    assert "The club has all of these" in text_of(ada.get(again))


def test_a_file_that_someone_else_wrote_is_not_taken_for_the_admins(ada, ben, club, friend):
    log_games(friend, [record(player="Ben", opponent="Cas")])
    add(ada, upload(ada, club, ben.get("/games/export.json").getvalue()))
    url = upload(ada, club, "opponent,winner\nDirk,Ben\nEva,Eva\n")
    text = text_of(ada.get(url))
    assert ("taken to be you" in text, "taken to be Ben" in text) == (False, True)
    add(ada, url)
    assert sorted(pairs(club.log)) == [["Ben", "Cas"], ["Ben", "Dirk"], ["Ben", "Eva"]]


def test_two_admins_sheets_with_the_same_row_are_two_games(ada, ben, club):
    club.log.memberships.update(role="admin")
    for admin in (ada, ben):
        url = upload(admin, club, "opponent,result\nCas,win\n")
        assert "Where a row names one player" in text_of(admin.get(url))
        add(admin, url)
    assert pairs(club.log) == [["Ada", "Cas"], ["Ben", "Cas"]]


def test_an_own_export_brings_no_secrets_and_not_what_was_sent_before(ada, club, owner):
    send_to_club(game=GameFactory(owner=owner, opponent="Cas"), club=club.log)
    log_games(owner, [with_typed(record(opponent="Dirk", notes="Bluffs"), CLASSIC)])
    save_setup(owner, "Fortress", CLASSIC, "")
    save_army(log=owner.own_log, named=NamedArmy("Small", "classic", army(spy=0)))
    export = ada.get("/games/export.json").getvalue()
    owner.own_log.saved_setups.all().delete()

    url = upload(ada, club, export)
    assert "Let them read the notes on 1 game" in text_of(ada.get(url))
    change(ada, url, {"notes": ""})
    add(ada, url)
    assert sorted(pairs(club.log)) == [["Ada", "Cas"], ["Ada", "Dirk"]]
    assert not club.log.games.exclude(notes="")
    assert not NotedSetups.objects.filter(game__log=club.log)
    assert (club.log.saved_armies.count(), owner.own_log.saved_setups.count()) == (0, 0)


def test_a_clubs_export_has_nothing_of_the_admins_own(ada, club, owner):
    found_club(founder=owner, name="Secret society")
    add_game(me=player_in(owner, club.log), record=with_typed(record(), CLASSIC))
    for kind in ("json", "csv"):
        export = ada.get(f"/games/export.{kind}?{club.log.query}").getvalue().decode()
        assert "Ben" in export
        assert [s for s in (str(CLASSIC), owner.email, "Secret society") if s in export] == []


def test_only_admins_import_and_a_draft_is_its_makers(ada, ben, club):
    done = upload(ada, club, SHEET)
    add(ada, done)
    draft = upload(ada, club, SHEET)
    query = club.log.query
    refused = [
        ben.get(f"/games/files/?{query}"),
        ben.post("/games/files/", {"files": SimpleUploadedFile("a", b"a"), "log": club.log_id}),
        ben.get(done),
        ben.post(f"{done}undo/"),
    ]
    assert {response.status_code for response in refused} == {403}
    assert "export.csv" in ben.get(f"/games/?{query}").text  # the list that he can read anyway
    assert b"Ben" in ben.get(f"/games/export.csv?{query}").getvalue()

    club.log.memberships.update(role="admin")
    assert (ben.get(done).status_code, ben.get(draft).status_code) == (200, 404)


def test_a_member_gets_one_mail_for_many_games(ada, club, friend, settings):
    settings.MAIL_ENABLED = True
    friend.wants_offer_mail = True
    friend.save()
    add(ada, upload(ada, club, "player,opponent,winner\n" + "Ben,Cas,Ben\n" * 120))
    assert friend.own_log.offers.count() == 120
    assert Job.objects.filter(kind="offer_mail", arguments__user=friend.pk).count() == 1


def run(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return json.loads(output.getvalue())


def test_the_commands_take_a_club_by_its_name_or_id(club, tmp_path):
    sheet = tmp_path / "club.csv"
    sheet.write_text(SHEET)
    for name, added in (("kitchen", 3), (str(club.uuid), 0)):
        report = run("import_games", sheet, "--user=Ada", f"--club={name}", "--json")
        assert (report["added"], report["remarks"]) == (added, [])
    export = run("export_games", "--user=Ada", "--club=Kitchen", "--format=json")
    assert len(export["games"]) == 3

    with pytest.raises(CommandError, match="Ben is not an admin of “Kitchen”"):
        run("export_games", "--user=Ben", "--club=Kitchen")
    with pytest.raises(CommandError, match=f"no club called “Attic”.\n{club.uuid}  Kitchen"):
        run("import_games", sheet, "--user=Ada", "--club=Attic")
