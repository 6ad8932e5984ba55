"""A table's result through the full form: its own, and the club's ordinary one."""

import datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from games.rules import Result
from stratego_stats.clubs.services import join
from stratego_stats.tournaments.models import Dispute
from stratego_stats.tournaments.services.events import delete_event
from stratego_stats.tournaments.services.seating import swap_players
from stratego_stats.tournaments.state import read_event
from tests.events import DAY, enter, key_of, make_event, pair
from tests.factories import UserFactory, games_of
from tests.support import form_values, text_of

AS_SCRIPT = {"headers": {"Accept": "application/json"}}


@pytest.fixture
def event(owner, friend, club):
    """Ben has Red against Cas, and the organiser does not play."""
    join(club=club, user=friend)
    names = ["Ben", "Cas", "Dirk", "Eva"]
    event = make_event(owner, club, names, ruleset="barrage", house_rules="rescue")
    pair(event)
    for name, seat in (("Ben", "red"), ("Cas", "blue")):
        sitting = getattr(read_event(event).seatings[0], seat).name
        if sitting != name:
            swap(event, name, sitting)
    return event


def swap(event, one, other):
    swap_players(event=event, number=1, one=key_of(event, one), other=key_of(event, other))


def table(event, number=1):
    return read_event(event).seatings[number - 1]


def address(event, number=1, route="table_form"):
    return reverse(route, args=[event.uuid, table(event, number).pairing.uuid])


def typed(client, url, **changes):
    return form_values(client.get(url)) | changes


def in_club_form(client, event, /, **changes):
    usual = {"opponent": "Cas", "result": "win", "ruleset": "barrage"}
    return typed(client, f"/games/new/?{event.log.query}", **usual | changes)


def test_the_pairing_says_who_played_and_the_form_how_it_went(ben, friend, event):
    others = {"opponent": "Eva", "colour": "blue", "ruleset": "duel", "event": "NK", "round": 9}
    fields = typed(ben, address(event), result="loss", ending="flag", lost_scout=2, **others)
    ben.post(address(event), fields)
    page = ben.post(address(event), fields, follow=True)
    assert "saved as the result of table 1 in round 1" in text_of(page)
    (game,) = games_of(friend, event.log)
    assert [(side.name, side.colour) for side in game.sides] == [("Ben", "red"), ("Cas", "blue")]
    assert (game.event, game.round, game.date, game.ruleset) == ("Spring Open", 1, DAY, "barrage")
    assert game.house_rules == {"rescue"}
    assert game.sides[0].lost == {"scout": 2, "flag": 1}
    assert table(event).outcome.result is Result.LOSS


def test_a_later_entry_adds_to_the_result_or_is_said_to_differ(ben, friend, event):
    enter(event, table(event), Result.WIN)
    assert "Ben beat Cas. This table has that result" in text_of(ben.get(address(event)))
    page = ben.post(address(event), typed(ben, address(event), result="draw"), follow=True)
    assert "The organiser sees both" in text_of(page)
    ben.post(address(event), typed(ben, address(event), moves=120))
    (game,) = games_of(friend, event.log)
    assert (game.winner.name, game.moves, Dispute.objects.count()) == ("Ben", 120, 0)


def test_another_table_is_for_its_players_and_the_organiser(ada, ben, friend, event):
    url = address(event, 2)
    assert ben.get(address(event, 2, "table_tracker")).status_code == 403
    assert ben.post(url, {"result": "win"}).status_code == 403
    refusal = ben.post(url, {"result": "win", "user": friend.device_key}, **AS_SCRIPT).json()
    assert "Only its two players" in refusal["errors"]["__all__"][0]["message"]
    assert table(event, 2).is_open
    ada.post(url, typed(ada, url, result="win"))
    assert table(event, 2).outcome.result is Result.WIN


def test_the_winner_stays_the_winner_when_the_colours_were_swapped_meanwhile(ada, owner, event):
    url = address(event)
    assert "Ben won Draw Cas won" in text_of(ada.get(url))
    fields = typed(ada, url, result="win")
    swap(event, "Ben", "Cas")
    ada.post(url, fields)
    (game,) = games_of(owner, event.log)
    assert (game.winner.name, game.winner.colour) == ("Ben", "blue")
    assert table(event).outcome.result is Result.LOSS


