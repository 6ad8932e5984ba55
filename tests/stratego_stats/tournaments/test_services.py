import uuid

import pytest

from games.merging import CannotMergeError, merge_players
from games.models import Game
from games.rules import GameRecord, Result, SideRecord
from games.services import add_game, delete_game
from players.access import player_in
from stratego_stats.clubs.services import leave
from stratego_stats.tournaments import state as state_module
from stratego_stats.tournaments.display import display_for_members
from stratego_stats.tournaments.models import Event, Round
from stratego_stats.tournaments.services import events, seating
from stratego_stats.tournaments.services.locking import RefusedError
from stratego_stats.tournaments.services.rounds import (
    NoLegalRoundError,
    pair_round,
    take_back_round,
)
from stratego_stats.tournaments.state import read_event
from tests.events import enter, key_of, make_event, pair, play_out, play_round


def scores(event):
    state = read_event(event)
    return {state.players[row.player].name: row.score for row in state.standings}


def tables(event, number):
    seatings = read_event(event).seatings_in(number)
    return [(s.pairing.table, s.red.name, s.blue and s.blue.name) for s in seatings]


def test_results_are_games_of_the_club_and_a_bye_is_none(event):
    state = play_out(event)
    games = Game.objects.filter(log=event.log)
    assert sorted(games.values_list("event", "round")) == [
        ("Spring Open", number) for number in (1, 2, 3) for _ in range(3)
    ]
    assert (scores(event)["Ada"], state.winners) == (18, [key_of(event, "Ada")])


def test_an_event_is_read_in_four_queries(event, django_assert_num_queries):
    play_out(event)
    with django_assert_num_queries(4):
        assert read_event(event).is_finished


def test_a_form_that_is_sent_twice_makes_one_event_and_one_round(owner, club):
    fields = {"name": "Cup", "planned_rounds": 2, "uuid": uuid.uuid4()}
    for _ in range(2):
        me = player_in(owner, club.log)
        event = events.create_event(me=me, names=["ada", "Tom", "tom ", "Kim"], **fields)
        pair_round(event=event, number=1)
    assert (Event.objects.count(), Round.objects.count()) == (1, 1)
    assert sorted(scores(event)) == ["Ada", "Kim", "Tom"]


def test_the_first_round_goes_by_rating(owner, club):
    me = player_in(owner, club.log)
    for stronger, weaker in [("Dirk", "Cas"), ("Cas", "Ben"), ("Ben", "Ada")] * 3:
        sides = (SideRecord(stronger, Result.WIN), SideRecord(weaker, Result.LOSS))
        add_game(me=me, record=GameRecord(sides=sides))
    event = make_event(owner, club, ["Ada", "Ben", "Cas", "Dirk"])
    pair(event)
    assert tables(event, 1) == [(1, "Dirk", "Ben"), (2, "Ada", "Cas")]


def test_a_swiss_round_waits_for_every_result(event):
    enter(event, pair(event)[1], Result.DRAW)
    with pytest.raises(RefusedError, match="Tables 1, 3 of round 1 have no result yet"):
        pair(event)


def test_it_says_when_no_legal_round_is_left_and_can_be_ended_there(owner, club):
    event = make_event(owner, club, ["Ada", "Ben"])
    play_round(event)
    with pytest.raises(NoLegalRoundError):
        pair(event)
    events.end_event(event=event)
    assert read_event(event).is_finished


def test_a_corrected_result_moves_the_table_and_leaves_the_pairings(event):
    play_out(event)
    before = [tables(event, number) for number in (1, 2, 3)]
    first = read_event(event).seating_of(key_of(event, "Ada"), 2)
    game = enter(event, first, Result.DRAW)
    assert scores(event)["Ada"] == 15
    assert [tables(event, number) for number in (1, 2, 3)] == before
    delete_game(game=game)
    assert (scores(event)["Ada"], read_event(event).is_finished) == (12, False)


def test_late_entries_skips_and_withdrawals_score_a_loss_a_round(event):
    events.set_presence(event=event, player=key_of(event, "Gus"), presence="withdrawn")
    events.set_presence(event=event, player=key_of(event, "Ada"), presence="skipping")
    play_round(event)
    events.add_entrants(event=event, names=["Aad"])
    events.set_presence(event=event, player=key_of(event, "Ben"), presence="withdrawn")
    play_out(event)
    table = scores(event)
    assert (table["Aad"], table["Ben"], "Gus" in table) == (13, 8, False)
    assert [turn.round for turn in read_event(event).history.turns_of(key_of(event, "Ada"))] == [
        2,
        3,
    ]


