from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.rules import Result
from stratego_stats.clubs.services import found_club, join
from tests.events import enter, make_event, pair, play_out
from tests.factories import UserFactory


def test_members_read_a_clubs_tournaments_and_nobody_else_does(signed_in, owner, friend):
    club = found_club(founder=owner, name="De Maarschalk")
    join(user=friend, club=club)
    finished = play_out(make_event(owner, club, ["Ada", "Cas", "Dirk"])).event
    running = make_event(owner, club, ["Cas", "Dirk", "Eva", "Fem", "Gus"], name="Summer Open")
    played, waiting, bye = pair(running)
    game = enter(running, played, Result.LOSS)
    url = f"/api/v1/clubs/{club.uuid}/events"
    member = signed_in(friend)

    listed = member.get(url).json()["items"]
    assert [(item["name"], item["winners"]) for item in listed] == [
        ("Summer Open", []),
        ("Spring Open", ["Ada"]),
    ]
    assert member.get(f"{url}?limit=1&offset=1").json() == {"count": 2, "items": listed[1:]}
    standings = member.get(f"{url}/{finished.uuid}").json()["standings"]
    assert [(row["rank"], row["player"], row["score"]) for row in standings] == [
        (1, "Ada", 18),
        (2, "Cas", 13),
        (3, "Dirk", 8),
    ]
    (first_round,) = member.get(f"{url}/{running.uuid}").json()["rounds"]
    assert [tuple(table.values()) for table in first_round["tables"]] == [
        (1, played.red.name, played.blue.name, "loss", str(game.uuid)),
        (2, waiting.red.name, waiting.blue.name, None, None),
        (None, bye.red.name, None, None, None),
    ]

    outsider = UserFactory()
    their_club = found_club(founder=outsider, name="De Spion")
    by_their_club = f"/api/v1/clubs/{their_club.uuid}/events/{running.uuid}"
    for address in (url, f"{url}/{running.uuid}", by_their_club):
        assert signed_in(outsider).get(address).status_code == 404
        assert Client().get(address).status_code == 401


def test_an_import_says_which_tournaments_come(signed_in, owner):
    club = found_club(founder=owner, name="De Maarschalk")
    sheet = b"event,round,player,opponent,winner\nCup,1,Cas,Dirk,Cas\nCup,2,Dirk,Cas,Cas\n"
    url = f"/api/v1/clubs/{club.uuid}/imports"
    admin = signed_in(owner)

    draft = admin.post(url, {"file": SimpleUploadedFile("cup.csv", sheet)}).json()
    done = admin.post(f"{url}/{draft['id']}/confirm", {}, "application/json").json()

    assert draft["events"] == done["events"] == [{"name": "Cup", "status": "new", "notes": []}]
    assert club.log.events.get().system == "double_round_robin"
