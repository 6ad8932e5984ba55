import datetime
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.rules import Ending, Result
from stratego_stats.clubs.services import join
from stratego_stats.tournaments.own_seat import open_seats
from stratego_stats.tournaments.services import rounds
from stratego_stats.tournaments.services.events import set_presence
from stratego_stats.tournaments.state import read_event
from tests.events import make_event, pair, play_round
from tests.factories import UserFactory
from tests.support import text_of


@pytest.fixture
def members(club, signed_in):
    """The browsers of three who do not run the event."""
    users = [UserFactory(username=name) for name in ("Kim", "Lou", "Max")]
    for user in users:
        join(club=club, user=user)
    return {user.username: signed_in(user) for user in users}


@pytest.fixture
def trio(owner, club, members):
    return make_event(owner, club, list(members))


def at_table(client, route, seating, **fields):
    url = reverse(route, args=[seating.pairing.round.event.uuid, seating.pairing.uuid])
    return client.post(url, fields, follow=True)


def outcome_at(event, seating):
    return read_event(event).seating_of(seating.red.pk, seating.round).outcome


def test_a_player_sees_their_table_wherever_they_look_until_it_has_a_result(trio, members, club):
    table, bye = pair(trio)
    blue = members[table.blue.name]
    card = f"Round 1, table 1, Blue against {table.red.name}"
    for url in (trio.get_absolute_url(), "/", club.get_absolute_url()):
        assert card in text_of(blue.get(url))
    assert "Round 1: you have a bye" in text_of(members[bye.red.name].get(trio.get_absolute_url()))
    assert 'value="loss">I won' in blue.get("/").text

    assert "You won" in text_of(at_table(blue, "enter_result", table, result="loss"))
    assert card not in text_of(blue.get("/"))
    game = trio.log.games.get()
    assert game.record().winner.name == table.blue.name
    assert "Spring Open, round 1, table 1" in text_of(blue.get(game.get_absolute_url()))


def test_open_tables_take_one_query_and_an_abandoned_event_has_none(
    trio, django_assert_num_queries
):
    user = pair(trio)[0].red.user
    with django_assert_num_queries(1):
        (seat,) = open_seats(user)
        assert seat.event.name == "Spring Open"
        assert "Red against" in seat.sentence
    trio.rounds.update(paired_on=trio.created_at.date() - datetime.timedelta(days=32))
    assert open_seats(user) == []


def test_a_disagreement_waits_for_the_organiser_who_sees_both(trio, members, ada):
    table, _bye = pair(trio)
    red, blue = table.red.name, table.blue.name
    at_table(members[red], "enter_result", table, result="win")
    page = at_table(members[blue], "enter_result", table, result="loss")
    assert "The organiser picks the right one" in text_of(page)
    assert "which result is right" not in text_of(page)

    page = text_of(ada.post(reverse("pair_round", args=[trio.uuid, 2]), follow=True))
    assert "Pick the right one first" in page
    assert "Pair round 2" not in page
    assert f"{red} beat {blue} {red} entered this. It counts for now." in page
    assert f"{blue} beat {red} {blue} entered this." in page
    page = text_of(at_table(ada, "correct_result", table, result="loss"))
    assert "which result is right" not in page
    assert "Pair round 2" in page
    assert outcome_at(trio, table).result is Result.LOSS
    assert trio.log.games.count() == 1


def test_an_organisers_old_page_overrules_nobody(trio, members, ada):
    table, _bye = pair(trio)
    at_table(members[table.red.name], "enter_result", table, result="win")
    assert "which result is right" in text_of(at_table(ada, "enter_result", table, result="draw"))
    assert outcome_at(trio, table).result is Result.WIN


def test_a_forfeit_is_given_corrected_removed_and_brought_back(trio, ada):
    table, _bye = pair(trio)
    at_table(ada, "correct_result", table, forfeit="loss")
    assert outcome_at(trio, table).ending is Ending.FORFEIT
    pair(trio)
    page = at_table(ada, "correct_result", table, result="loss")
    assert "Round 1 of 3" in text_of(page)
    assert outcome_at(trio, table).ending is Ending.UNKNOWN
    assert "Table 1 has no result now. Undo" in text_of(at_table(ada, "remove_result", table))
    assert outcome_at(trio, table) is None
    at_table(ada, "restore_result", table)
    assert outcome_at(trio, table).result is Result.LOSS


def test_a_tap_on_a_round_that_was_taken_back_changes_nothing(trio, ada):
    table, _bye = pair(trio)
    assert "Choose who won" in text_of(at_table(ada, "enter_result", table, result="maybe"))
    ada.post(reverse("take_back_round", args=[trio.uuid, 1]))
    assert ada.get(reverse("event_round", args=[trio.uuid, 1])).url == trio.get_absolute_url()
    pair(trio)
    assert "out of date" in text_of(at_table(ada, "enter_result", table, result="win"))
    assert not trio.log.games.exists()


def test_a_member_enters_only_their_own_table_and_runs_nothing(trio, members):
    table, bye = pair(trio)
    assert at_table(members[bye.red.name], "enter_result", table, result="win").status_code == 403
    player = members[table.red.name]
    for route in ("correct_result", "remove_result", "restore_result"):
        assert at_table(player, route, table, result="win").status_code == 403
    for route, *args in (("pair_round", 2), ("take_back_round", 1), ("end_event",)):
        assert player.post(reverse(route, args=[trio.uuid, *args])).status_code == 403
    page = reverse("table_result", args=[trio.uuid, table.pairing.uuid])
    assert player.get(page).status_code == 403


def test_where_no_round_is_left_the_event_can_be_ended(trio, ada):
    play_round(trio)
    bye = read_event(trio).seatings[-1]
    set_presence(event=trio, player=bye.red.pk, presence="withdrawn")
    page = ada.post(reverse("pair_round", args=[trio.uuid, 2]), follow=True)
    assert "Round 2 cannot be paired" in text_of(page)
    assert "See the final standings" in text_of(
        ada.post(reverse("end_event", args=[trio.uuid]), follow=True)
    )


def test_a_round_takes_as_many_queries_for_many_tables_as_for_one(owner, club, ada):
    counts = []
    for size in (3, 41):
        event = make_event(owner, club, ["Ada", *(f"Guest {n}" for n in range(1, size))])
        pair(event)
        with CaptureQueriesContext(connection) as queries:
            ada.get(event.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_an_open_page_is_sent_again_only_when_there_is_news(event, ada):
    seen = {"seen": ada.get(event.get_absolute_url()).context["log"].version}
    assert ada.get(event.get_absolute_url(), seen).status_code == 204
    pair(event)
    assert "Round 1 of 3" in text_of(ada.get(event.get_absolute_url(), seen))


@pytest.mark.django_db(transaction=True)
def test_two_taps_on_pair_at_once_make_one_round(event, owner, signed_in, monkeypatch):
    both_have_paired = Barrier(2, timeout=20)
    changing = rounds.changing

    def once_both_are_ready(event):
        both_have_paired.wait()
        return changing(event)

    def tap(client):
        try:
            return client.post(reverse("pair_round", args=[event.uuid, 1])).status_code
        finally:
            connection.close()

    monkeypatch.setattr(rounds, "changing", once_both_are_ready)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(tap, [signed_in(owner), signed_in(owner)])) == [302, 302]
    state = read_event(event)
    assert (len(state.rounds), len(state.seatings)) == (1, 4)
