"""Each process of a new site takes over the key and the choices of a backup restored into it."""

import threading
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.signals import request_started
from django.db import DatabaseError, connection

from players import choices
from players.models import User
from stratego_stats.operating import environment
from stratego_stats.operating.models import SetupLink, SiteKey
from stratego_stats.operating.secret_key import write_secret_key

_may_be_restored = threading.Event()


def use_the_sites_key() -> None:
    """The one in the database, unless the environment has one. Later processes read the file."""
    key = SiteKey.current()
    if environment.text("STRATEGO_SECRET_KEY") or key == settings.SECRET_KEY:
        return
    settings.SECRET_KEY = key
    write_secret_key(settings.DATA_DIR, key)


def take_over_the_site() -> None:
    ContentType.objects.clear_cache()
    choices.afresh()
    with suppress(OSError):  # the next start writes the file
        use_the_sites_key()


def expect_a_restore() -> None:
    if connection.vendor == "sqlite":
        _may_be_restored.set()
        request_started.connect(follow_a_restore)


def follow_a_restore(**kwargs: Any) -> None:
    """Called before each request and job. It costs nothing once the site has had an account."""
    if not _may_be_restored.is_set():
        return
    with suppress(DatabaseError):  # the request itself will report that
        if User.objects.exists():
            take_over_the_site()
            # Or the link would work again, unwatched, if every account were deleted.
            if SetupLink.objects.exists():
                SetupLink.objects.all().delete()
            _may_be_restored.clear()
