import sqlite3
import threading
from contextlib import closing

import pytest
from django.db import OperationalError, connection

from tests.factories import GameFactory


@pytest.fixture
def rival(transactional_db, owner):
    """Another process, which holds the write lock."""
    if connection.vendor != "sqlite":
        pytest.skip("this is about SQLite")
    file = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(file, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_a_save_waits_for_the_lock_through_many_short_waits(owner, rival):
    threading.Timer(0.3, rival.rollback).start()
    assert GameFactory(owner=owner) == owner.own_log.games.get()


def test_a_save_does_not_wait_for_ever(owner, rival, settings):
    settings.LOCK_SECONDS = 0.1
    with pytest.raises(OperationalError, match="locked"):
        GameFactory(owner=owner)
