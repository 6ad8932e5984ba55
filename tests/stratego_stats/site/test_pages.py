from unittest import mock

import pytest
from django.db import OperationalError
from django.test import Client

from tests.support import links_in, text_of

pytestmark = pytest.mark.django_db


def test_health_follows_the_database(client):
    assert client.get("/healthz").status_code == 200
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        assert client.get("/healthz").status_code == 503


def test_error_pages_belong_to_the_site(owner):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.force_login(owner)
    with mock.patch("games.views.filtered.acting_player", side_effect=RuntimeError):
        broken = client.get("/games/")
    pages = {
        (404, "Nothing here"): client.get("/nowhere/"),
        (403, "This form has expired"): client.post("/games/new/"),
        (400, "cannot be read"): client.get("/", HTTP_HOST="elsewhere.example"),
        (500, "That was a bomb"): broken,
    }
    for (status, words), page in pages.items():
        assert page.status_code == status
        assert words in text_of(page)
        assert "site/theme.css" in page.text


def test_a_visitor_sees_a_marked_example_that_is_stored_nowhere(client, django_assert_num_queries):
    assert "An example, from generated games" in text_of(client.get("/"))
    with django_assert_num_queries(0):
        page = client.get("/example/")
    for words in ("These players and games are generated", "Who beats whom", "Rating over time"):
        assert words in text_of(page)
    assert links_in(page, "/games/") == []
