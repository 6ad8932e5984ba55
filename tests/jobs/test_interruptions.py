"""A job that is killed, or that meets a full disk, ends whole or absent."""

import datetime
import io
import itertools
import time
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from games.formats.full_export import FullExport
from games.importing import services as importing
from games.models import Change, Game, Import, Side
from games.photos import add_photo
from jobs.models import Job
from jobs.runner import end_leases
from jobs.services import run_due_jobs
from players.models import Log, Player, User
from stratego_stats.clubs.sending import start_sending
from stratego_stats.clubs.services import found_club, join
from stratego_stats.friends.confirming import start_confirming, start_matching
from stratego_stats.friends.delivery import deliver_overdue
from stratego_stats.friends.jobs import start_merge
from stratego_stats.friends.models import Offer
from stratego_stats.friends.undoing import start_undoing
from stratego_stats.operating.account_deletion import remove_user
from tests.commits import killed_at, rolled_back
from tests.factories import PASSWORD, GameFactory, UserFactory, befriend, log_games
from tests.pictures import jpeg
from tests.records import record
from tests.server import Server, query, run_python, succeed
from tests.support import text_of
from tests.visitor import Visitor

GAMES = 3


@pytest.fixture
def in_many_steps(monkeypatch):
    """So that three games are a long job."""
    for module in ("games.importing.services", "games.erasing", "stratego_stats.friends.jobs"):
        monkeypatch.setattr(f"{module}.SMALL", -1)
    for module in ("delivery", "connections", "confirming"):
        monkeypatch.setattr(f"stratego_stats.friends.{module}.SMALL", -1)
    for module in ("confirming", "undoing", "parcels"):
        monkeypatch.setattr(f"stratego_stats.friends.{module}.GAMES_A_CHANGE", 2)
    monkeypatch.setattr("games.changes.GAMES_A_CHANGE", 2)
    monkeypatch.setattr("stratego_stats.friends.confirming._MATCHED_AT_ONCE", -1)
    monkeypatch.setattr("stratego_stats.friends.undoing._DONE_AT_ONCE", -1)
    monkeypatch.setattr("games.importing.parts.GAMES_A_PART", 2)
    monkeypatch.setattr("jobs.batches.batches_of.__defaults__", (2,))
    monkeypatch.setattr("stratego_stats.friends.delivery.OVERDUE", datetime.timedelta(0))


def sheet(games):
    return b"opponent,winner\n" + b"Ben,me\n" * games


def an_import(ada, ben):
    befriend(ada, ben)
    import_ = importing.upload(user=ada, files=[("games.csv", sheet(GAMES))])
    importing.confirm(import_=import_, user=ada, answers={}, again=False)
    return import_


def an_undo(ada, ben):
    import_ = an_import(ada, ben)
    run_due_jobs()
    importing.undo(import_=import_, user=ada)


def a_replacement(ada, ben):
    """The games keep their ids, and so their source keys."""
    befriend(ada, ben)
    for opponent in ("Cas", "Ben"):
        rows = "".join(f"g{number},2024-03-19,{opponent},me\n" for number in range(GAMES))
        run_due_jobs()
        data = f"id,date,opponent,winner\n{rows}".encode()
        import_ = importing.upload(user=ada, files=[("games.csv", data)])
        run_due_jobs()
        importing.confirm(import_=import_, user=ada, answers={}, again=False)


def a_merge(ada, ben):
    befriend(ada, ben)
    log_games(ada, [record(opponent="Benny")] * GAMES)
    run_due_jobs()
    players = ada.own_log.players
    start_merge(gone=players.get(name="Benny"), kept=players.get(name="Ben"), user=ada)


def an_invitation(ada, ben):
    log_games(ada, [record()] * GAMES)
    befriend(ada, ben)


def confirm_all(ada, ben):
    an_invitation(ada, ben)
    run_due_jobs()
    start_confirming(user=ben)


def a_deletion(ada, ben):
    confirm_all(ada, ben)
    run_due_jobs()
    remove_user(ada)


def an_undone_answer(ada, ben):
    confirm_all(ada, ben)
    run_due_jobs()
    start_undoing(answer=ben.answers.get())


def a_match(ada, ben):
    log_games(ben, [record("loss", player="Ben", opponent="Ada")])
    an_invitation(ada, ben)
    run_due_jobs()
    start_matching(user=ben, source=ada.own_log)


def a_deletion_while_games_wait(ada, ben):
    an_invitation(ada, ben)
    run_due_jobs()
    remove_user(ada)


