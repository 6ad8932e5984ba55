import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from games.models import Game
from games.services import delete_game
from jobs.services import run_due_jobs
from players.models import User
from stratego_stats.friends.models import Channel, Invitation, Offer
from tests.factories import PASSWORD, GameFactory, UserFactory, edit, games_of, log_games
from tests.records import record, strikes
from tests.support import form_values, text_of

DAY = datetime.date(2024, 3, 9)


def bens(result="loss", ending="unknown", **details):
    """Ada's game against Ben as it stands in Ben's log, where she keeps the first seat."""
    return record(result, ending, player="Ben", opponent="Ada", **details).swapped()


@pytest.fixture
def invitation(ada, owner):
    log_games(
        owner,
        [record(opponent="Benny", place="Attic", notes="He cried")] * 2 + [record(opponent="Cas")],
    )
    ada.post(f"/players/{owner.own_log.players.get(name='Benny').pk}/invite/new/")
    return Invitation.objects.get()


def test_a_guest_signs_up_and_gets_their_games_once(client, invitation, owner):
    page = client.get(invitation.link)
    assert "If you are Benny, 2 games" in text_of(page)
    fields = {"username": "Ben", "email": "any@example.com", "password1": PASSWORD}
    assert (
        client.post(f"/accounts/signup/?next={invitation.get_absolute_url()}", fields)["Location"]
        in invitation.link
    )
    inbox = client.post(invitation.link, follow=True)
    assert text_of(inbox).count("Ada beat you") == 2
    assert [word for word in ("Attic", "He cried", "Cas") if word in inbox.text] == []
    for _ in range(2):
        client.post("/inbox/all/")
    assert games_of(User.objects.get(username="Ben")) == [bens()] * 2
    assert (len(games_of(owner)), client.get(invitation.link).status_code) == (3, 404)


def test_an_invitation_expires_is_withdrawn_and_is_not_for_its_maker(
    ada, client, invitation, clock
):
    assert "your own invitation" in text_of(ada.post(invitation.link))
    clock((invitation.created_at + datetime.timedelta(14)).replace(tzinfo=None).isoformat())
    assert client.get(invitation.link).status_code == 404
    clock(invitation.created_at.replace(tzinfo=None).isoformat())
    ada.post(f"/players/{invitation.player_id}/invite/withdraw/")
    assert client.get(invitation.link).status_code == 404


def test_an_invitation_is_emailed(ada, invitation, smtp):
    ada.post(f"/players/{invitation.player_id}/invite/", {"to": "benny@example.com"})
    assert smtp.last_link("/invitation/") == invitation.link


def test_an_invitation_is_not_sent_again_to_those_who_got_it(ada, invitation, smtp):
    smtp.refuses.add("typo@example.com")
    to = {"to": "benny@example.com, typo@example.com"}
    page = ada.post(f"/players/{invitation.player_id}/invite/", to)
    assert form_values(page, "email")["to"] == "typo@example.com"


@pytest.mark.django_db(transaction=True)
def test_of_two_who_accept_at_once_one_gets_through(invitation, signed_in):
    def accept(client):
        try:
            return client.post(invitation.link).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(accept, [signed_in(UserFactory()) for _ in range(2)])) == [302, 404]
    assert Channel.objects.count() == 2


def test_typing_a_handle_links_to_nobody(owner):
    stranger = UserFactory(username="Ben")
    GameFactory(owner=owner, opponent="Ben")
    assert (Offer.objects.count(), games_of(stranger)) == (0, [])


def test_a_game_counts_at_once_and_is_confirmed_with_its_strikes(ada, owner, friend, answer):
    fight = strikes("0 spy+marshal")
    game = GameFactory(owner=owner, strikes=fight, notes="Mine", place="Attic")
    assert "Waiting for Ben" in text_of(ada.get(game.get_absolute_url()))
    assert games_of(friend) == []
    answer(friend)
    (copy,) = games_of(friend)
    assert (copy.strikes, copy.notes, copy.place) == (fight, "", "")
    assert "Ben has this game too" in text_of(ada.get(game.get_absolute_url()))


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


def test_what_is_confirmed_is_what_was_seen(owner, friend, ben):
    game = GameFactory(owner=owner, result="loss")
    seen = Offer.objects.get()
    edit(owner, game, result="win")
    page = ben.post(f"/inbox/{seen.pk}/accept/", {"facts": seen.facts}, follow=True)
    assert ("has changed in the meantime" in text_of(page), games_of(friend)) == (True, [])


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


def test_a_large_import_waits_in_the_inbox(owner, friend, ben):
    Channel.objects.update(is_trusted=True)
    log_games(owner, [record()] * 101)
    assert games_of(friend) == []
    assert "101 games wait for you" in text_of(ben.get("/"))
    ben.post(reverse("accept_offers"))
    assert len(games_of(friend)) == 101
