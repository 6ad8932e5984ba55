from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from players.models import Log
from players.writing import writing
from stratego_stats.clubs.services import found_club
from tests.factories import GameFactory, UserFactory, befriend


def elsewhere(work):
    """On a connection of its own, as another request is."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def test_a_write_steps_the_version_once_however_deep_it_goes(owner):
    log = Log.objects.get()
    same_log = Log.objects.get()
    before = log.version
    with writing(log):
        stepped = log.version
        with writing(same_log):
            pass
    assert before != stepped == same_log.version == Log.objects.get().version


def test_a_write_that_fails_is_absent(owner):
    def write():
        with writing(owner.own_log):
            GameFactory(owner=owner)
            raise KeyError

    before = Log.objects.get().version
    with pytest.raises(KeyError):
        write()
    assert (Log.objects.get().version, owner.own_log.games.count()) == (before, 0)


def test_a_second_log_cannot_be_locked_inside_the_first(owner):
    other = UserFactory()
    with writing(owner.own_log), pytest.raises(RuntimeError):
        GameFactory(owner=other)


def test_nobody_waits_for_a_log_that_is_not_theirs(postgres, transactional_db):
    ada, ben, cas, dee = (UserFactory(username=name) for name in ("Ada", "Ben", "Cas", "Dee"))
    befriend(ada, ben)
    befriend(cas, dee)
    found_club(founder=ada, name="Club")
    with writing(ada.own_log):
        game = elsewhere(lambda: GameFactory(owner=cas, opponent="Dee"))
    assert game.offers.get().state == "waiting"


def test_no_lock_is_waited_for_without_end(postgres, db, settings):
    with connection.cursor() as cursor:
        assert cursor.execute("SHOW lock_timeout").fetchone() == (f"{settings.LOCK_SECONDS}s",)


def test_a_save_stands_when_a_friends_log_stays_locked(postgres, transactional_db):
    ada = UserFactory(username="Ada")
    ben = UserFactory(username="Ben")
    befriend(ada, ben)

    def save(user):
        connection.cursor().execute("SET lock_timeout = '50ms'")
        try:
            return GameFactory(owner=user, opponent="Ben" if user == ada else "Ada")
        finally:
            connection.cursor().execute("SET lock_timeout = '20s'")

    with writing(ben.own_log):
        elsewhere(lambda: save(ada))
        with pytest.raises(OperationalError):
            elsewhere(lambda: save(ben))
    assert (ada.own_log.games.count(), ada.own_log.changes.get().is_pending) == (1, True)
