"""What each of `serve`'s worker processes runs."""

import multiprocessing
import os
import threading

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler


def application() -> WSGIHandler:
    from stratego_stats import wsgi

    settings.HAS_JOB_RUNNER = True
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    return wsgi.application


def _end_with_the_server() -> None:
    """A worker that outlived a killed server would hold the port against the next start."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
