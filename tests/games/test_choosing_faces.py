import re

import pytest
from django.test import Client

from games.merging import merge_players
from players.access import own_player, player_in
from players.face_services import portrait_of, set_face
from players.faces import Face
from players.models import Portrait
from stratego_stats.clubs.children import make_child
from stratego_stats.clubs.families import start_family
from stratego_stats.clubs.services import found_club, join, leave
from stratego_stats.friends.connections import accept_invitation
from tests.factories import PASSWORD, GameFactory, UserFactory, befriend
from tests.pictures import HEIC, as_upload, jpeg, opened
from tests.support import form_values, text_of
from tests.together import DAY, log_in_club


@pytest.fixture
def ben(owner):
    GameFactory(owner=owner, opponent="Ben", date=DAY)
    return owner.own_log.players.get(name="Ben")


def choose(client, player, **fields):
    fields = {"colour": "lime", "emblem": ""} | fields
    response = client.post(f"/players/{player.pk}/face/", fields, follow=True)
    player.refresh_from_db()
    return response


def portraits_on(page):
    return re.findall(r'src="(/players/\d+/face/[^"]+)"', page.text)


def look_of(player):
    player.refresh_from_db()
    return player.face_colour, player.face_emblem, portrait_of(player)


def test_a_new_face_stands_at_once_wherever_the_name_does(ada, owner, ben):
    game = owner.own_log.games.get()
    paths = ["/games/", game.get_absolute_url(), "/games/new/", f"/players/{ben.pk}/"]
    assert all('data-initials="B"' in ada.get(path).text for path in paths)
    choose(ada, ben, photo=as_upload(HEIC))
    assert [path for path in paths if not portraits_on(ada.get(path))] == []
    response = ada.get(portraits_on(ada.get("/games/"))[0])
    assert opened(response.content).size == (64, 64)
    assert response["Cache-Control"].startswith("private, max-age=86400")
    assert "Cookie" in response["Vary"]


def test_a_photo_stays_when_the_form_is_saved_as_it_is_and_goes_for_an_emblem(ada, ben):
    page = choose(ada, ben, photo=as_upload(jpeg()))
    fields = form_values(page, "face-form")
    choose(ada, ben, colour=fields["colour"], emblem=fields["emblem"])
    assert portrait_of(ben)
    choose(ada, ben, emblem="miner")
    assert look_of(ben) == ("lime", "miner", None)
    assert ada.get(portraits_on(page)[0]).status_code == 404


def test_what_is_no_picture_or_no_choice_leaves_the_face_as_it_was(ada, ben):
    before = look_of(ben)
    assert "It is not a picture." in text_of(choose(ada, ben, photo=as_upload(b"Milk")))
    assert "Nothing is changed." in text_of(choose(ada, ben, colour="red"))
    assert look_of(ben) == before


def test_in_a_club_a_member_chooses_their_own_face_and_an_admin_anyones(ada, owner, signed_in):
    club = found_club(founder=owner, name="Attic")
    member = UserFactory()
    join(club=club, user=member)
    theirs = player_in(member, club.log)
    assert choose(signed_in(member), player_in(owner, club.log)).status_code == 403
    choose(signed_in(member), theirs, emblem="spy", everywhere="on")
    choose(ada, theirs, emblem="bomb", everywhere="on")
    assert (theirs.face_emblem, own_player(member).face_emblem) == ("bomb", "spy")


def test_the_photo_in_a_face_is_seen_by_the_members_of_its_log_alone(ada, owner, signed_in):
    friend, member, outsider = (UserFactory() for _ in range(3))
    befriend(owner, friend)
    club = found_club(founder=owner, name="Attic")
    join(club=club, user=member)
    choose(ada, own_player(owner), photo=as_upload(jpeg()), everywhere="on")
    players = (own_player(owner), player_in(owner, club.log))
    urls = [portraits_on(ada.get(f"/players/{player.pk}/"))[0] for player in players]
    clients = [ada, *map(signed_in, (friend, member, outsider)), Client()]
    assert [[client.get(url).status_code for url in urls] for client in clients] == [
        [200, 200],
        [404, 404],
        [404, 200],
        [404, 404],
        [302, 302],
    ]
    assert Portrait.objects.count() == 2


