"""Every answer in the inbox can be undone, and given twice."""

import datetime

import pytest
from django.utils import timezone

from games.services import delete_game
from stratego_stats.friends.answers import forget_old_answers
from stratego_stats.friends.models import Answer, Channel, Offer, Twins
from tests.factories import GameFactory, edit, games_of, log_games
from tests.records import record, strikes
from tests.support import text_of
from tests.together import DAY, bens, days, log_in_club, press, undo


def waiting(*users):
    return [Offer.objects.count_for(user) for user in users]


@pytest.mark.parametrize("button", ["accept", "ignore", "dispute"])
def test_an_answer_to_a_new_game_is_undone_and_asked_again(ada, ben, owner, friend, answer, button):
    game = GameFactory(owner=owner)
    page = undo(ben, answer(friend, button, reason="No"))
    assert "Your answer is undone" in text_of(page)
    assert (friend.own_log.games.count(), waiting(owner, friend)) == (0, [0, 1])
    assert "Waiting for Ben" in text_of(ada.get(game.get_absolute_url()))
    answer(friend)
    assert games_of(friend) == [bens()]


def test_undoing_asks_even_someone_who_confirms_automatically(ben, owner, friend, answer):
    GameFactory(owner=owner)
    page = answer(friend)
    Channel.objects.update(is_trusted=True)
    undo(ben, page)
    assert (games_of(friend), waiting(friend)) == ([], [1])


def test_a_game_that_was_edited_since_is_not_taken_away(ben, owner, friend, answer):
    GameFactory(owner=owner)
    page = answer(friend)
    edit(friend, friend.own_log.games.get(), result="loss", opponent="Ada", notes="Mine")
    assert "1 game has been changed since" in text_of(undo(ben, page))
    assert games_of(friend)[0].notes == "Mine"


