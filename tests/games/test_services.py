import pytest

from games.models import Game
from games.rules import Fault, Rank
from games.rules.packing import pack_events, pack_losses
from games.services import ImpossibleGameError, change_game, delete_game, restore_game
from games.source_keys import fingerprint
from players.access import own_player
from tests.factories import GameFactory, log_games
from tests.records import record, strikes


def test_one_impossible_game_leaves_the_whole_write_undone(owner):
    with pytest.raises(ImpossibleGameError) as refusal:
        log_games(owner, [record(), record(lost="bomb:7")])
    assert [problem.code for problem in refusal.value.problems] == [Fault.MORE_THAN_ARMY]
    assert (Game.objects.count(), owner.own_log.players.count()) == (0, 1)


def test_the_user_cannot_meet_themselves_under_another_name(owner):
    with pytest.raises(ImpossibleGameError):
        GameFactory(owner=owner, player="hunter", opponent="ADA")


def test_every_write_moves_the_logs_version(owner):
    game = GameFactory(owner=owner)
    versions = set()
    writes = [
        lambda: GameFactory(owner=owner),
        lambda: log_games(owner, [record()]),
        lambda: change_game(me=own_player(owner), game=game, record=record("loss"), version=1),
        lambda: delete_game(game=game),
        lambda: restore_game(game=game),
    ]
    for write in [lambda: None, *writes]:
        write()
        versions.add(own_player(owner).log.version)
    assert len(versions) == len(writes) + 1


def test_what_is_stored_keeps_its_recipe():
    assert (
        pack_losses({Rank.MARSHAL: 1, Rank.SCOUT: 8, Rank.FLAG: 1}).hex()
        == "010000000000000008000001"
    )
    assert (
        fingerprint(record("win", "flag", colour="red", lost="spy:1", notes="x"))
        == "169a2490d19e34f36c4de99ab3af0a27"
    )
    assert (
        pack_events(strikes("1 spy+marshal, 0 scout-?, 0 ^miner")).hex()
        == "0109000000080c01000700ff"
    )
