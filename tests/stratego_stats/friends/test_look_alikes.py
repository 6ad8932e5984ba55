"""A game that two people have each logged."""

import datetime

import pytest

from games.merging import merge_players
from players.access import own_player
from stratego_stats.friends.models import Channel, Offer, Twins
from tests.factories import GameFactory, edit, games_of
from tests.records import record
from tests.support import text_of
from tests.together import DAY, bens


def test_a_game_that_both_logged_becomes_one_with_the_fuller_details(owner, friend, ben, answer):
    GameFactory(owner=owner, date=DAY, ending="flag", lost="spy:1", notes="Hers")
    own = GameFactory(
        owner=friend, result="loss", opponent="Ada", date=DAY, colour="blue", notes="His"
    )
    assert "Already logged" in text_of(ben.get("/inbox/"))
    answer(friend, f"same/{own.uuid}")
    answer(owner)
    assert games_of(owner) == [
        record("win", "flag", date=DAY, colour="red", lost="spy:1", notes="Hers")
    ]
    assert games_of(friend) == [
        bens("loss", "flag", date=DAY, colour="blue", captured="spy:1", notes="His").swapped()
    ]
    assert Offer.objects.count_for(owner) == Offer.objects.count_for(friend) == 0


def test_the_look_alike_with_the_same_result_comes_first(ben, owner, friend):
    for result in ("loss", "win"):
        GameFactory(owner=friend, opponent="Ada", result=result, date=DAY)
    GameFactory(owner=owner, date=DAY)
    page = text_of(ben.get("/inbox/"))
    assert page.index("Already logged") < page.index("Logged with another result")


@pytest.mark.parametrize(("button", "games"), [("keep-one", 1), ("keep-both", 2)])
def test_a_corrected_date_that_makes_twins_is_asked_about(ada, ben, owner, friend, button, games):
    Channel.objects.update(is_trusted=True)
    game = GameFactory(owner=owner, date=DAY - datetime.timedelta(30))
    GameFactory(owner=friend, opponent="Ada", result="loss", date=DAY)
    edit(owner, game, date=DAY)
    for user, client in ((owner, ada), (friend, ben)):
        assert "Is this game counted twice?" in text_of(client.get("/inbox/"))
        client.post(f"/inbox/twins/{Twins.objects.to_decide(user).get().pk}/{button}/")
        assert (len(games_of(user)), Offer.objects.count_for(user)) == (games, 0)
    hers, his = (
        set(user.own_log.games.counted().values_list("common_key")) for user in (owner, friend)
    )
    assert hers == his


def test_a_merge_that_makes_twins_is_asked_about_on_both_sides(ada, ben, owner, friend, answer):
    GameFactory(owner=friend, opponent="Mum", result="loss", date=DAY)
    GameFactory(owner=owner, date=DAY)
    answer(friend)
    players = own_player(friend).log.players
    merge_players(gone=players.get(name="Mum"), kept=players.get(user=owner))
    assert "Already logged" in text_of(ada.get("/inbox/"))
    ben.post(f"/inbox/twins/{Twins.objects.to_decide(friend).get().pk}/keep-one/")
    assert (len(games_of(friend)), Offer.objects.count_for(owner)) == (1, 0)
