"""The tournament and round that any game can carry: in the forms, between logs and in links."""

from dataclasses import replace

import pytest

from games.models import Game
from games.rematch import rematch_url
from games.services import change_game
from players.access import own_player
from stratego_stats.clubs.services import join
from stratego_stats.friends.combining import combinations
from stratego_stats.friends.models import Channel, Offer
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import change_choices
from stratego_stats.tournaments.services.events import change_event
from tests.events import make_event, play_round
from tests.factories import games_of
from tests.records import record
from tests.support import form_values, text_of

NK = {"opponent": "Ben", "result": "win", "event": "NK 2024", "round": "3"}


def submit(client, url="/games/new/", **changes):
    return client.post(url, form_values(client.get(url)) | changes, follow=True)


def occasions(user):
    return [(game.event, game.round) for game in games_of(user)]


def relabel(user, **changes):
    game, me = user.own_log.games.get(), own_player(user)
    change_game(me=me, game=game, record=replace(game.record(me), **changes), version=game.version)


def test_an_edit_keeps_the_tournament_and_round_and_a_rematch_the_tournament(ada, owner):
    assert "Tournament NK 2024 Round 3" in text_of(submit(ada, **NK))
    assert "NK 2024, round 3" in text_of(ada.get("/games/"))
    game = Game.objects.get()
    edit = f"/games/{game.uuid}/edit/"
    submit(ada, edit, notes="Close")
    from_0_2_0 = form_values(ada.get(edit)) | {"minutes": 40}
    del from_0_2_0["event"], from_0_2_0["round"]
    ada.post(edit, from_0_2_0)
    (saved,) = games_of(owner)
    assert (saved.event, saved.round, saved.notes, saved.minutes) == ("NK 2024", 3, "Close", 40)
    rematch = form_values(ada.get(rematch_url(game, saved)))
    assert (rematch["event"], rematch["round"]) == ("NK 2024", "")
    assert form_values(ada.get("/games/new/"))["event"] == ""


@pytest.mark.parametrize("wrong", [{"round": "final"}, {"round": "1000"}, {"event": "x" * 121}])
def test_a_wrong_round_or_tournament_is_said_at_its_field(ada, wrong):
    form = submit(ada, **NK | wrong).context["form"]
    assert form.errors.keys() == wrong.keys()
    assert form.has_folded_errors


def test_a_link_shows_the_tournament_only_with_the_place(ada, client):
    submit(ada, **NK)
    ada.post(
        "/api/v1/shares", {"kind": "game", "game": Game.objects.get().uuid}, "application/json"
    )
    share = Share.objects.get()
    assert b"NK 2024" not in client.get(f"/s/{share.token}/").content
    change_choices(share=share, show_place=True)
    assert "Tournament NK 2024 Round 3" in text_of(client.get(f"/s/{share.token}/"))


def test_a_friends_copy_has_the_tournament_and_follows_only_if_they_trust(
    ada, ben, owner, friend, answer
):
    submit(ada, **NK)
    answer(friend)
    relabel(owner, round=4)
    assert occasions(friend) == [("NK 2024", 3)]
    Channel.objects.update(is_trusted=True)
    relabel(owner, event="NK")
    assert occasions(friend) == [("NK", 4)]
    Channel.objects.update(is_trusted=False)
    relabel(friend, event="Nationals")
    submit(ada, f"/games/{owner.own_log.games.get().uuid}/edit/", result="loss")
    assert "→ NK" not in text_of(ben.get("/inbox/"))
    answer(friend)
    assert occasions(friend) == [("Nationals", 4)]


def test_a_new_name_reaches_the_players_logs_unless_they_chose_their_own(
    owner, friend, club, answer
):
    join(club=club, user=friend)
    event = make_event(owner, club, ["Ada", "Ben"], planned_rounds=1)
    play_round(event)
    answer(friend)
    relabel(owner, event="My first cup")
    change_event(event=event, name="Easter Open")
    assert occasions(friend) == [("Easter Open", 1)]
    assert occasions(owner) == [("My first cup", 1)]
    assert Offer.objects.count_for(friend) == Offer.objects.count_for(owner) == 0


def test_twins_that_become_one_keep_a_round_with_its_own_tournament():
    def occasions_of(kept, spare):
        return {(game.event, game.round) for game in combinations(record(**kept), record(**spare))}

    nk = {"event": "NK", "round": 3}
    assert occasions_of({}, nk) == occasions_of({"event": "NK"}, nk) == {("NK", 3)}
    assert occasions_of({"event": "Cup"}, nk) == {("Cup", None)}
