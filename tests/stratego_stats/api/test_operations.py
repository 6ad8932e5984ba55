import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from django.test import Client

from games.models import Game
from games.photos import add_photo
from games.setups.saved import save_setup
from stratego_stats.api.urls import api
from tests.factories import GameFactory, UserFactory, befriend, games_of
from tests.pictures import as_upload, jpeg
from tests.setups import CLASSIC
from tests.stratego_stats.api.conftest import new_token
from tests.support import text_of, undone_afterwards

GAME = {
    "date": "2024-03-09",
    "ending": "flag",
    "sides": [
        {"me": True, "result": "win", "colour": "red", "lost": {"scout": 3}},
        {"name": "Ben", "result": "loss", "colour": "blue"},
    ],
}


def with_own_setup(setup):
    return {"sides": [GAME["sides"][0] | {"setup": setup}, GAME["sides"][1]]}


@pytest.fixture
def as_program(signed_in):
    def caller(user):
        headers = {"Authorization": f"Bearer {new_token(signed_in(user))}"} if user else {}
        client = Client(enforce_csrf_checks=True, headers=headers)

        def call(method, path, body=None, **headers):
            data = {"data": body, "content_type": "application/json"} if body else {}
            if body and path.endswith("/photos"):
                data = {"data": {"file": as_upload(jpeg())}}
            return getattr(client, method)(f"/api/v1/{path}", headers=headers, **data)

        return call

    return caller


@pytest.fixture
def call(as_program, owner):
    return as_program(owner)


def test_a_session_needs_its_csrf_token(owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    client.get("/games/new/")
    post = {"path": "/api/v1/games", "data": GAME, "content_type": "application/json"}
    assert client.post(**post).status_code == 403
    assert (
        client.post(**post, headers={"X-CSRFToken": client.cookies["csrftoken"].value}).status_code
        == 201
    )


def test_a_wrong_token_gets_401_whatever_it_asks(as_program, db):
    call = as_program(None)
    for method in ("get", "post"):
        response = call(method, "games", Authorization="Bearer stratego_wrong")
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
        assert response.json()["reasons"] == ["The token is missing, wrong or revoked."]


def test_too_large_a_body_is_refused_in_the_usual_shape(call):
    response = call("post", "games", GAME | {"notes": "x" * 3_000_000})
    reason = "That is more than the 2.6 MB that the site takes at once."
    assert (response.status_code, response.json()["reasons"]) == (413, [reason])


def test_misspelt_keys_are_named_in_the_reply_and_the_game_is_saved(call):
    sides = [GAME["sides"][0], GAME["sides"][1] | {"color": "blue"}]
    game = GAME | {"sides": sides, "minuts": 40}
    made = call("post", "games", game)
    path = f"games/{made.json()['id']}"
    for reply in (made, call("put", path, game), call("post", "check", game)):
        assert reply.status_code in (200, 201)
        assert reply.json()["ignored_keys"] == ["sides.1.color", "minuts"]
    assert "ignored_keys" not in call("get", path).json()
    assert call("post", "shares", {"kind": "stats", "yaer": 1}).json()["ignored_keys"] == ["yaer"]
    for path in ("games", "stats"):
        assert call("get", f"{path}?oponent=Ben&year=2024").json()["ignored_keys"] == ["oponent"]


def test_a_refusal_names_misspelt_keys_too(call):
    game = {"sides": [{"resutl": "win"}], "strikes": [{"atacker": "spy"}], "board": {"rood": {}}}
    reply = call("post", "games", game)
    assert reply.status_code == 422
    assert reply.json()["ignored_keys"] == ["sides.0.resutl", "strikes.0.atacker", "board.rood"]


def test_a_game_that_is_put_back_as_it_was_read_has_no_ignored_keys(call):
    strike = {"side": 0, "attacker": "miner", "defender": "bomb", "result": "attacker_wins"}
    sides = [{"me": True, "result": "win"}, {"name": "Ben", "result": "loss"}]
    made = call("post", "games", {"sides": sides, "strikes": [strike]}).json()
    reply = call("put", f"games/{made['id']}", made)
    assert (reply.status_code, "ignored_keys" in reply.json()) == (200, False)


def test_a_game_is_made_read_replaced_counted_and_deleted(call, owner):
    made = call("post", "games", GAME)
    path = f"games/{made.json()['id']}"
    assert (made.status_code, made.json()["sides"][0]["name"]) == (201, "Ada")
    assert call("get", path).json() == made.json()
    assert call("put", path, made.json() | {"notes": "x"}).json()["version"] == 2
    assert call("put", path, made.json()).status_code == 409
    stats = call("get", "stats?colour=red&opponent=ben").json()
    assert (stats["games"], stats["wins"], stats["lost"]["scout"]) == (1, 1, 3)
    assert [player["name"] for player in call("get", "players").json()] == ["Ada", "Ben"]
    assert (call("delete", path).status_code, call("get", path).status_code, games_of(owner)) == (
        204,
        404,
        [],
    )


@pytest.mark.parametrize("path", ["games", "check"])
@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"sides": [GAME["sides"][0] | {"lost": {"bomb": 7}}, GAME["sides"][1]]}, "sides.0.lost"),
        (with_own_setup("M........./??????????/??????????/??????????"), "sides.0.setup"),
        (with_own_setup("MMM"), "sides.0.setup"),
        ({"date": "2560-01-01"}, "date"),
        ({"ending": "boredom"}, "ending"),
        ({"strikes": [{}]}, "strikes"),
    ],
)
def test_a_refusal_names_its_field(call, path, change, field):
    response = call("post", path, GAME | change)
    assert (response.status_code, [error["field"] for error in response.json()["errors"]]) == (
        422,
        [field],
    )
    assert not Game.objects.exists()


