"""What each of `serve`'s worker processes runs."""

import multiprocessing
import os
import threading

from django.conf import settings

from stratego_stats.operating.handler import PooledHandler


def application() -> PooledHandler:
    from stratego_stats import asgi
    from stratego_stats.operating.first_run.following import expect_a_restore

    expect_a_restore()
    settings.HAS_JOB_RUNNER = True
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    return asgi.application


def _end_with_the_server() -> None:
    """A worker that outlived a killed server would hold the port against the next start."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