def test_a_round_that_is_taken_back_and_paired_again_is_the_same(event):
    events.set_presence(event=event, player=key_of(event, "Ben"), presence="skipping")
    pair(event)
    before = tables(event, 1)
    take_back_round(event=event, number=1)
    enter(event, pair(event)[0], Result.WIN)
    assert tables(event, 1) == before
    with pytest.raises(RefusedError, match="has results"):
        take_back_round(event=event, number=1)


def test_players_are_swapped_by_hand_but_not_into_a_rematch(event):
    first, _second, _third, bye = pair(event)
    seating.swap_players(event=event, number=1, one=first.red.pk, other=bye.red.pk)
    assert tables(event, 1)[0] == (1, bye.red.name, first.blue.name)
    assert tables(event, 1)[3] == (None, first.red.name, None)
    for table in read_event(event).open_seatings:
        enter(event, table, Result.WIN)
    now_free = pair(event)[-1].red
    before = tables(event, 2)
    with pytest.raises(RefusedError, match=f"{first.red.name} has had a bye already"):
        seating.swap_players(event=event, number=2, one=first.red.pk, other=now_free.pk)
    table = read_event(event).seating_of(bye.red.pk, 2)
    opponent = table.blue if table.red == bye.red else table.red
    with pytest.raises(RefusedError, match="have met already"):
        seating.swap_players(event=event, number=2, one=opponent.pk, other=first.blue.pk)
    assert tables(event, 2) == before


def test_who_is_left_without_an_opponent_meets_the_bye_or_gets_it(event):
    first, _second, _third, bye = pair(event)
    seating.unseat_player(event=event, number=1, player=first.red.pk)
    assert (len(tables(event, 1)), tables(event, 1)[0]) == (3, (1, first.blue.name, bye.red.name))
    seating.seat_player(event=event, number=1, player=first.red.pk)
    assert tables(event, 1)[3] == (None, first.red.name, None)
    seating.clear_table(event=event, number=1, player=bye.red.pk)
    assert (scores(event)[first.blue.name], scores(event)[bye.red.name]) == (1, 1)


def test_a_round_robin_goes_on_until_a_latecomer_has_met_everyone(owner, club):
    names = ["Ben", "Cas", "Dirk", "Eva"]
    event = make_event(owner, club, names, system="round_robin", planned_rounds=None)
    assert read_event(event).expected_rounds == 3
    play_round(event)
    events.add_entrants(event=event, names=["Ada"])
    play_out(event)
    assert scores(event) == {"Ada": 24, "Ben": 19, "Cas": 14, "Dirk": 9, "Eva": 4}


def test_too_many_players_are_refused_and_make_no_guests(owner, club):
    with pytest.raises(RefusedError, match="room for 256 players, and that makes 257"):
        make_event(owner, club, [f"Guest {number}" for number in range(257)])
    assert (Event.objects.count(), club.log.players.count()) == (0, 1)


def test_a_new_name_reaches_the_games(event):
    play_round(event)
    events.change_event(event=event, name="Winter Open")
    assert set(event.log.games.values_list("event", flat=True)) == {"Winter Open"}


def test_a_guest_who_played_on_under_another_name_is_merged_into_one_entrant(owner, club):
    event = make_event(owner, club, ["Aad", "Ben", "Cas", "Dirk"])
    play_round(event)
    events.set_presence(event=event, player=key_of(event, "Aad"), presence="withdrawn")
    events.add_entrants(event=event, names=["Ada"])
    play_round(event)
    players = {player.name: player for player in club.log.players.all()}
    merge_players(gone=players["Aad"], kept=players["Ada"])
    assert (scores(event)["Ada"], len(scores(event))) == (12, 4)


def test_two_who_played_at_once_are_not_merged(owner, club):
    event = make_event(owner, club, ["Ben", "Cas", "Dirk", "Eva"])
    play_round(event)
    first, second = read_event(event).seatings
    with pytest.raises(CannotMergeError):
        merge_players(gone=first.red, kept=second.red)


def test_events_go_with_their_club(owner, club, event):
    play_out(event)
    leave(club=club, user=owner)
    assert not Event.objects.exists()


def test_a_latecomer_who_is_seated_while_a_page_reads_does_not_break_it(event, monkeypatch):
    pair(event)
    games_played = state_module._games_played

    def seat_someone_first(read):
        monkeypatch.undo()
        events.add_entrants(event=event, names=["Hugo"])
        seating.seat_player(event=event, number=1, player=key_of(event, "Hugo"))
        return games_played(read)

    monkeypatch.setattr(state_module, "_games_played", seat_someone_first)
    assert len(display_for_members(read_event(event)).rows) == 7
