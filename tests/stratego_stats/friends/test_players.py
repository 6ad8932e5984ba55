from games.models import Game
from games.services import delete_game
from stratego_stats.friends.models import Offer
from tests.factories import GameFactory, log_games
from tests.records import record
from tests.support import text_of


def test_merging_moves_all_games_and_keeps_the_account(ada, owner, friend):
    log_games(owner, [record(opponent="Benny")] * 2 + [record()])
    linked, guest = (owner.own_log.players.get(name=name) for name in ("Ben", "Benny"))
    url = f"/players/{linked.pk}/merge/?into=benny"
    assert "1 game of Ben goes to Benny, who then has 3" in text_of(ada.get(url))
    ada.post(url)
    guest.refresh_from_db()
    assert (guest.user, guest.sides.count(), Offer.objects.count_for(friend)) == (friend, 3, 3)


def test_merging_never_leaves_someone_playing_themselves(ada, owner):
    game = GameFactory(owner=owner, player="Kim", me=False, opponent="Kimmy")
    url = f"/players/{owner.own_log.players.get(name='Kim').pk}/merge/?into=Kimmy"
    assert "nobody plays themselves" in text_of(ada.post(url))
    delete_game(game=game)
    ada.post(url)
    assert (Game.objects.count(), owner.own_log.players.count()) == (0, 2)


def test_a_guest_is_renamed_everywhere_and_archived_from_the_lists(ada, owner):
    GameFactory(owner=owner, opponent="Tom")
    url = f"/players/{owner.own_log.players.get(name='Tom').pk}/"
    assert "Another player has that name" in text_of(ada.post(url, {"name": "ada"}))
    ada.post(url, {"name": "Thomas"})
    ada.post(f"{url}archive/", {"archive": "yes"})
    assert "You beat Thomas" in text_of(ada.get("/"))
    assert "Thomas" not in ada.get("/games/new/").text
    assert "Archived Thomas" in text_of(ada.get("/players/"))
