"""What lets several servers, and `restore`, share one data folder."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.utils.translation import gettext as _

_SERVING = "serving.lock"


def collect_static_files() -> None:
    """Only if they changed, since collecting takes files away from under a running server."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda entry: entry[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "collected"
    if not (stamp.exists() and stamp.read_text() == digest.hexdigest()):
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(digest.hexdigest())


@contextmanager
def mark_as_serving() -> Iterator[None]:
    with (settings.DATA_DIR / _SERVING).open("a+") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


@contextmanager
def nobody_serving() -> Iterator[None]:
    with (settings.DATA_DIR / _SERVING).open("a+") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise CommandError(_("The site is running. Stop it first."))
        yield