def against_ben(log_owner):
    games = Game.objects.counted().filter(log__owner__username=log_owner)
    return games.filter(sides__player__name="Ben").count()


def restart():
    end_leases()
    deliver_overdue()
    run_due_jobs()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "adas", "bens", "waiting"),
    [
        (an_import, GAMES, 0, GAMES),
        (an_undo, 0, 0, 0),
        (a_replacement, GAMES, 0, GAMES),
        (a_merge, GAMES, 0, GAMES),
        (an_invitation, GAMES, 0, GAMES),
        (confirm_all, GAMES, GAMES, 0),
        (a_deletion, 0, GAMES, 0),
        (an_undone_answer, GAMES, 0, GAMES),
        (a_match, GAMES, GAMES, 0),
        (a_deletion_while_games_wait, 0, 0, GAMES),
    ],
)
def test_a_job_that_is_killed_at_any_query_ends_whole(
    owner, in_many_steps, start, adas, bens, waiting
):
    ben = UserFactory(username="Ben")
    start(owner, ben)
    for number in itertools.count(1):
        with rolled_back():
            with killed_at(number) as kills:
                run_due_jobs()
            assert against_ben("Ada") in (0, GAMES), kills
            if start is a_replacement:
                assert owner.own_log.games.counted().count() == GAMES, kills
            restart()
            found = (against_ben("Ada"), against_ben("Ben"), Offer.objects.count_for(ben))
            assert found == (adas, bens, waiting), kills
            stored = adas + bens + Game.objects.exclude(log__parcel=None).count()
            assert (Game.objects.count(), Side.objects.count()) == (stored, 2 * stored)
            assert not Job.objects.exclude(state="done"), kills
            assert not Change.objects.filter(is_pending=True), kills
        if not kills:
            break
    assert number > 20


@pytest.mark.slow
def test_sending_to_a_club_that_is_killed_at_any_query_sends_each_game_once(
    owner, in_many_steps, monkeypatch
):
    monkeypatch.setattr("stratego_stats.clubs.sending.SMALL", -1)
    monkeypatch.setattr("stratego_stats.clubs.sending.GAMES_A_CHANGE", 2)
    ben = UserFactory(username="Ben")
    club = found_club(founder=owner, name="Kitchen")
    join(club=club, user=ben)
    log_games(owner, [record()] * GAMES)
    run_due_jobs()
    job = start_sending(user=owner, games=owner.own_log.games.counted(), club=club.log)
    for number in itertools.count(1):
        with rolled_back():
            with killed_at(number) as kills:
                run_due_jobs()
            restart()
            job.refresh_from_db()
            found = (club.log.games.count(), job.outcome["sent"], Offer.objects.count_for(ben))
            assert found == (GAMES, GAMES, GAMES), kills
        if not kills:
            break
    assert number > 20


@pytest.mark.slow
@pytest.mark.parametrize("is_undone", [False, True])
def test_a_clubs_import_that_is_killed_has_each_tournament_once(
    owner, in_many_steps, monkeypatch, is_undone
):
    monkeypatch.setattr("stratego_stats.tournaments.past.batches.ROWS_A_STEP", 1)
    monkeypatch.setattr("games.importing.parts.GAMES_A_PART", 4)
    log = found_club(founder=owner, name="Kitchen").log
    rows = [f"{name},1,{a},{b},{a}\n" for name in ("Cup", "Open") for a, b in ("KL", "MN")]
    data = "".join(["event,round,player,opponent,winner\n", *rows]).encode()
    import_ = importing.upload(user=owner, files=[("games.csv", data)], log=log)
    run_due_jobs()
    importing.confirm(import_=import_, user=owner, answers={}, again=False)
    if is_undone:
        run_due_jobs()
        importing.undo(import_=import_, user=owner)
    for number in itertools.count(1, 7):  # at every query would take half a minute
        with rolled_back():
            with killed_at(number) as kills:
                run_due_jobs()
            restart()
            found = (log.events.count(), log.games.exclude(pairing=None).count())
            assert found == ((0, 0) if is_undone else (2, 4)), kills
        if not kills:
            break
    assert number > 20


