from games.models import Game
from tests.commands import run
from tests.factories import GameFactory
from tests.support import text_of


def test_a_deleted_game_can_be_restored_for_thirty_days(owner, signed_in, clock):
    clock("2025-01-01T12:00")
    ada = signed_in(owner)
    early, late = (GameFactory(owner=owner, opponent=name).get_absolute_url() for name in "AB")
    for url in (early, late):
        ada.post(f"{url}delete/")
    clock("2025-01-31T11:59")
    assert "You beat B 1 day left" in text_of(ada.get("/games/bin/"))
    assert "This game is in the bin" in text_of(ada.get(early))
    assert ada.post(f"{early}restore/", follow=True).status_code == 200
    clock("2025-01-31T12:00")
    assert "The bin is empty" in text_of(ada.get("/games/bin/"))
    assert ada.post(f"{late}restore/").status_code == 404


def test_an_emptied_game_is_gone_and_not_imported_again(ada, tmp_path):
    path = tmp_path / "games.csv"
    path.write_text("opponent,winner\nBen,Ben\nCas,Cas\n")
    run("import_games", path)
    ada.post(f"{Game.objects.first().get_absolute_url()}delete/")
    elsewhere = GameFactory()
    Game.objects.filter(pk=elsewhere.pk).update(deleted_at=elsewhere.created_at)
    ada.post("/games/bin/empty/")
    assert "0 added" in run("import_games", path, "--user", "Ada")[1]
    assert Game.objects.count() == 2
