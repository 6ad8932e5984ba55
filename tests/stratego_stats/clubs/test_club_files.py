"""A club's admins bring its games in from files, and take them out."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.games.importing.steps import add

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
    assert pairs(owner.own_log) == [["Dirk", "Ada"]]
    assert friend.own_log.offers.count() == 1

    ada.post(f"{url}undo/")
    assert not club.log.games.exists()
    assert not friend.own_log.offers.exists()
