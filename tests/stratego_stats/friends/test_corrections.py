"""What happens to a friend's copy when a game is changed afterwards."""

from games.services import delete_game
from stratego_stats.friends.models import Channel, Offer
from tests.factories import GameFactory, edit, games_of
from tests.support import text_of
from tests.together import bens, press


def test_a_change_asks_again_and_shows_what_changed_but_a_note_does_not(owner, friend, ben, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    edit(
        friend, friend.own_log.games.get(), result="loss", player="Ben", opponent="Ada", notes="His"
    )
    edit(owner, game, notes="Hers")
    assert Offer.objects.count_for(owner) == Offer.objects.count_for(friend) == 0
    edit(owner, game, result="loss", notes="Hers")
    assert "Result Ada beat you → You beat Ada" in text_of(ben.get("/inbox/"))
    assert games_of(friend)[0].winner.name == "Ada"
    answer(friend)
    assert games_of(friend) == [bens("win", notes="His").swapped()]
    assert Offer.objects.count_for(owner) == 0


def test_a_change_to_a_deleted_copy_is_not_asked_about(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    edit(owner, game, result="loss")
    change = Offer.objects.to_decide(friend).get()
    delete_game(game=friend.own_log.games.get())
    assert Offer.objects.count_for(friend) == 0
    press(ben, change)
    assert games_of(friend) == []


def test_a_refused_change_is_not_shown_as_agreement(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    edit(owner, game, result="loss")
    answer(friend, "ignore")
    assert "Not confirmed by Ada" in text_of(ben.get(friend.own_log.games.get().get_absolute_url()))


def test_who_is_corrected_out_is_asked_and_not_told_who_played(ben, owner, friend, answer):
    Channel.objects.update(is_trusted=True)
    edit(owner, GameFactory(owner=owner), opponent="Little Zoe")
    page = text_of(ben.get("/inbox/"))
    assert ("you did not play this game" in page, "Zoe" in page) == (True, False)
    answer(friend)
    assert games_of(friend) == []
    assert not friend.own_log.players.filter(name="Little Zoe").exists()
