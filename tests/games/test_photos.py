import datetime
import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.importing import services as importing
from games.models import Photo, PhotoFile
from games.photos import MOST_A_GAME, add_photo, bytes_used
from games.services import delete_game
from stratego_stats.clubs.services import found_club, join
from stratego_stats.friends import offers
from stratego_stats.friends.models import Twins
from stratego_stats.operating.account_deletion import remove_user
from tests.factories import GameFactory, UserFactory, befriend
from tests.pictures import HEIC, as_upload, from_a_phone, jpeg, opened
from tests.stratego_stats.api.conftest import new_token
from tests.support import form_values, text_of
from tests.together import DAY, log_in_club, undo


@pytest.fixture
def game(owner):
    return GameFactory(owner=owner)


def shades(count):
    return [jpeg((10 * number, 0, 0)) for number in range(count)]


def send(client, game, *pictures):
    uploads = [as_upload(data) for data in pictures]
    return client.post(f"/games/{game.uuid}/photos/", {"photos": uploads}, follow=True)


def pictures_on(page):
    return re.findall(r'<img[^>]* src="([^"]+\.jpg)"', page.text)


def addresses_of(photo):
    return [photo.get_absolute_url() + end for end in ("", "full.jpg", "small.jpg")]


def test_a_photo_is_added_on_the_games_page_seen_there_and_removed(ada, game):
    (thumbnail,) = pictures_on(send(ada, game, HEIC))
    response = ada.get(thumbnail)
    assert opened(response.content).size == (64, 128)
    assert response["Content-Type"] == "image/jpeg"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert {"private", "no-store"} <= set(response["Cache-Control"].split(", "))

    page = ada.post(f"{game.photos.get().get_absolute_url()}remove/", follow=True)
    assert pictures_on(page) == []
    assert ada.get(thumbnail).status_code == 404
    assert not PhotoFile.objects.exists()


def test_a_photo_that_is_sent_twice_is_added_once_even_to_a_full_game(ada, game):
    send(ada, game, from_a_phone(), *shades(MOST_A_GAME - 1))
    assert "not added" not in text_of(send(ada, game, from_a_phone()))
    assert "A game has room for 6 photos." in text_of(send(ada, game, jpeg("white")))
    assert game.photos.count() == MOST_A_GAME


def test_the_form_saves_the_game_and_its_good_photo_and_names_the_bad_one(ada, owner):
    photos = [as_upload(b"Milk, eggs", "list.txt"), as_upload(jpeg())]
    page = ada.post(
        "/games/new/", {"opponent": "Ben", "result": "win", "photos": photos}, follow=True
    )
    assert "The game is saved." in text_of(page)
    assert "The photo “list.txt” is not added. It is not a picture." in text_of(page)
    assert owner.own_log.games.get().photos.count() == 1


def test_a_full_quota_takes_no_more_until_the_bin_is_emptied(ada, owner, game, settings):
    send(ada, game, jpeg())
    settings.PHOTO_QUOTA_BYTES = bytes_used(owner) + 100
    delete_game(game=game)
    other = GameFactory(owner=owner)
    assert "for photos are full" in text_of(send(ada, other, jpeg()))
    ada.post("/games/bin/empty/")
    assert pictures_on(send(ada, other, jpeg()))
    assert PhotoFile.objects.count() == 1


def test_a_photo_goes_to_the_bin_with_its_game_and_comes_back(ada, game):
    (thumbnail,) = pictures_on(send(ada, game, jpeg()))
    delete_game(game=game)
    assert ada.get(thumbnail).status_code == 404
    ada.post(f"/games/{game.uuid}/restore/")
    assert ada.get(thumbnail).status_code == 200


def test_no_page_and_no_deletion_reads_a_photos_bytes(ada, game):
    send(ada, game, jpeg())
    with CaptureQueriesContext(connection) as queries:
        for path in ("/", "/games/", game.get_absolute_url(), "/games/export.json"):
            ada.get(path).getvalue()
        delete_game(game=game)
        ada.post("/games/bin/empty/")
    reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
    assert [sql for sql in reads if "games_photofile" in sql] == []
    assert not PhotoFile.objects.exists()


def test_a_saved_photo_does_not_keep_its_bytes_in_memory(owner, game):
    photo = add_photo(game=game, user=owner, data=jpeg())
    assert not Photo.file.is_cached(photo)


@pytest.fixture
def cast(owner, ada):
    """Ada has a photo on a game against Ben in her own log, and one in her club with Cas."""
    users = {name: UserFactory(username=name) for name in ("Ben", "Cas", "Dee")}
    befriend(owner, users["Ben"])
    club = found_club(founder=owner, name="Attic")
    join(club=club, user=users["Cas"])
    own = add_photo(game=GameFactory(owner=owner), user=owner, data=jpeg())
    in_club = add_photo(game=log_in_club(ada, club, opponent="Cas"), user=owner, data=jpeg())
    return SimpleNamespace(users=users, own=own, in_club=in_club)


