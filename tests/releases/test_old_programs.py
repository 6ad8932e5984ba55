"""What a program written against 0.2.0 does. Each test holds for that release."""

import pytest
from django.db import connection, transaction

from games import services
from games.merging import CannotMergeError, merge_players
from games.models import Game, Import, Side
from players.access import own_player, player_in
from players.models import Log
from stratego_stats.clubs.services import found_club, join, leave
from stratego_stats.friends.connections import InvitationGoneError, accept_invitation
from stratego_stats.friends.models import Channel, Offer
from tests.factories import GameFactory, UserFactory, befriend, edit, games_of
from tests.records import record

# Such a program commits what it writes.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ben():
    return UserFactory(username="Ben")


@pytest.fixture
def listen():
    connected = []

    def connect(signal, listener):
        signal.connect(listener)
        connected.append((signal, listener))

    yield connect
    for signal, listener in connected:
        signal.disconnect(listener)


@pytest.fixture
def heard(listen):
    calls = []

    def listener(signal, sender, log, games, **kwargs):
        assert sender is Game
        assert connection.in_atomic_block
        name = "saved" if signal is services.games_saved else "moved"
        calls.append((name, log, list(games)))

    listen(services.games_saved, listener)
    listen(services.games_moved, listener)
    return calls


def names_in(user, log=None):
    return [[side.name for side in game.sides] for game in games_of(user, log)]


def test_a_direct_write_after_begin_write_shows_in_the_next_dashboard(owner, ada):
    game = GameFactory(owner=owner, result="win")
    assert "You beat Ben" in ada.get("/").text
    assert ada.get("/api/v1/stats").json()["wins"] == 1
    with transaction.atomic():
        game.log.begin_write()
        Side.objects.filter(game=game).update(result="draw")
    assert ada.get("/api/v1/stats").json()["draws"] == 1
    assert "You beat Ben" not in ada.get("/").text


def test_an_offer_can_be_confirmed_after_a_direct_write_to_its_game(owner, ben, signed_in):
    befriend(owner, ben)
    game = GameFactory(owner=owner, opponent="Ben")
    with transaction.atomic():
        game.log.begin_write()
        Game.objects.filter(pk=game.pk).update(minutes=45)
    browser = signed_in(ben)
    assert len(browser.get("/inbox/").context["items"]) == 1
    browser.post("/inbox/all/")
    assert [game.minutes for game in games_of(ben)] == [45]


def test_listeners_hear_of_games_that_are_saved_and_moved(owner, heard):
    game = GameFactory(owner=owner, opponent="Ben")
    edit(owner, game, opponent="Ben", result="loss")
    edit(owner, game, opponent="Cas")
    services.delete_game(game=game)
    services.restore_game(game=game)
    signals = ["saved", "saved", "moved", "saved", "saved"]
    assert heard == [(signal, owner.own_log, [game]) for signal in signals]


def test_a_listener_that_raises_calls_the_save_off(owner, listen):
    def refuse(**kwargs):
        raise PermissionError

    listen(services.games_saved, refuse)
    with pytest.raises(PermissionError):
        GameFactory(owner=owner)
    assert games_of(owner) == []


def test_a_listener_may_write_to_another_log(owner, ben, listen):
    def mirror(log, games, **kwargs):
        if log == owner.own_log:
            services.add_copy(me=own_player(ben), record=record(opponent="Ada"), original=games[0])

    listen(services.games_saved, mirror)
    GameFactory(owner=owner, opponent="Ben")
    assert names_in(ben) == [["Ben", "Ada"]]


def test_add_game_returns_when_a_friend_who_confirms_automatically_has_the_copy(owner, ben):
    befriend(owner, ben)
    Channel.objects.filter(target=ben.own_log).update(is_trusted=True)
    game, is_new = services.add_game(me=own_player(owner), record=record(opponent="Ben"))
    assert is_new
    assert ben.own_log.games.get().common_key == game.common_key


