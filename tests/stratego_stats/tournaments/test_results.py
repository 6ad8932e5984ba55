from dataclasses import replace

import pytest

from games.models import Game
from games.rules import Ending, Rank, Result
from games.setups.noted import record_with_setups
from players.access import player_in
from stratego_stats.clubs.services import join
from stratego_stats.tournaments.disputes import open_claims
from stratego_stats.tournaments.models import Dispute
from stratego_stats.tournaments.services import results
from stratego_stats.tournaments.services.locking import RefusedError
from stratego_stats.tournaments.state import read_event
from tests.events import make_event, pair
from tests.factories import UserFactory
from tests.setups import CLASSIC


class Table:
    """Two members at a table, of whom neither runs the event."""

    def __init__(self, owner, club):
        for name in ("Kim", "Lou"):
            join(club=club, user=UserFactory(username=name))
        self.event = make_event(owner, club, ["Kim", "Lou"], planned_rounds=1)
        (self.seating,) = pair(self.event)
        self.pairing = self.seating.pairing
        self.red = self.seating.red
        self.blue = self.seating.blue
        self.organiser = player_in(owner, club.log)

    def record(self, result, ending=Ending.UNKNOWN, red_lost=None, red_setup=None, **details):
        bare = results.bare_record(self.event, self.seating, result, ending)
        red = replace(bare.sides[0], lost=red_lost, setup=red_setup)
        return replace(bare, sides=(red, bare.sides[1]), **details)

    def enter(self, me, record, **options):
        return results.enter_result(me=me, pairing=self.pairing, record=record, **options)

    def saved(self):
        return Game.objects.counted().get(log=self.event.log).record()


@pytest.fixture
def table(owner, club):
    return Table(owner, club)


def test_a_second_entry_that_agrees_adds_what_the_first_lacks(table):
    table.enter(table.red, table.record(Result.WIN, moves=200, notes="Close"))
    fuller = table.record(Result.WIN, Ending.FLAG, {Rank.SCOUT: 3}, moves=250, notes="Ouch")
    for _sending in range(2):
        table.enter(table.blue, fuller.swapped())
    saved = table.saved()
    assert (saved.ending, saved.moves, saved.notes) == (Ending.FLAG, 200, "Close\n\nOuch")
    assert saved.sides[0].lost == {Rank.SCOUT: 3}
    assert not Dispute.objects.exists()


def test_an_entry_that_differs_waits_and_brings_its_details_when_it_is_picked(table):
    table.enter(table.red, table.record(Result.WIN, Ending.FLAG, place="Hall"))
    theirs = table.record(Result.LOSS, Ending.RESIGNATION, {Rank.SPY: 1}, red_setup=CLASSIC)
    for _sending in range(2):
        game = table.enter(table.blue, theirs.swapped())
    assert table.saved().winner.name == table.red.name
    ((claim,),) = open_claims(read_event(table.event)).values()
    assert (claim.user, claim.result) == (table.blue.user_id, Result.LOSS)
    assert claim.record.sides[0].setup is None
    assert record_with_setups(game, table.blue).sides[0].setup == CLASSIC
    assert record_with_setups(game, table.red).sides[0].setup is None

    results.set_result(me=table.organiser, pairing=table.pairing, result=Result.LOSS)
    saved = table.saved()
    assert (saved.winner.name, saved.ending) == (table.blue.name, Ending.RESIGNATION)
    assert (saved.sides[0].lost, saved.place, saved.round) == ({Rank.SPY: 1}, "Hall", 1)
    assert not Dispute.objects.exists()


def test_a_player_corrects_their_own_entry_but_not_the_organisers(table):
    table.enter(table.red, table.record(Result.LOSS, Ending.FLAG, {Rank.MINER: 2}))
    table.enter(table.blue, table.record(Result.WIN))
    table.enter(table.red, table.record(Result.WIN))
    assert table.saved().sides[0].lost == {Rank.MINER: 2}
    assert not Dispute.objects.exists()

    results.set_result(me=table.organiser, pairing=table.pairing, result=Result.DRAW)
    table.enter(table.red, table.record(Result.WIN))
    assert table.saved().winner is None
    assert Dispute.objects.get().user == table.red.user


@pytest.mark.parametrize(
    "agree",
    [
        lambda t: results.set_result(me=t.organiser, pairing=t.pairing, result=Result.DRAW),
        lambda t: results.tap_result(me=t.blue, pairing=t.pairing, result=Result.DRAW),
        lambda t: t.enter(t.blue, t.record(Result.DRAW)),
    ],
)
def test_a_player_cannot_overturn_their_entry_once_someone_has_agreed(table, agree):
    results.tap_result(me=table.red, pairing=table.pairing, result=Result.DRAW)
    agree(table)
    results.tap_result(me=table.red, pairing=table.pairing, result=Result.DRAW)
    results.tap_result(me=table.red, pairing=table.pairing, result=Result.WIN)
    assert table.saved().winner is None
    assert Dispute.objects.get().user == table.red.user
    assert not Game.objects.get(log=table.event.log).may_be_changed_by(table.red.user)


def test_an_entry_that_is_sent_again_does_not_bring_back_a_removed_result(table):
    table.enter(table.red, table.record(Result.WIN), source_key="once")
    results.remove_result(me=table.organiser, pairing=table.pairing)
    table.enter(table.red, table.record(Result.WIN), source_key="once")
    assert read_event(table.event).open_seatings
    results.restore_result(pairing=table.pairing)
    assert read_event(table.event).is_finished


def test_a_game_of_other_players_is_refused(table):
    red, blue = table.record(Result.WIN).sides
    other = replace(table.record(Result.WIN), sides=(red, replace(blue, name="Zoe")))
    with pytest.raises(RefusedError, match="not its game"):
        table.enter(table.red, other)
    assert not table.event.log.games.exists()