@pytest.mark.parametrize(
    "change", [lambda event: swap(event, "Cas", "Eva"), lambda event: delete_event(event=event)]
)
def test_a_game_whose_table_is_gone_is_asked_about_and_saved_apart(ben, friend, event, change):
    url = address(event)
    fields = typed(ben, url, result="win", notes="A long siege")
    change(event)
    assert ben.get(f"{url}?{event.log.query}&draft=1").status_code == 200
    asked = ben.post(url, fields)
    assert "no longer have this table" in text_of(asked)
    assert games_of(friend, event.log) == []
    ben.post(url, form_values(asked))
    (game,) = games_of(friend, event.log)
    assert (game.sides[1].name, game.notes, game.ruleset) == ("Cas", "A long siege", "barrage")
    assert (game.event, game.round) == ("", None)
    assert not event.log.games.filter(pairing__isnull=False)


def test_a_draft_opens_nothing_of_a_tournament_to_an_outsider(signed_in, event):
    outsider = signed_in(UserFactory())
    assert "Spring Open" not in outsider.get(address(event) + "?draft=1").text
    assert outsider.post(address(event), {"log": event.log_id}).status_code == 404


def test_the_clubs_form_fills_an_open_table_once(ben, friend, event):
    fields = in_club_form(ben, event)
    assert ben.post("/games/new/", fields).url == ben.post("/games/new/", fields).url
    (game,) = games_of(friend, event.log)
    assert (game.event, game.round) == ("Spring Open", 1)
    assert table(event).outcome.result is Result.WIN


def test_the_clubs_form_asks_when_the_table_has_its_result(ben, friend, event):
    enter(event, table(event), Result.WIN)
    asked = ben.post("/games/new/", in_club_form(ben, event, date=DAY, moves=90))
    assert "already have a result that day" in text_of(asked)
    ben.post("/games/new/", form_values(asked) | {"event": "spring open", "round": 1})
    assert [game.moves for game in games_of(friend, event.log)] == [90]
    ben.post("/games/new/", form_values(asked))
    assert [game.event for game in games_of(friend, event.log)] == ["Spring Open", ""]


@pytest.mark.parametrize(
    ("changes", "question"),
    [
        ({"ruleset": "duel"}, "another ruleset"),
        ({"player": "Dirk", "opponent": "Eva"}, "Only they or an organiser"),
        ({"date": "2020-01-01"}, None),
        ({"event": "NK"}, None),
    ],
)
def test_another_game_of_the_club_leaves_the_table_open(ben, event, changes, question):
    response = ben.post("/games/new/", in_club_form(ben, event, **changes))
    if question:
        assert question in text_of(response)
        ben.post("/games/new/", form_values(response))
    assert event.log.games.count() == 1
    assert len(read_event(event).open_seatings) == 2


def paired_days_ago(event, days):
    event.rounds.update(paired_on=timezone.localdate() - datetime.timedelta(days))


def test_the_clubs_form_asks_about_a_table_of_last_week(ben, event):
    paired_days_ago(event, 7)
    asked = ben.post("/games/new/", in_club_form(ben, event))
    assert "still have a table without a result" in text_of(asked)
    ben.post("/games/new/", form_values(asked) | {"event": "Spring Open"})
    assert table(event).outcome.result is Result.WIN


def test_an_abandoned_table_takes_no_game_and_leaves_its_players_alone(ben, event):
    tracker = address(event, route="table_tracker")
    assert tracker in ben.get(reverse("offline"))["Offline-Pages"]
    assert "Red against Cas" in text_of(ben.get("/"))
    paired_days_ago(event, 31)
    ben.post("/games/new/", in_club_form(ben, event))
    assert event.log.games.get().event == ""
    assert table(event).is_open
    assert tracker not in ben.get(reverse("offline"))["Offline-Pages"]
    assert "Red against Cas" not in text_of(ben.get("/"))


def test_a_later_game_under_the_same_name_and_round_is_a_game_of_its_own(ben, friend, event):
    ben.post(address(event), typed(ben, address(event), result="loss"))
    ben.post("/games/new/", in_club_form(ben, event, event="Spring Open", round=1))
    assert [game.winner.name for game in games_of(friend, event.log)] == ["Cas", "Ben"]
    assert table(event).outcome.result is Result.LOSS