def test_a_setup_is_saved_listed_kept_and_removed_with_its_game(call):
    made = call("post", "games", GAME | with_own_setup(str(CLASSIC).lower())).json()
    path = f"games/{made['id']}"
    assert [side["setup"] for side in made["sides"]] == [str(CLASSIC), None]
    assert call("get", "games").json()["items"] == [made] == [call("get", path).json()]
    assert call("put", path, made).json()["sides"] == made["sides"]
    assert call("put", path, GAME).json()["sides"][0]["setup"] is None


def test_saved_setups_are_listed_for_their_owner_alone(call, as_program, owner):
    saved = save_setup(owner, "Fortress", CLASSIC, "Left")
    listed = {"id": str(saved.uuid), "name": "Fortress", "setup": str(CLASSIC), "notes": "Left"}
    assert call("get", "setups").json() == [listed]
    assert as_program(UserFactory())("get", "setups").json() == []


def test_checking_saves_nothing_and_a_key_makes_a_retry_harmless(call):
    assert call("post", "check", GAME).json() == {"warnings": []}
    first, second = (call("post", "games", GAME, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert first.json()["id"] == second.json()["id"] == str(Game.objects.get().uuid)
    assert (
        call("post", "games", GAME | {"moves": 99}, **{"Idempotency-Key": "k"}).status_code == 409
    )


def test_paging_and_filters(call, owner):
    games = [str(GameFactory(owner=owner).uuid) for _ in range(5)]
    pages = [call("get", f"games?limit=2&offset={offset}").json() for offset in (0, 2, 4)]
    assert [item["id"] for page in pages for item in page["items"]] == games[::-1]
    assert call("get", "stats?ruleset=chess").json()["errors"][0]["field"] == "ruleset"


def test_a_link_is_made_and_revoked(call, client, owner):
    for body in ({"kind": "game", "game": str(GameFactory(owner=owner).uuid)}, {"kind": "stats"}):
        link = call("post", "shares", body).json()
        assert client.get(link["url"]).status_code == 200
        call("delete", f"shares/{link['id']}")
        assert client.get(link["url"]).status_code == 404


def test_past_the_rate_limit_a_user_waits_and_others_do_not(call, as_program, clock):
    other = as_program(UserFactory())
    with mock.patch.object(api.throttle, "num_requests", 2):
        for moment in ("2026-01-01T12:00:00", "2026-01-01T12:01:00"):
            clock(moment)
            assert [call("get", "stats").status_code for _ in range(3)] == [200, 200, 429]
            assert other("get", "stats").status_code == 200
        assert call("get", "stats")["Retry-After"] == "60"


def test_every_operation_is_for_the_owner_alone(as_program, call, owner, client):
    game = GameFactory(owner=owner, opponent="Secretname")
    friend = UserFactory()
    befriend(owner, friend)
    keys = {
        "game_id": game.uuid,
        "photo_id": add_photo(game=game, user=owner, data=jpeg()).uuid,
        "share_id": call("post", "shares", {"kind": "stats"}).json()["id"],
    }
    callers = {
        "owner": call,
        "friend": as_program(friend),
        "outsider": as_program(UserFactory()),
        "visitor": as_program(None),
    }
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    for path, method in [(name, verb) for name in paths for verb in paths[name]]:
        if "{club_id}" in path:
            continue  # test_clubs.py tries these
        body = {"kind": "game", "game": str(game.uuid)} if path.endswith("shares") else GAME
        names_one = "{" in path or path.endswith("shares")
        for role, caller in callers.items():
            with undone_afterwards():
                response = caller(
                    method,
                    path.removeprefix("/api/v1/").format(**keys),
                    body if method in ("post", "put") else None,
                )
            refused = {"visitor": (401,), "owner": ()}.get(role, (404,) if names_one else ())
            assert response.status_code in (refused or (200, 201, 204)), (path, method, role)
            assert role == "owner" or b"Secretname" not in response.content
    assert "POST /api/v1/games" in text_of(client.get("/api/v1/docs"))


@pytest.mark.slow
def test_generated_requests_find_no_server_error_or_breach_of_the_schema(
    live_server, ada, owner, tmp_path
):
    GameFactory(owner=owner, lost="spy:1")
    checks = (
        "not_a_server_error,status_code_conformance,"
        "content_type_conformance,response_schema_conformance"
    )
    command = [
        *(
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{live_server.url}/api/v1/openapi.json",
        ),
        *("--header", f"Authorization: Bearer {new_token(ada)}", "--checks", checks),
        *("--phases", "fuzzing", "--max-examples", "15", "--seed", "1"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout[-3000:]
