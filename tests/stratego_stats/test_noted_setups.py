"""What a user typed of a game's set-ups stays theirs, and stays with the right side."""

import pytest

from games.models import Game, NotedSetups
from games.services import ImpossibleGameError, add_copy, add_game, change_game, note_setups
from games.setups.library import library_of
from games.setups.noted import known_setups, record_with_setups
from players.access import own_player, player_in
from tests.factories import edit
from tests.games.rules.test_setups import recorded
from tests.records import record
from tests.setups import BARRAGE, CLASSIC, FLAG_IN_THE_CORNER, with_typed

BOTH = (CLASSIC, FLAG_IN_THE_CORNER)


def seen_by(user, game):
    game = Game.objects.with_sides().get(pk=game.pk)
    setups = [side.setup for side in record_with_setups(game, player_in(user, game.log)).sides]
    return tuple(setups)


def logged(user, log=None):
    me = player_in(user, log or user.own_log)
    return add_game(me=me, record=with_typed(record(), *BOTH))[0]


def test_only_who_typed_them_gets_a_games_setups(owner, friend, club):
    game = logged(owner, club.log)
    assert seen_by(owner, game) == BOTH
    assert seen_by(friend, game) == (None, None)
    assert known_setups(owner, club.log.games.counted()) == {game.pk: BOTH}
    assert known_setups(friend, club.log.games.counted()) == {}
    assert [side.setup for side in game.record(player_in(owner, club.log)).sides] == [None, None]


def test_each_member_notes_their_own_without_changing_the_game(owner, friend, club):
    game = logged(owner, club.log)
    note_setups(me=player_in(friend, club.log), game=game, setups=(None, CLASSIC.mirrored()))
    assert seen_by(friend, game) == (None, CLASSIC.mirrored())
    assert seen_by(owner, game) == BOTH
    assert Game.objects.get(pk=game.pk).version == game.version


def test_an_impossible_note_is_refused_and_the_last_one_stays(owner):
    game = logged(owner)
    with pytest.raises(ImpossibleGameError):
        note_setups(me=own_player(owner), game=game, setups=(BARRAGE, None))
    assert seen_by(owner, game) == BOTH


def test_they_show_on_another_copy_whichever_side_it_names_first(owner, club):
    game = logged(owner, club.log)
    owner.own_log.games.all().delete()
    copy = add_copy(me=own_player(owner), record=record().swapped(), original=game)
    assert seen_by(owner, copy) == BOTH[::-1]
    assert known_setups(owner, owner.own_log.games.counted()) == {copy.pk: BOTH[::-1]}
    note_setups(me=own_player(owner), game=copy, setups=(None, CLASSIC))
    assert seen_by(owner, game) == (CLASSIC, None)


def test_an_edit_that_says_nothing_of_them_keeps_each_with_its_player(owner):
    game = logged(owner)
    change_game(me=own_player(owner), game=game, record=record().swapped(), version=1)
    assert seen_by(owner, game) == BOTH[::-1]
    change_game(me=own_player(owner), game=game, record=record(), version=2, replaces_setups=True)
    assert not NotedSetups.objects.exists()


def test_one_that_no_longer_fits_the_army_is_left_out_until_it_does_again(owner):
    game = logged(owner)
    edit(owner, game, ruleset="barrage")
    assert seen_by(owner, game) == (None, FLAG_IN_THE_CORNER)
    assert known_setups(owner, owner.own_log.games.all()) == {game.pk: (None, FLAG_IN_THE_CORNER)}
    assert library_of(owner) == []
    edit(owner, game, ruleset="other", edition="Legends")
    assert known_setups(owner, owner.own_log.games.all()) == {}
    edit(owner, game)
    assert seen_by(owner, game) == BOTH


def test_a_game_with_a_move_record_has_both_setups_from_that(owner):
    played = recorded().swapped()
    game, _ = add_game(me=own_player(owner), record=played)
    expected = tuple(played.setup_of(side) for side in played.sides)
    assert known_setups(owner, owner.own_log.games.counted()) == {game.pk: expected}