@pytest.mark.slow
def test_a_full_export_that_is_killed_at_any_query_adds_each_photo_once(ada, owner, in_many_steps):
    game = GameFactory(owner=owner)
    for colour in ("red", "blue"):
        add_photo(game=game, user=owner, data=jpeg(colour))
    export = FullExport.open(io.BytesIO(ada.get("/games/export.zip").getvalue()))
    eva = UserFactory(username="Eva")
    import_ = importing.upload(user=eva, files=[("all.zip", export.games())], exports=[export])
    run_due_jobs()
    importing.confirm(import_=import_, user=eva, answers={}, again=False)
    for number in itertools.count(1):
        with rolled_back():
            with killed_at(number) as kills:
                run_due_jobs()
            restart()
            import_.refresh_from_db()
            assert (eva.photos.count(), import_.outcome["photos"]) == (2, 2), kills
            assert not import_.pictures.exists(), kills
        if not kills:
            break
    assert number > 20


def test_a_deleted_account_is_gone_at_once_while_its_rows_go_later(
    ada, owner, client, signed_in, in_many_steps
):
    ben = UserFactory(username="Ben")
    an_invitation(owner, ben)
    run_due_jobs()
    Offer.objects.update(state=Offer.State.IGNORED)  # or they would go on waiting
    ada.post("/shares/new/stats/")
    link = owner.shares.get().link
    other_device = signed_in(owner)

    page = ada.post("/accounts/delete/", {"password": PASSWORD}, follow=True)
    assert ("Deleting your account" in text_of(page), Game.objects.count()) == (True, GAMES)
    assert other_device.get("/games/").status_code == 302
    assert (client.get(link).status_code, Offer.objects.count_for(ben)) == (404, 0)
    assert client.get("/accounts/deleted/")["Location"] == "/"
    again = {"username": "Ada", "email": "ada@example.com", "password1": PASSWORD}
    assert client.post("/accounts/signup/", again)["Location"] == "/"

    run_due_jobs()
    assert "Your account and your games are deleted" in text_of(ada.get("/accounts/deleted/"))
    left = [model.objects.count() for model in (Game, Offer, User, Log, Player)]
    assert left == [0, 0, 2, 2, 3]


@pytest.mark.django_db(transaction=True)
def test_an_import_on_a_full_disk_says_so_adds_nothing_and_can_be_tried_again(ada, owner):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be told that its disk is full")
    import_ = importing.upload(user=owner, files=[("games.csv", sheet(3000))])
    url = import_.get_absolute_url()
    ada.post(f"{url}confirm/")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        (pages,) = cursor.execute("PRAGMA page_count").fetchone()
        cursor.execute(f"PRAGMA max_page_count = {pages + 150}")
    with mock.patch.object(Game.objects, "bulk_create", wraps=Game.objects.bulk_create) as steps:
        run_due_jobs()
    connection.close()
    assert (steps.call_count > 1, Game.objects.count()) == (True, 0)
    assert "The server’s disk is full. Nothing is changed" in text_of(ada.get(url))

    ada.post(f"{url}confirm/")
    run_due_jobs()
    assert "3,000 games are added" in text_of(ada.get(url))


def test_old_uploads_are_forgotten_but_not_one_that_is_being_added(owner, in_many_steps):
    an_import(owner, UserFactory(username="Ben"))
    Import.objects.update(touched_at=timezone.now() - datetime.timedelta(9))
    importing.forget_imports(Import.objects.all())
    run_due_jobs()
    assert against_ben("Ada") == GAMES


UPLOAD = """
from games.importing import services
from players.models import User
user = User.objects.get()
sheet = b"opponent,winner\\n" + b"Ben,me\\n" * 6000
import_ = services.upload(user=user, files=[("all.csv", sheet)])
print(import_.get_absolute_url())
"""


@pytest.mark.slow
def test_an_import_goes_on_after_the_server_is_killed(tmp_path):
    succeed(tmp_path, "seed_demo", "--games", 0, "--password", PASSWORD)
    url = run_python(tmp_path, UPLOAD).strip()

    def wait_for(sql):
        deadline = time.monotonic() + 90
        while not query(tmp_path, sql):
            assert time.monotonic() < deadline
            time.sleep(0.01)

    with Server(tmp_path, STRATEGO_WORKERS="1") as server:
        user = Visitor(server.url).sign_in("demo", PASSWORD)
        user.post(f"{url}confirm/")
        wait_for("SELECT 1 FROM games_game LIMIT 1")
        server.process.kill()
    assert query(tmp_path, "SELECT count(*) FROM games_game WHERE NOT is_staged") == [(0,)]
    with Server(tmp_path, STRATEGO_WORKERS="1") as server:
        wait_for("SELECT 1 FROM jobs_job WHERE kind = 'import' AND state = 'done'")
        assert b"6,000 games are added" in Visitor(server.url, user.cookies).get(url)
    assert query(tmp_path, "SELECT count(*) FROM games_game") == [(6000,)]