def test_undoing_an_accepted_change_leaves_the_senders_game_alone(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    owner.own_log.channels_in.update(is_trusted=True)
    edit(owner, game, result="loss")
    undo(ben, answer(friend))
    assert (games_of(friend), games_of(owner)) == ([bens()], [record("loss")])
    assert waiting(owner, friend) == [0, 1]
    assert "Ada has this game differently" in text_of(ben.get("/inbox/"))


def test_a_game_that_one_was_corrected_out_of_comes_back(ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend)
    edit(owner, game, opponent="Little Zoe")
    page = answer(friend)
    assert (waiting(owner), "Zoe" in ben.get("/inbox/answered/").text) == ([0], False)
    assert "you did not play this game" in text_of(undo(ben, page))
    assert games_of(friend) == [bens()]


def test_standing_by_a_game_is_undone(ada, owner, friend, answer):
    GameFactory(owner=owner)
    answer(friend, "dispute", reason="I won")
    assert "I won" in text_of(undo(ada, answer(owner, "uphold")))
    assert waiting(owner, friend) == [1, 0]


def test_that_is_this_game_is_undone_with_its_details(ada, ben, owner, friend, answer):
    GameFactory(owner=owner, date=DAY, ending="flag", lost="spy:1")
    own = GameFactory(owner=friend, result="loss", opponent="Ada", date=DAY, notes="His")
    before = games_of(friend)
    page = undo(ben, answer(friend, f"same/{own.uuid}"))
    assert (games_of(friend), waiting(owner, friend)) == (before, [1, 1])
    assert "Already logged" in text_of(page)
    answer(friend)
    answer(owner)
    assert (len(games_of(owner)), len(games_of(friend))) == (2, 2)


def test_an_untied_game_does_not_slip_into_the_club_later(ada, ben, owner, friend, club, answer):
    log_in_club(ada, club, player="Ben", opponent="Kid")
    own = GameFactory(owner=friend, opponent="Kid", date=DAY)
    undo(ben, answer(friend, f"same/{own.uuid}"))
    edit(friend, own, player="Ben", opponent="Secret", date=DAY)
    assert club.log.games.count() == 1
    assert not club.log.players.filter(name="Secret")


@pytest.fixture
def twins(owner, friend):
    """Whichever of the two is kept, the other has details that it lacks."""
    Channel.objects.update(is_trusted=True)
    details = {"strikes": strikes("0 spy+marshal"), "notes": "Hers", "place": "Attic"}
    game = GameFactory(owner=owner, date=DAY - datetime.timedelta(30), **details)
    GameFactory(owner=friend, opponent="Ada", result="loss", date=DAY, minutes=45)
    edit(owner, game, date=DAY, **details)
    return Twins.objects.to_decide(owner).get()


@pytest.mark.parametrize("spare", [0, 1])
def test_keeping_one_of_two_keeps_the_details_of_both(ada, owner, twins, spare, monkeypatch):
    order = [twins.one, twins.other][:: 1 if spare else -1]
    monkeypatch.setattr("stratego_stats.friends.twins.kept_and_spare", lambda _: order)
    ada.post(f"/inbox/twins/{twins.pk}/keep-one/")
    (kept,) = games_of(owner)
    assert (kept.notes, kept.place, kept.minutes, len(kept.strikes)) == ("Hers", "Attic", 45, 1)


@pytest.mark.parametrize("button", ["keep-one", "keep-both"])
def test_an_answer_about_twins_is_undone(ada, owner, twins, button):
    before = games_of(owner)
    page = undo(ada, ada.post(f"/inbox/twins/{twins.pk}/{button}/", follow=True))
    assert games_of(owner) == before
    assert "Is this game counted twice?" in text_of(page)


def test_confirm_all_is_undone_as_one(ben, owner, friend):
    log_games(owner, [record(date=day) for day in days(3)])
    page = ben.post("/inbox/all/", follow=True)
    assert "You confirmed all new games 3 games" in text_of(ben.get("/inbox/answered/"))
    undo(ben, page)
    assert (games_of(friend), waiting(friend)) == ([], [3])


def test_a_game_that_was_left_out_can_be_taken_long_after(ben, owner, friend, answer):
    for day, button in zip(days(2), ["accept", "ignore"], strict=True):
        GameFactory(owner=owner, date=day)
        answer(friend, button)
    Answer.objects.update(created_at=timezone.now() - datetime.timedelta(400))
    forget_old_answers()
    page = ben.get("/inbox/answered/")
    assert "You left this game out Ada beat you" in text_of(page)
    undo(ben, page)
    assert waiting(friend) == [1]


def test_the_sender_can_ask_again(ada, ben, owner, friend, answer):
    game = GameFactory(owner=owner)
    answer(friend, "ignore")
    assert "Ask Ben again" in text_of(ada.get(game.get_absolute_url()))
    again = f"{game.get_absolute_url()}send-again/{game.offers.get().pk}/"
    ada.post(again)
    answer(friend)
    ada.post(again)
    assert (games_of(friend), waiting(friend)) == ([bens()], [0])
    assert "left this game out" not in text_of(ben.get("/inbox/answered/"))


@pytest.mark.parametrize("button", ["accept", "ignore"])
def test_answering_twice_is_harmless(ben, owner, friend, button):
    offer = GameFactory(owner=owner).offers.get()
    press(ben, offer, button)
    assert press(ben, offer, button)["Location"] == "/inbox/"
    assert "That was answered already" in text_of(ben.get("/inbox/"))
    assert (friend.answers.count(), len(games_of(friend))) == (1, int(button == "accept"))


@pytest.mark.parametrize("button", ["keep-one", "keep-both"])
def test_so_is_an_answer_about_twins(ada, ben, owner, twins, button):
    url = f"/inbox/twins/{twins.pk}/{button}/"
    assert [ben.post(url).status_code for _ in range(2)] == [404, 404]
    ada.post(url)
    assert "That was answered already" in text_of(ada.post(url, follow=True))
    assert owner.answers.count() == 1


def test_the_second_of_two_friends_to_say_that_is_this_game_is_told_so(ada, owner, friend, answer):
    hers = GameFactory(owner=owner, date=DAY)
    his = GameFactory(owner=friend, result="loss", opponent="Ada", date=DAY)
    on_her_page = his.offers.get()
    answer(friend, f"same/{his.uuid}")
    assert press(ada, on_her_page, f"same/{hers.uuid}").status_code == 302
    assert "That was answered already" in text_of(ada.get("/inbox/"))


def test_so_is_undoing_twice(ben, owner, friend, answer):
    GameFactory(owner=owner)
    page = answer(friend)
    undo(ben, page)
    assert "That is undone already" in text_of(undo(ben, page))


def test_an_offer_that_was_withdrawn_meanwhile_says_so(ben, owner, friend):
    game = GameFactory(owner=owner)
    offer = game.offers.get()
    delete_game(game=game)
    page = ben.post(f"/inbox/{offer.pk}/accept/", {"facts": offer.facts}, follow=True)
    assert "has changed in the meantime" in text_of(page)


def test_confirm_all_says_why_it_added_nothing(ben, owner, friend):
    GameFactory(owner=owner, date=DAY)
    GameFactory(owner=friend, result="loss", opponent="Ada", date=DAY)
    assert "Any that still wait need a look" in text_of(ben.post("/inbox/all/", follow=True))
