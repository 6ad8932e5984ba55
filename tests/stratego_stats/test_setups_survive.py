"""What a user typed lasts as long as they have the game, and goes with their account."""

import datetime
import json

import pytest

from games.models import Game, NotedSetups, SavedSetup
from games.services import add_game, delete_game, note_setups, purge_games
from games.setups.noted import known_setups
from games.setups.saved import save_setup
from jobs.services import run_due_jobs
from players.access import own_player, player_in
from stratego_stats.clubs.services import disband, join, leave
from stratego_stats.friends.models import Channel, Effect, Twins
from stratego_stats.operating.account_deletion import remove_user
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import share_setup
from tests.factories import GameFactory, edit
from tests.games.importing.steps import add, bring, submit, upload
from tests.records import record
from tests.server import query, run_python, succeed
from tests.setups import CLASSIC, FLAG_IN_THE_CORNER, with_typed
from tests.together import DAY, undo

BOTH = {"Ada": CLASSIC, "Ben": FLAG_IN_THE_CORNER}


def known(user, log=None):
    """For each game in the log, the set-ups that the user sees, by player."""
    games = (log or user.own_log).games.counted()
    setups = known_setups(user, games)
    return [
        {
            side.player.name: setup
            for side, setup in zip(game.sides.all(), setups.get(game.pk, ()), strict=False)
            if setup
        }
        for game in games.in_order_of_play()
    ]


def note(user, game, **by_name):
    setups = tuple(by_name.get(side.player.name) for side in game.sides.all())
    note_setups(me=player_in(user, game.log), game=game, setups=setups)


def purge(game):
    delete_game(game=game)
    purge_games(Game.objects.filter(pk=game.pk))


@pytest.fixture
def club_game(owner, club):
    typed = with_typed(record(date=DAY), *BOTH.values())
    return add_game(me=player_in(owner, club.log), record=typed)[0]


def test_they_stay_on_ones_own_copy_when_the_clubs_is_purged(owner, friend, club_game):
    purge(club_game)
    assert known(owner) == [BOTH]
    assert not friend.noted_setups.exists()


def test_they_stay_on_the_clubs_copy_when_ones_own_is_purged(owner, friend, club, club_game):
    own = owner.own_log.games.get()
    note(owner, own, **BOTH)
    purge(own)
    assert (known(owner, club.log), known(friend, club.log)) == ([BOTH], [{}])


def test_they_go_with_the_last_copy_that_one_can_open(owner, club_game):
    purge(club_game)
    purge(owner.own_log.games.get())
    assert not NotedSetups.objects.exists()


def test_a_member_who_leaves_takes_them_along(owner, club, club_game):
    leave(club=club, user=owner)
    assert known(owner) == [BOTH]
    assert not club_game.noted_setups.exists()
    join(club=club, user=owner)
    assert known(owner, club.log) == [BOTH]


def test_they_outlast_the_club(owner, club, club_game):
    disband(club=club)
    run_due_jobs()
    assert not Game.objects.filter(pk=club_game.pk).exists()
    assert known(owner) == [BOTH]


def test_a_friends_correction_leaves_each_with_its_player(owner, friend, answer):
    game = GameFactory(owner=owner, date=DAY)
    answer(friend)
    note(friend, friend.own_log.games.get(), **BOTH)
    edit(owner, game, player="Ben", opponent="Ada", me=False, date=DAY)
    answer(friend)
    assert friend.own_log.games.get().sides.get(result="win").player.name == "Ben"
    assert (known(friend), known(owner)) == ([BOTH], [{}])


def test_they_stay_when_two_logs_games_are_made_one_and_parted_again(owner, friend, ben, answer):
    add_game(me=own_player(owner), record=with_typed(record(date=DAY), CLASSIC))
    own = GameFactory(owner=friend, opponent="Ada", result="loss", date=DAY)
    note(friend, own, Ben=CLASSIC.mirrored())
    expected = ([{"Ada": CLASSIC}], [{"Ben": CLASSIC.mirrored()}])
    page = answer(friend, f"same/{own.uuid}")
    assert len({game.common_key for game in Game.objects.all()}) == 1
    assert (known(owner), known(friend)) == expected
    undo(ben, page)
    assert (known(owner), known(friend)) == expected


def test_what_was_noted_on_two_games_that_become_one_is_all_there(owner, friend, club, answer):
    own = GameFactory(owner=owner, date=DAY)
    note(owner, own, Ada=CLASSIC)
    bens = record("loss", player="Ben", opponent="Ada", date=DAY)
    in_club = add_game(me=player_in(friend, club.log), record=bens)[0]
    note(owner, in_club, Ben=FLAG_IN_THE_CORNER)
    answer(owner, f"same/{own.uuid}")
    assert known(owner) == known(owner, club.log) == [BOTH]


