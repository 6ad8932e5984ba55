"""The API reaches a club by the rules of its pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.events import make_event
from tests.factories import GameFactory, UserFactory
from tests.setups import CLASSIC
from tests.stratego_stats.api.conftest import new_token
from tests.support import undone_afterwards

JSON = "application/json"
GAME = {"sides": [{"name": "Cas", "result": "win"}, {"name": "Dirk", "result": "loss"}]}
SHEET = "date,player,opponent,winner\n03/04/2024,Cas,Dirk,Cas\n03/05/2024,Cas,Dirk,Eva\n"


@pytest.fixture
def program(signed_in):
    def of(user):
        return Client(headers={"Authorization": f"Bearer {new_token(signed_in(user))}"})

    return of


@pytest.fixture
def base(club):
    return f"/api/v1/clubs/{club.uuid}"


def as_file(text):
    return {"file": SimpleUploadedFile("games.csv", text.encode())}


def test_members_log_and_read_games_and_change_only_their_own(program, base, club, owner, friend):
    ada, ben = program(owner), program(friend)
    listed = {"id": str(club.uuid), "name": "Kitchen", "is_family": False, "is_admin": False}
    assert ben.get("/api/v1/clubs").json() == [listed]
    typed = {"sides": [GAME["sides"][0] | {"setup": str(CLASSIC)}, GAME["sides"][1]]}
    adas, bens, again = (
        caller.post(f"{base}/games", typed, JSON, headers={"Idempotency-Key": "1"}).json()["id"]
        for caller in (ada, ben, ben)
    )
    assert (adas != bens, bens == again) == (True, True)
    assert ben.get(f"{base}/games?player=Cas").json()["count"] == 2
    assert ben.get(f"{base}/stats?player=Cas").json()["wins"] == 2
    assert ben.get("/api/v1/games").json()["count"] == 0
    assert str(CLASSIC) in ada.get(f"{base}/games/{adas}").text
    assert str(CLASSIC) not in ben.get(f"{base}/games/{adas}").text

    assert ben.put(f"{base}/games/{adas}", GAME, JSON).status_code == 403
    assert ben.delete(f"{base}/games/{adas}").status_code == 403
    assert ben.put(f"{base}/games/{bens}", GAME, JSON).status_code == 200
    assert ada.delete(f"{base}/games/{bens}").status_code == 204
    assert ada.get(f"{base}/games/{GameFactory(owner=owner).uuid}").status_code == 404


def test_an_import_asks_adds_once_and_is_undone(program, base, club, owner):
    ada = program(owner)
    draft = ada.post(f"{base}/imports", as_file(SHEET)).json()
    url = f"{base}/imports/{draft['id']}"
    assert ada.generic("POST", f"{url}/confirm").json()["state"] == "question"

    (question,) = draft["preview"]["questions"]
    answers = {"answers": {question["field"]: "dmy"}}
    preview = ada.post(f"{url}/answers", answers, JSON).json()["preview"]
    assert (preview["new"], preview["refused"]["rows"][0]["where"]) == (1, "row 3")
    for _twice in range(2):
        done = ada.post(f"{url}/confirm", {}, JSON).json()
        assert (done["state"], done["added"]) == ("done", 1)
    assert str(club.log.games.get().date) == "2024-04-03"

    assert ada.delete(url).status_code == 204
    assert (ada.get(url).json()["state"], club.log.games.count()) == ("undone", 0)


def test_every_operation_in_a_club_is_for_its_members(program, base, club, owner, friend, client):
    ada = program(owner)
    narrow = program(owner)
    owner.api_tokens.filter(pk=owner.api_tokens.latest("pk").pk).update(reaches_clubs=False)
    keys = {
        "club_id": club.uuid,
        "game_id": program(friend).post(f"{base}/games", GAME, JSON).json()["id"],
        "import_id": ada.post(f"{base}/imports", as_file(SHEET)).json()["id"],
    }
    keys["event_id"] = make_event(owner, club).uuid
    callers = {"admin": ada, "member": program(friend), "narrow": narrow, "visitor": client}
    callers["outsider"] = program(UserFactory())
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    operations = [(path, verb) for path in paths if "{club_id}" in path for verb in paths[path]]
    assert operations
    for path, verb in operations:
        refusals = {"narrow": 403, "visitor": 401, "outsider": 404}
        if "/imports" in path:
            refusals["member"] = 403
        for role, caller in callers.items():
            sent = GAME | {"answers": {}}
            body = {"data": sent, "content_type": JSON} if verb in ("post", "put") else {}
            if path.endswith("/imports"):
                body = {"data": as_file(SHEET)}
            with undone_afterwards():
                status = getattr(caller, verb)(path.format(**keys), **body).status_code
            assert status in ([refusals[role]] if role in refusals else [200, 201, 204]), (
                path,
                role,
            )
    assert narrow.get("/api/v1/games").status_code == 200
    season = {"kind": "season", "club": str(club.uuid)}
    assert narrow.post("/api/v1/shares", season, JSON).status_code == 403
