import re

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import DELETION, LogEntry
from django.test import Client
from django.urls import URLResolver

from games.models import Game
from players.models import Child, User
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.services import found_club, join
from stratego_stats.friends.models import Offer
from stratego_stats.operating.admin import operator_site
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import share_game
from tests.commands import run
from tests.factories import PASSWORD, GameFactory, UserFactory, befriend, games_of
from tests.support import text_of, undone_afterwards
from tests.tour import reauthenticated_client

USERS = "/admin/players/user/"


@pytest.fixture
def operator(db):
    user = UserFactory(username="operator")
    run("make_operator", "Operator")
    return reauthenticated_client(user)


@pytest.fixture
def share(owner):
    game = GameFactory(owner=owner, opponent="Secretname", notes="Secretnote")
    return share_game(maker=owner, game=game)


def act(operator, page, action, *objects):
    fields = {"action": action, "_selected_action": [o.pk for o in objects], "post": "yes"}
    return operator.post(page, fields, follow=True)


def routes(patterns, prefix="/admin/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif "(?P" not in route:
            yield route


def test_every_page_is_for_operators_alone_and_none_shows_a_game(operator, owner, share, signed_in):
    befriend(owner, friend := UserFactory())
    keys = {"user": owner.pk, "share": share.pk, "club": found_club(founder=owner, name="C").pk}
    others = [*map(signed_in, (owner, friend, UserFactory())), Client()]
    opened = 0
    for route in routes(operator_site.urls[0]):
        key = next((key for name, key in keys.items() if f"/{name}/" in route), 1)
        url = re.sub(r"<.*?>", str(key), route)
        for client in others:
            for response in (client.get(url), client.post(url, {"post": "yes"})):
                assert response.status_code in (302, 403), url
                assert re.match(
                    r"/(admin|accounts)/login/|/admin/$|$", response.get("Location", "")
                )
        page = operator.get(url)
        assert page.status_code < 500, url
        assert "Secret" not in page.text
        assert share.token not in page.text
        opened += page.status_code == 200
    assert (opened > 12, User.objects.count(), Share.objects.count()) == (True, 4, 1)


def test_games_and_players_cannot_be_reached_at_all(operator):
    assert set(operator_site._registry) == {User, Share, Club}
    assert operator.get("/admin/games/game/add/").status_code == 404


def test_an_account_made_here_can_sign_in_by_address_and_log_a_game(operator, client):
    fields = {"username": "gran", "email": "Gran@example.com"}
    operator.post(f"{USERS}add/", fields | {"password1": PASSWORD, "password2": PASSWORD})
    client.post("/accounts/login/", {"login": "gran@example.com", "password": PASSWORD})
    client.post("/games/new/", {"opponent": "Ben", "result": "win"})
    assert len(games_of(User.objects.get(username="gran"))) == 1
    again = text_of(operator.post(f"{USERS}add/", fields | {"username": "GRAN"}))
    assert "Another account has that address" in again
    assert "already exists" in again


def test_blocking_someone_ends_their_sign_ins_and_links(operator, owner, ada, share, client):
    operator.post(f"{USERS}{owner.pk}/change/", {"email": owner.email})
    assert (ada.get("/games/").status_code, client.get(share.link).status_code) == (302, 404)
    assert owner.emailaddress_set.get().verified


def test_an_operator_lets_in_someone_who_lost_password_and_phone(operator, owner, client):
    Authenticator.objects.create(user=owner, type="totp", data={"secret": "A" * 32})
    act(operator, USERS, "remove_second_factor", owner)
    new = "the miner finds a bomb"
    fields = {"password1": new, "password2": new, "usable_password": "true"}
    operator.post(f"{USERS}{owner.pk}/password/", fields)
    assert client.post("/accounts/login/", {"login": "Ada", "password": new})["Location"] == "/"


def test_a_reported_link_is_found_and_revoked(operator, owner, share, client):
    other = share_game(maker=owner, game=GameFactory(owner=owner))
    found = operator.get("/admin/sharing/share/", {"q": share.link}).context["cl"].result_list
    act(operator, "/admin/sharing/share/", "delete_selected", *found)
    assert [client.get(s.link).status_code for s in (share, other)] == [404, 200]
    act(operator, USERS, "revoke_links", owner)
    assert client.get(other.link).status_code == 404


def test_deleting_a_user_or_a_club_leaves_other_people_their_games(operator, owner):
    befriend(owner, ben := UserFactory(username="Ben"))
    join(club=(club := found_club(founder=owner, name="Club")), user=ben)
    GameFactory(owner=owner)
    GameFactory(owner=ben, player="Ben", opponent="Ada")
    with undone_afterwards():
        act(operator, "/admin/clubs/club/", "delete_selected", club)
        assert (Club.objects.count(), Game.objects.count()) == (0, 2)
    assert "Games: 1 Shared links: 0" in text_of(operator.get(f"{USERS}{owner.pk}/delete/"))
    act(operator, USERS, "delete_selected", owner)
    assert (len(games_of(ben)), Offer.objects.count_for(ben)) == (1, 1)
    assert Game.objects.filter(log__parcel=None).count() == 1
    assert club.log.memberships.get().role == "admin"


def test_an_operator_cannot_shut_themselves_out(operator):
    me = User.objects.get()
    operator.post(f"{USERS}{me.pk}/change/", {"email": me.email})
    act(operator, USERS, "delete_selected", me)
    assert not LogEntry.objects.filter(action_flag=DELETION).exists()
    assert operator.get(USERS).status_code == 200


def test_no_change_is_made_without_the_password(operator, owner, share, signed_in):
    left_open = signed_in(User.objects.get(username="operator"))
    new = {"password1": "the miner finds a bomb", "password2": "the miner finds a bomb"}
    selected = {"_selected_action": [owner.pk], "post": "yes"}
    changes = [
        (f"{USERS}{owner.pk}/password/", new | {"usable_password": "true"}),
        (f"{USERS}{owner.pk}/change/", {"is_active": "on", "is_superuser": "on"}),
        (f"{USERS}add/", new | {"username": "gran"}),
        (f"{USERS}{owner.pk}/delete/", {"post": "yes"}),
        (USERS, selected | {"action": "revoke_links"}),
    ]
    before = list(User.objects.order_by("pk").values())
    for page, fields in changes:
        asked = left_open.post(page, fields, follow=True)
        assert asked.request["PATH_INFO"] == "/accounts/reauthenticate/"
        assert "Nothing has changed yet" in asked.text
    assert (list(User.objects.order_by("pk").values()), Share.objects.count()) == (before, 1)
    assert "miner" not in str(dict(left_open.session))

    assert left_open.get(USERS).status_code == 200
    page, fields = changes[1]
    question = left_open.get(page)["Location"]
    assert left_open.post(question, {"password": PASSWORD})["Location"] == page
    left_open.post(page, fields)
    assert User.objects.get(pk=owner.pk).is_site_owner


def test_a_child_cannot_be_made_an_owner_here_either(operator, owner):
    child = Child.objects.create(user=User.objects.create_user("Kid"), guardian=owner).user
    page = operator.post(f"{USERS}{child.pk}/change/", {"is_active": "on", "is_superuser": "on"})
    assert "A child’s account cannot be an owner." in text_of(page)
