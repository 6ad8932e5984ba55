import datetime
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.urls import reverse

from games.services import delete_game
from jobs.services import run_due_jobs
from stratego_stats.friends.models import Channel, Offer
from tests.factories import GameFactory, UserFactory, befriend, edit, games_of, log_games
from tests.records import record, strikes
from tests.support import form_values, text_of
from tests.together import DAY, bens


def test_a_game_counts_at_once_and_is_confirmed_with_its_strikes(ada, owner, friend, answer):
    fight = strikes("0 spy+marshal")
    game = GameFactory(owner=owner, strikes=fight, notes="Mine", place="Attic")
    assert "Waiting for Ben" in text_of(ada.get(game.get_absolute_url()))
    assert games_of(friend) == []
    answer(friend)
    (copy,) = games_of(friend)
    assert (copy.strikes, copy.notes, copy.place) == (fight, "", "")
    assert "Ben has this game too" in text_of(ada.get(game.get_absolute_url()))


def test_what_is_confirmed_is_what_was_seen(owner, friend, ben):
    game = GameFactory(owner=owner, result="loss")
    seen = Offer.objects.get()
    edit(owner, game, result="win")
    page = ben.post(f"/inbox/{seen.pk}/accept/", {"facts": seen.facts}, follow=True)
    assert ("or has changed in the meantime" in text_of(page), games_of(friend)) == (True, [])


def test_a_dispute_reaches_its_author_who_stands_by_it_or_corrects_it(
    ada, owner, friend, ben, answer
):
    game = GameFactory(owner=owner)
    assert "Say what is wrong" in text_of(answer(friend, "dispute", reason=" "))
    answer(friend, "dispute", reason="<b>I</b> won")
    assert "Ben disputes" in text_of(ada.get("/inbox/"))
    assert "&lt;b&gt;I" in ada.get("/inbox/").text
    answer(owner, "uphold")
    assert "stands by this" in text_of(ben.get("/inbox/"))
    answer(friend, "ignore")
    edit(owner, game, result="loss")
    answer(friend)
    assert games_of(friend) == [bens("win")]


def test_a_trusted_friends_games_come_unasked_unless_they_look_familiar(owner, friend, ben):
    ben.post(f"/players/{friend.own_log.players.get(name='Ada').pk}/trust/", {"trust": "yes"})
    game = GameFactory(owner=owner, date=DAY)
    edit(owner, game, date=DAY, moves=50)
    GameFactory(owner=owner, date=DAY)
    assert games_of(friend) == [bens(date=DAY, moves=50), bens(date=DAY)]
    typed = {"opponent": "Ada", "result": "loss", "date": DAY}
    asked = ben.post("/games/new/", typed)
    assert "Is yours another?" in text_of(asked)
    ben.post("/games/new/", form_values(asked))
    GameFactory(owner=owner, date=DAY)
    ben.post("/inbox/all/")
    assert (len(games_of(friend)), Offer.objects.count_for(friend)) == (3, 1)


def test_deleting_and_parting_leave_the_other_their_history(ada, owner, friend, answer):
    games = [GameFactory(owner=owner, date=DAY + datetime.timedelta(5 * n)) for n in range(2)]
    Offer.objects.filter(game=games[1]).update(state="ignored")
    answer(friend)
    delete_game(game=games[0])
    ada.post(f"/players/{owner.own_log.players.get(name='Ben').pk}/disconnect/")
    GameFactory(owner=owner)
    assert (len(games_of(friend)), Offer.objects.count()) == (1, 0)
    assert friend.own_log.players.get(name="Ada").user is None


def test_an_email_tells_of_waiting_games_if_wanted_and_no_save_waits_for_it(
    owner, friend, ben, smtp
):
    for wanted in ({}, {"wants_offer_mail": "on"}, {"wants_offer_mail": "on"}):
        ben.post("/accounts/", {"name": "Ben", "time_zone": "UTC", **wanted})
        GameFactory(owner=owner)
    assert smtp.recipients == []
    run_due_jobs()
    assert smtp.recipients == ["ben@example.com"]


def test_a_large_import_waits_in_the_inbox(owner, friend, ben):
    Channel.objects.update(is_trusted=True)
    log_games(owner, [record()] * 101)
    assert games_of(friend) == []
    assert "101 games wait for you" in text_of(ben.get("/"))
    ben.post(reverse("accept_offers"))
    assert len(games_of(friend)) == 101


def test_friends_who_log_at_the_same_moment_both_get_every_game(transactional_db):
    ada = UserFactory(username="Ada")
    ben = UserFactory(username="Ben")
    befriend(ada, ben)
    Channel.objects.update(is_trusted=True)

    def log_games(user, opponent, year):
        try:
            for month in range(1, 9):
                day = datetime.date(year, month, 1)
                GameFactory(owner=user, player=user.username, opponent=opponent, date=day)
        finally:
            connection.close()

    list(ThreadPoolExecutor(2).map(log_games, (ada, ben), ("Ben", "Ada"), (2020, 2021)))
    assert (len(games_of(ada)), len(games_of(ben))) == (16, 16)