@pytest.mark.parametrize("spare", [0, 1])
def test_keeping_one_of_twins_keeps_those_of_both_until_it_is_undone(
    ada, owner, friend, spare, monkeypatch
):
    Channel.objects.update(is_trusted=True)
    game = GameFactory(owner=owner, date=DAY - datetime.timedelta(30))
    GameFactory(owner=friend, opponent="Ada", result="loss", date=DAY)
    edit(owner, game, date=DAY)
    twins = Twins.objects.to_decide(owner).get()
    note(owner, twins.one, Ada=CLASSIC)
    note(owner, twins.other, Ben=FLAG_IN_THE_CORNER)
    order = [twins.one, twins.other][:: 1 if spare else -1]
    monkeypatch.setattr("stratego_stats.friends.twins.kept_and_spare", lambda _: order)

    page = ada.post(f"/inbox/twins/{twins.pk}/keep-one/", follow=True)
    assert known(owner) == [BOTH]
    assert CLASSIC.rows[0] not in json.dumps([effect.details for effect in Effect.objects.all()])
    undo(ada, page)
    assert known(owner) == [{"Ada": CLASSIC}, {"Ben": FLAG_IN_THE_CORNER}]


def test_a_corrected_import_keeps_each_on_its_own_game(ada, owner):
    rows = ["2024-03-19,Ben,me,Attic", "2024-03-19,Ben,Ben,Attic", "2024-03-20,Ben,me,"]
    sheet = "\n".join(["date,opponent,winner,notes", *rows])
    bring(ada, sheet)
    second = owner.own_log.games.in_order_of_play()[1]
    note(owner, second, **BOTH)
    url = upload(ada, sheet)
    submit(ada, url, "read", {"column-3": "place"})
    add(ada, url)
    assert not Game.objects.filter(pk=second.pk).exists()
    assert known(owner) == [{}, BOTH, {}]


def test_a_deleted_account_leaves_none_behind_in_the_games_that_stay(
    owner, friend, club, club_game
):
    watched = record(player="Ben", opponent="Cas", me=False)
    add_game(me=player_in(owner, club.log), record=with_typed(watched, CLASSIC))
    note(friend, club_game, Ben=CLASSIC.mirrored())
    save_setup(owner, "Fort", CLASSIC)
    share_setup(maker=owner, name="Fort", setup=CLASSIC)
    remove_user(owner)
    run_due_jobs()
    assert known(friend, club.log) == [{}, {"Ben": CLASSIC.mirrored()}]
    assert NotedSetups.objects.get().noted_by == friend
    assert not SavedSetup.objects.exists()
    assert not Share.objects.exists()


SQLITE = {"DATABASE_URL": ""}
_FILL = """
from games.services import add_game
from games.setups.saved import save_setup
from players.access import own_player
from players.models import User
from stratego_stats.sharing.services import share_setup
from tests.records import record
from tests.setups import CLASSIC, with_typed
ada = User.objects.create_user("ada")
add_game(me=own_player(ada), record=with_typed(record(), CLASSIC))
save_setup(ada, "Fort", CLASSIC)
share_setup(maker=ada, name="Fort", setup=CLASSIC)
"""
_READ = """
SELECT first, squares, CAST(frozen_setup AS TEXT)
FROM games_notedsetups, games_savedsetup, sharing_share
"""


def fill_a_site(folder):
    succeed(folder, "migrate", **SQLITE)
    run_python(folder, _FILL, **SQLITE)


def assert_has_them(folder, **settings):
    ((noted, saved, shared),) = query(folder, _READ, **settings)
    assert noted == saved == CLASSIC.squares
    assert json.loads(shared)["setup"] == str(CLASSIC)


@pytest.mark.slow
def test_they_come_back_from_a_backup(tmp_path):
    fill_a_site(tmp_path)
    succeed(tmp_path, "backup", tmp_path / "backup.sqlite3", **SQLITE)
    succeed(tmp_path / "new", "restore", tmp_path / "backup.sqlite3", **SQLITE)
    assert_has_them(tmp_path / "new", **SQLITE)


@pytest.mark.slow
def test_they_move_to_postgresql(postgres, tmp_path):
    fill_a_site(tmp_path)
    succeed(tmp_path, "move_to_postgres")
    assert_has_them(tmp_path)