def test_photos_are_seen_by_the_members_of_their_log_alone(cast, ada, signed_in):
    ben, cas, dee = map(signed_in, cast.users.values())
    expected = {
        ada: (200, 200),
        ben: (404, 404),
        cas: (404, 200),
        dee: (404, 404),
        Client(): (302, 302),
    }
    for client, statuses in expected.items():
        for photo, status in zip((cast.own, cast.in_club), statuses, strict=True):
            assert {client.get(url).status_code for url in addresses_of(photo)} == {status}


def test_a_member_adds_photos_to_any_game_and_removes_only_their_own(cast, ada, signed_in):
    cas = signed_in(cast.users["Cas"])
    game = cast.in_club.game
    send(cas, game, *shades(2))
    adas, first, second = (f"{photo.get_absolute_url()}remove/" for photo in game.photos.all())
    assert cas.post(adas).status_code == 403
    cas.post(first)
    ada.post(second)
    assert list(game.photos.all()) == [cast.in_club]


def test_a_friend_gets_the_game_without_its_photo(cast, signed_in):
    ben = cast.users["Ben"]
    assert pictures_on(signed_in(ben).get("/inbox/")) == []
    offers.accept(offer=cast.own.game.offers.get(target=ben.own_log), by=ben)
    assert not ben.own_log.games.get().photos.exists()


def test_undoing_a_confirmation_leaves_a_game_that_has_got_a_photo(cast, signed_in):
    ben = cast.users["Ben"]
    answer = offers.accept(offer=cast.own.game.offers.get(target=ben.own_log), by=ben)
    add_photo(game=ben.own_log.games.get(), user=ben, data=jpeg())
    signed_in(ben).post(answer.undo_url)
    assert ben.photos.count() == 1


def test_an_account_takes_its_photos_along_also_from_a_club(cast, owner):
    stays = add_photo(game=cast.in_club.game, user=cast.users["Cas"], data=jpeg("red"))
    remove_user(owner)
    assert list(Photo.objects.all()) == [stays]
    assert PhotoFile.objects.count() == 1


def test_keeping_one_of_two_games_keeps_the_photos_of_both_until_it_is_undone(ada, owner):
    games = [GameFactory(owner=owner, date=DAY) for _ in range(2)]
    send(ada, games[0], jpeg("red"), jpeg())
    send(ada, games[1], jpeg("blue"), jpeg())
    before = list(Photo.objects.values_list("pk", "game"))
    twins = Twins.objects.create(one=games[0], other=games[1])
    page = ada.post(f"/inbox/twins/{twins.pk}/keep-one/", follow=True)
    assert owner.own_log.games.counted().get().photos.count() == 3
    undo(ada, page)
    assert list(Photo.objects.values_list("pk", "game")) == before


@pytest.mark.parametrize("column", ["id", "notes"])
def test_a_corrected_sheet_hands_a_games_photo_to_the_game_that_replaces_it(ada, owner, column):
    def bring(winner):
        rows = f"g1,2024-03-19,Ben,{winner}\ng2,2024-03-20,Ben,me\ng3,2024-03-21,Ben,me\n"
        sheet = f"{column},date,opponent,winner\n{rows}".encode()
        import_ = importing.upload(user=owner, files=[("games.csv", sheet)])
        importing.confirm(import_=import_, user=owner, answers={}, again=False)
        return owner.own_log.games.get(date=datetime.date(2024, 3, 19))

    first = bring("me")
    send(ada, first, jpeg())
    corrected = bring("Ben")
    assert corrected != first
    assert corrected.photos.count() == 1


def test_a_link_shows_only_the_photos_that_were_there_when_its_maker_ticked_them(ada, client, game):
    def tick(is_ticked):
        fields = form_values(ada.get(page), "choices") | {"show_photos": "on" if is_ticked else ""}
        ada.post(f"{page}change/", fields)

    send(ada, game, jpeg())
    page = ada.post(f"/shares/new/game/{game.uuid}/")["Location"]
    link = f"/s/{game.shares.get().token}/"
    address = f"{link}{game.photos.get().uuid}/small.jpg"
    assert (pictures_on(client.get(link)), client.get(address).status_code) == ([], 404)

    tick(True)
    send(ada, game, jpeg("red"))
    assert (pictures_on(client.get(link)), client.get(address).status_code) == ([address], 200)
    assert client.get(f"{link}{game.photos.last().uuid}/full.jpg").status_code == 404

    tick(False)
    assert (pictures_on(client.get(link)), client.get(address).status_code) == ([], 404)


def test_a_program_adds_lists_fetches_and_removes_a_photo(ada, game):
    program = Client(
        enforce_csrf_checks=True, headers={"Authorization": f"Bearer {new_token(ada)}"}
    )
    path = f"/api/v1/games/{game.uuid}/photos"
    first, again = (program.post(path, {"file": as_upload(HEIC)}) for _ in range(2))
    photo = first.json()
    assert (first.status_code, again.json()) == (201, photo)
    assert program.get(path).json() == [photo]
    assert opened(program.get(photo["url"]).content).size == (photo["width"], photo["height"])

    for fields in ({"file": as_upload(b"Milk")}, {}):
        refusal = program.post(path, fields)
        assert (refusal.status_code, refusal.json()["errors"][0]["field"]) == (422, "file")
    assert program.delete(photo["url"]).status_code == 204
    assert program.get(path).json() == []
