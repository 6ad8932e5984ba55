import json
import os

import pytest
from PIL import Image

from games.models import Import, ImportPicture, Photo, PhotoFile
from games.photos import add_photo, bytes_used
from players.access import own_player
from players.face_services import portrait_of, set_face
from players.pictures import as_portrait
from stratego_stats.clubs.services import found_club
from tests.commands import run
from tests.factories import GameFactory, UserFactory, games_of
from tests.games.importing.steps import zipped
from tests.pictures import as_upload, encoded, from_a_phone, jpeg, opened, unzipped
from tests.support import text_of
from tests.together import DAY, log_in_club


@pytest.fixture
def export(ada, owner):
    """The members of Ada's full export, which has three photos and two chosen faces."""
    for opponent, pictures in (("Ben", [from_a_phone(), jpeg()]), ("Cas", [jpeg("red")])):
        game = GameFactory(owner=owner, opponent=opponent, date=DAY)
        for data in pictures:
            add_photo(game=game, user=owner, data=data)
    ben = owner.own_log.players.get(name="Ben")
    set_face(player=ben, colour="lime", portrait=as_portrait(from_a_phone()))
    set_face(player=own_player(owner), colour="pink", emblem="spy")
    return unzipped(ada.get("/games/export.zip"))


@pytest.fixture
def eva(db):
    return UserFactory(username="Eva")


def preview(client, data):
    return client.post("/games/files/", {"files": as_upload(data, "all.zip")}, follow=True)


def bring(client, data):
    return client.post(f"{preview(client, data).wsgi_request.path}confirm/", follow=True)


def photos_in(user):
    photos = Photo.objects.filter(game__log=user.own_log).order_by("game", "pk")
    return [(photo.game.sides.last().player.name, bytes(photo.file.jpeg)) for photo in photos]


def faces_in(user):
    players = user.own_log.players.order_by("pk")
    return [(player.face_colour, player.face_emblem, portrait_of(player)) for player in players]


def test_the_zip_holds_the_json_export_as_it_is_and_photos_by_their_day(ada, export):
    assert export["games.json"] == ada.get("/games/export.json").getvalue()
    assert opened(export["photos/2024-03-09-1.jpg"]).size == (64, 128)


@pytest.mark.parametrize("folder", ["", "stratego-games/"])
def test_a_full_export_goes_into_another_account_whole(owner, eva, signed_in, export, folder):
    data = zipped({folder + name: content for name, content in export.items()})
    assert "3 photos that your log lacks" in text_of(preview(signed_in(eva), data))
    assert "3 photos are added" in text_of(bring(signed_in(eva), data))
    assert photos_in(eva) == photos_in(owner)
    assert faces_in(eva) == faces_in(owner)
    assert not ImportPicture.objects.exists()


def test_a_full_export_brings_back_only_what_its_own_log_lacks(ada, owner, export):
    assert "Nothing to add" in text_of(preview(ada, zipped(export)))
    before = photos_in(owner)
    Photo.objects.last().delete()
    assert "Add the photos" in text_of(preview(ada, zipped(export)))
    assert "1 photo is added" in text_of(bring(ada, zipped(export)))
    assert (photos_in(owner), len(games_of(owner))) == (before, 2)


def test_undoing_the_import_takes_its_photos_away(eva, signed_in, export):
    client = signed_in(eva)
    client.post(f"{bring(client, zipped(export)).wsgi_request.path}undo/")
    assert (bytes_used(eva), PhotoFile.objects.count()) == (0, 3)


def test_photos_do_not_count_towards_the_limit_on_files(ada, owner, eva, signed_in, monkeypatch):
    noise = Image.frombytes("RGB", (400, 400), os.urandom(3 * 400 * 400))
    add_photo(game=GameFactory(owner=owner), user=owner, data=encoded(noise))
    response = ada.get("/games/export.zip", headers={"Accept-Encoding": "gzip"})
    parts = list(response.streaming_content)
    assert max(map(len, parts)) <= 32 * 1024
    monkeypatch.setattr("games.importing.uploads.MAX_FILE_BYTES", 10_000)
    assert "1 photo is added" in text_of(bring(signed_in(eva), b"".join(parts)))


def test_only_the_import_takes_a_body_as_large_as_a_full_export(ada, export, settings):
    settings.MOST_UPLOAD_BYTES = 100
    assert preview(ada, zipped(export)).status_code == 200
    assert ada.post("/games/new/", {"photos": as_upload(jpeg())}).status_code == 413


def test_photos_past_the_quota_are_left_out_and_the_games_added(
    owner, eva, signed_in, export, settings
):
    settings.PHOTO_QUOTA_BYTES = bytes_used(owner) - 1
    text = text_of(bring(signed_in(eva), zipped(export)))
    assert "2 games are added" in text
    assert "2 photos are added. 1 photo is left out. Your 0 MB for photos are full." in text


def test_a_picture_that_was_put_in_the_zip_is_treated_as_any_upload(eva, signed_in, export):
    export["photos/2024-03-09-1.jpg"] = from_a_phone()
    export["photos/2024-03-09-2.jpg"] = b"Milk"
    del export["photos/2024-03-09-3.jpg"]
    assert "1 photo is left out. It is not a picture." in text_of(
        bring(signed_in(eva), zipped(export))
    )
    ((_name, data),) = photos_in(eva)
    assert b"Secret" not in data


@pytest.mark.parametrize("listed", ["[]", "{", '{"version": 1, "photos": [1], "faces": []}'])
def test_a_damaged_list_of_pictures_is_named_and_nothing_is_kept(eva, signed_in, export, listed):
    page = preview(signed_in(eva), zipped(export | {"pictures.json": listed}))
    assert "“pictures.json” in the ZIP is damaged" in text_of(page)
    assert not Import.objects.exists()


def test_a_zip_that_unpacks_to_more_than_any_export_is_refused(eva, signed_in, export, settings):
    settings.MOST_IMPORT_BYTES = 1_000_000
    page = preview(signed_in(eva), zipped(export | {"photos/2024-03-09-3.jpg": bytes(2_000_000)}))
    assert "The ZIP unpacks to over 1 MB" in text_of(page)
    assert not ImportPicture.objects.exists()


def test_photos_that_the_log_has_count_towards_what_a_zip_unpacks_to(ada, export, settings):
    settings.MOST_IMPORT_BYTES = 100 * len(export["photos/2024-03-09-1.jpg"])
    listed = json.loads(export["pictures.json"])
    listed["photos"] *= 101
    page = preview(ada, zipped(export | {"pictures.json": json.dumps(listed)}))
    assert "The ZIP unpacks to over" in text_of(page)


def test_the_commands_write_check_and_import_a_full_export(owner, eva, export, tmp_path):
    path = tmp_path / "all.zip"
    run("export_games", "--user", "Ada", "--format", "zip", "--output", path)
    assert run("check_games", path)[0] == 0
    status, output = run("import_games", path, "--user", "Eva", "--json")
    assert (status, json.loads(output)["photos"]) == (0, 3)
    assert photos_in(eva) == photos_in(owner)


def test_the_download_before_deleting_has_the_photos_of_a_club_that_ends(
    ada, owner, eva, signed_in
):
    club = found_club(founder=owner, name="Attic")
    for player in ("", "Kid"):  # of the first, her own log has a copy
        add_photo(game=log_in_club(ada, club, player=player), user=owner, data=jpeg())
    bring(signed_in(eva), ada.get("/accounts/delete/games.zip").getvalue())
    assert [game.photos.count() for game in eva.own_log.games.all()] == [1, 1]
