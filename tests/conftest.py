import datetime
import gc
import os
from unittest import mock

import hypothesis
import pytest
from django.conf import settings as django_settings
from django.core.cache import caches
from django.test import Client
from django.utils import timezone, translation
from django.utils.timezone import now as django_now

from fitting.gravon import read_games
from jobs.runner import Runner
from players import choices
from players.models import SiteChoices
from stratego_stats.dashboards.reading import forget_histories
from tests.commits import leave_and_commit, on_commit
from tests.factories import UserFactory
from tests.mail import MailSink
from tests.support import missing

hypothesis.settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[hypothesis.Phase.explicit, hypothesis.Phase.generate, hypothesis.Phase.shrink],
    suppress_health_check=[
        hypothesis.HealthCheck.function_scoped_fixture,
        hypothesis.HealthCheck.too_slow,
    ],
)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference_data():
    folder = django_settings.BASE_DIR.parent / "shared" / "data"
    if not folder.is_dir():
        missing("the reference data is not at ../shared/data")
    return folder


@pytest.fixture(scope="session")
def gravon_games(reference_data):
    return read_games(reference_data / "gravon" / "games.csv.gz")


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    """Each test starts as the first one would, so that they pass in any order."""
    UserFactory.reset_sequence()
    translation.deactivate()
    timezone.deactivate()
    for name in caches:
        if name != "default":
            caches[name].clear()
    forget_histories()
    # As just read, and for the whole test, so that a count of queries does not depend on the clock.
    monkeypatch.setattr(choices, "KEPT_SECONDS", float("inf"))
    choices.keep(SiteChoices())
    thresholds = gc.get_threshold()
    yield
    # A command tunes the collector for its whole process, which here is that of the tests.
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.fixture(autouse=True)
def no_rate_limits_left_behind(request):
    """They count in a table without a model, which the flush after a committing test leaves out."""
    marker = request.node.get_closest_marker("django_db")
    is_marked = marker and marker.kwargs.get("transaction")
    commits = is_marked or {"transactional_db", "live_server"} & set(request.fixturenames)
    if commits:
        request.getfixturevalue("transactional_db")
    yield
    if commits:
        caches["default"].clear()


@pytest.fixture(autouse=True)
def commits_as_in_production(monkeypatch):
    monkeypatch.setattr("django.db.transaction.Atomic.__exit__", leave_and_commit)
    monkeypatch.setattr("django.db.transaction.on_commit", on_commit)
    monkeypatch.setattr("jobs.attempts.SQLITE_BREATHER", 0)


@pytest.fixture
def runner(transactional_db):
    """The job runner, as `serve` starts it."""
    (thread := Runner(chores={})).start()
    yield thread
    thread.stop()
    thread.join()


@pytest.fixture
def owner(db):
    return UserFactory(username="Ada")


@pytest.fixture
def signed_in():
    def client_of(user):
        client = Client()
        client.force_login(user)
        return client

    return client_of


@pytest.fixture
def ada(owner, signed_in):
    """The owner's browser."""
    return signed_in(owner)


@pytest.fixture
def smtp(settings):
    """A real mail server, which the site is set to use."""
    with MailSink() as sink:
        settings.MAIL_ENABLED = True
        settings.EMAIL_BACKEND = "stratego_stats.common.mail.smtp.EmailBackend"
        settings.EMAIL_HOST = "127.0.0.1"
        settings.EMAIL_PORT = sink.port
        yield sink


@pytest.fixture
def clock():
    """Sets the time, given in UTC, that the site believes it is."""
    with mock.patch("django.utils.timezone.now", wraps=django_now) as now:

        def set_to(moment):
            now.return_value = datetime.datetime.fromisoformat(f"{moment}+00:00")

        yield set_to


@pytest.fixture
def postgres():
    if not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("this needs PostgreSQL, as in `make test-postgres`")