def test_staged_games_do_not_count_and_keep_their_address(owner):
    job = Import.objects.create(log=owner.own_log, title="Generated")
    address = "00000000-0000-4000-8000-000000000001"
    entries = [("one", address, record()), ("two", "", record())]
    services.stage_games(me=own_player(owner), job=job, entries=entries, first=lambda: None)
    assert job.games.filter(is_staged=True).count() == 2
    assert str(job.games.get(source_key="one").uuid) == address
    assert games_of(owner) == []


def test_staging_can_be_called_off(owner):
    def call_off():
        raise InterruptedError

    job = Import.objects.create(log=owner.own_log, title="Generated")
    entries = [("one", "", record())]
    with pytest.raises(InterruptedError):
        services.stage_games(me=own_player(owner), job=job, entries=entries, first=call_off)
    assert not job.games.exists()


def test_claiming_puts_the_user_in_a_guests_place_in_the_named_games(owner):
    me = own_player(owner)
    watched = record(player="A. Lovelace", me=False)
    services.add_games(me=me, records={"one": watched, "two": watched})
    assert services.claim_games(me=me, name="a. lovelace", source_keys={"one"}) == 1
    assert names_in(owner) == [["Ada", "Ben"], ["A. Lovelace", "Ben"]]


def test_a_copy_is_tied_to_its_original_and_settles_its_offer(owner, ben):
    befriend(owner, ben)
    game = GameFactory(owner=owner, opponent="Ben")
    as_ben = record("loss", opponent="Ada")
    copy = services.add_copy(me=own_player(ben), record=as_ben, original=game)
    assert copy.log == ben.own_log
    assert copy.common_key == game.common_key
    assert copy.entered_by == owner
    assert Offer.objects.count_for(ben) == 0


def test_purging_takes_only_games_in_the_bin(owner):
    kept = GameFactory(owner=owner)
    binned = GameFactory(owner=owner)
    services.delete_game(game=binned)
    services.purge_games(Game.objects.all())
    assert list(Game.objects.all()) == [kept]
    assert owner.own_log.purged_games.get().uuid == binned.uuid


def test_merging_a_guest_into_a_friend_offers_them_the_games(owner, ben, heard):
    befriend(owner, ben)
    game = GameFactory(owner=owner, opponent="Benny")
    players = owner.own_log.players
    heard.clear()
    merge_players(gone=players.get(name="Benny"), kept=players.get(name="Ben"))
    assert names_in(owner) == [["Ada", "Ben"]]
    assert Offer.objects.to_decide(ben).get().game == game
    assert heard == [("moved", owner.own_log, [game]), ("saved", owner.own_log, [game])]
    with pytest.raises(CannotMergeError):
        merge_players(gone=players.get(name="Ben"), kept=own_player(owner))


def test_accepting_an_invitation_offers_the_history_and_works_once(owner, ben):
    game = GameFactory(owner=owner, opponent="Benny")
    invitation = owner.own_log.players.get(name="Benny").invitations.create(maker=owner)
    accept_invitation(invitation=invitation, user=ben)
    assert Offer.objects.to_decide(ben).get().game == game
    with pytest.raises(InvitationGoneError):
        accept_invitation(invitation=invitation, user=ben)


def test_leaving_keeps_the_games_and_the_last_member_takes_the_club_along(owner, ben):
    club = found_club(founder=owner, name="Generated club")
    join(club=club, user=ben)
    services.add_game(me=player_in(owner, club.log), record=record(opponent="Ben"))
    leave(club=club, user=owner)
    assert names_in(owner) == names_in(ben, club.log) == [["Ada", "Ben"]]
    assert club.log.players.get(name="Ada").user is None
    assert club.log.memberships.get().role == "admin"
    leave(club=club, user=ben)
    assert not Log.objects.filter(owner=None).exists()
    assert not Offer.objects.exists()


def test_a_long_history_is_offered_before_the_invitation_returns(owner, ben, settings):
    settings.HAS_JOB_RUNNER = False
    services.add_games(me=own_player(owner), records={str(n): record() for n in range(501)})
    befriend(owner, ben)
    assert Offer.objects.count_for(ben) == 501
