"""What users and the log get when something breaks."""

import logging
from unittest import mock

import pytest
from django.db import IntegrityError, OperationalError
from django.test import Client

from stratego_stats.operating.log_format import TokenFreeFormatter
from tests.factories import PASSWORD
from tests.postgres import cluster
from tests.server import Server
from tests.support import text_of
from tests.visitor import Visitor

NOTE = "Secretnote"
SECRET = "Secretword"


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(TokenFreeFormatter())
    return caplog


@pytest.fixture
def browser(owner):
    client = Client(raise_request_exception=False)
    client.force_login(owner)
    return client


def test_without_the_database_every_page_asks_to_wait(browser, log):
    away = OperationalError("connection refused")
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=away):
        pages = [browser.get("/"), browser.post("/games/new/"), browser.get("/s/Secretlink/")]
        api = Client().get("/api/v1/stats", headers={"Authorization": "Bearer x"})
    for page in pages:
        assert (page.status_code, page["Retry-After"]) == (503, "5")
        assert "Back in a moment" in text_of(page)
    assert (api.status_code, api.json()["reasons"]) == (503, ["The database does not answer."])
    assert "OperationalError: connection refused" in log.text
    assert "Secretlink" not in log.text


def test_a_fault_is_logged_with_its_place_and_without_what_was_typed(browser, log):
    def fail(**arguments):
        try:
            raise KeyError(SECRET)
        except KeyError as error:
            raise IntegrityError(f"Failing row contains {NOTE}") from error

    with mock.patch("games.services.add_game", fail):
        game = {"opponent": "Ben", "result": "win", "notes": NOTE, "password": SECRET}
        assert browser.post(f"/games/new/?q={SECRET}", game).status_code == 500
    assert log.records[-1].levelno == logging.ERROR
    for kept in ("/games/new/", "in new_game", "KeyError", "IntegrityError"):
        assert kept in log.text
    assert "Secret" not in log.text


def test_the_site_gets_over_a_restart_of_postgresql_by_itself(postgres, tmp_path):
    with cluster() as own, Server(tmp_path, DATABASE_URL=own.url, STRATEGO_WORKERS="1") as server:
        ada = Visitor(server.url).sign_up("ada", PASSWORD)
        game = ada.post("/games/new/", opponent="Ben", result="win")
        own.stop()
        own.start()
        assert b"Ben" in ada.get(game)  # at the first try, though the pool's connections are dead
        own.stop("immediate")
        assert ada.request("GET", game)[0].status == 503
        own.start()
        server.wait()
        assert b"Ben" in ada.get(game)