def test_the_photo_in_a_face_is_in_no_link_and_no_offer(ada, owner, ben, client, signed_in):
    friend = UserFactory(username="Ben")
    befriend(owner, friend)
    club = found_club(founder=owner, name="Attic")
    log_in_club(ada, club)
    for player in (*owner.own_log.players.all(), *club.log.players.all()):
        set_face(player=player, colour="gold", portrait=jpeg())
    game = owner.own_log.games.earliest("pk")
    for path in (
        f"game/{game.uuid}/",
        f"ladder/{club.uuid}/",
        "stats/",
        "versus/?opponent=Ben",
        "year/?year=2024",
    ):
        ada.post(f"/shares/new/{path}")
    owner.shares.update(show_names=True, show_score=True)
    pages = [client.get(f"/s/{share.token}/") for share in owner.shares.all()]
    pages.append(signed_in(friend).get("/inbox/"))
    assert [(page.status_code, portraits_on(page)) for page in pages] == [(200, [])] * 6
    assert 'data-initials="A"' in pages[-1].text


def test_faces_come_along_into_a_family_and_a_childs_account(owner, ben):
    set_face(player=own_player(owner), colour="sand", emblem="marshal")
    set_face(player=ben, colour="pink", portrait=jpeg())
    start_family(founder=owner, name="Home", people=[ben])
    family = owner.family_log()
    make_child(adult=owner, club=family, name="Ben", handle="benny", password=PASSWORD)
    assert look_of(player_in(owner, family)) == ("sand", "marshal", None)
    assert look_of(family.players.get(name="Ben")) == look_of(ben)
    assert look_of(own_player(owner.children.get().user)) == look_of(ben)


def test_members_who_chose_no_face_get_different_colours(owner):
    club = found_club(founder=owner, name="Attic")
    for _ in range(2):
        join(club=club, user=UserFactory())
    assert len({Face.of(player).colour for player in club.log.players.all()}) == 3


def test_an_invited_member_brings_their_photo_and_takes_it_along_when_they_leave(ada, owner):
    club = found_club(founder=owner, name="Attic")
    log_in_club(ada, club)
    guest = club.log.players.get(name="Ben")
    user = UserFactory()
    set_face(player=own_player(user), colour="pink", portrait=jpeg())
    accept_invitation(invitation=guest.invitations.create(maker=owner), user=user)
    assert look_of(guest) == ("pink", "", jpeg())
    leave(club=club, user=user)
    assert look_of(guest) == ("pink", "", None)
    assert guest.face_photo is None


@pytest.mark.parametrize("kept_has_one", [False, True])
def test_a_merge_keeps_a_face_that_was_chosen(owner, ben, kept_has_one):
    GameFactory(owner=owner, opponent="Benny")
    benny = owner.own_log.players.get(name="Benny")
    set_face(player=benny, colour="pink", portrait=jpeg("red"))
    if kept_has_one:
        set_face(player=ben, colour="pink", portrait=jpeg("blue"))
    merge_players(gone=benny, kept=ben)
    assert look_of(ben) == ("pink", "", jpeg("blue" if kept_has_one else "red"))
    assert Portrait.objects.count() == 1


def test_a_log_has_room_for_only_so_many_photos_in_faces(ada, owner, ben, monkeypatch):
    monkeypatch.setattr("players.face_services.MOST_PORTRAITS", 1)
    choose(ada, ben, photo=as_upload(jpeg()))
    assert "which is the limit" in text_of(choose(ada, own_player(owner), photo=as_upload(jpeg())))
    assert "The change is saved" in text_of(choose(ada, ben, photo=as_upload(jpeg("red"))))
