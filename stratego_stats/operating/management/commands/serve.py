import multiprocessing
import os
import socket
import sys
from argparse import ArgumentParser
from functools import partial
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from games.gc_tuning import collect_less_often
from games.management.migrating import migrate_if_needed, one_at_a_time
from jobs.full_disk import unless_the_disk_is_full
from jobs.runner import Runner, end_leases
from stratego_stats.common.links import reach
from stratego_stats.friends.delivery import deliver_overdue
from stratego_stats.operating import environment, housekeeping
from stratego_stats.operating.addresses import EVERY_ADDRESS, addresses_to_offer, url_of
from stratego_stats.operating.advice import doubts
from stratego_stats.operating.daily_backups.job import start_backup_if_due
from stratego_stats.operating.first_run.following import (
    expect_a_restore,
    follow_a_restore,
    use_the_sites_key,
)
from stratego_stats.operating.first_run.link import has_owner, link_to_offer
from stratego_stats.operating.starting import collect_static_files, mark_as_serving


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site with a production server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones reach it")
        parser.add_argument("--port", type=int, default=settings.PORT)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        address = _free_address(host, port)
        settings.DEBUG = False
        with mark_as_serving():
            migrate_if_needed()
            with one_at_a_time():
                collect_static_files()
            with unless_the_disk_is_full():
                end_leases()
            with unless_the_disk_is_full():
                use_the_sites_key()
            os.environ["STRATEGO_DEBUG"] = "false"
            for doubt in doubts():
                self.stderr.write(doubt)
            self._announce(host, port)
            with unless_the_disk_is_full():
                self._say_how_to_become_the_owner()
            settings.HAS_JOB_RUNNER = True
            housekeeping.start_tidying()
            # SQLite's stays open. The last one to close deletes files that every reader needs,
            # and on a full disk those could not be made again.
            if connection.vendor != "sqlite":
                connection.close()
            _start_jobs()
            _run_workers(address, port)

    def _announce(self, host: str, port: int) -> None:
        others: list[str] = []
        is_guessed = not environment.text("SITE_URL")
        if is_guessed:
            if host in EVERY_ADDRESS:
                host, *others = addresses_to_offer()
                # Harmless, since no link is built from the Host header.
                os.environ["ALLOWED_HOSTS"] = environment.text("ALLOWED_HOSTS", "*")
            settings.SITE_URL = os.environ["SITE_URL"] = url_of(host, port)
        if reach() != "computer":
            draws_blocks = sys.stdout.encoding.lower().startswith("utf")
            segno.make_qr(settings.SITE_URL).terminal(border=2, compact=draws_blocks)
        self.stdout.write(
            _("Stratego Stats is at %(url)s and keeps its data in %(folder)s. Ctrl+C stops it.")
            % {"url": settings.SITE_URL, "folder": settings.DATA_DIR}
        )
        if others:
            urls = ", ".join(url_of(other, port) for other in others)
            message = _("If phones cannot open that, set SITE_URL to the right one of: %(urls)s")
            self.stdout.write(message % {"urls": urls})
        if is_guessed and settings.IN_CONTAINER:
            self.stdout.write(_("If people open the site at another address, set SITE_URL to it."))
        self.stdout.flush()

    def _say_how_to_become_the_owner(self) -> None:
        if link := link_to_offer():
            message = _("Open this link to make the owner’s account, or to restore a backup:")
            self.stdout.write(f"\n{message}\n\n    {link}\n\n")
        elif not has_owner():
            self.stdout.write(
                _("This site has no owner. To become it, run: stratego-stats make_operator HANDLE")
            )
        self.stdout.flush()


def _start_jobs() -> None:
    """In this process, which serves no requests, so that a long job slows none down."""
    collect_less_often(rounds_a_full_collection=10)
    back_up = partial(start_backup_if_due, serving_since=timezone.now())
    expect_a_restore()
    Runner(
        chores={
            follow_a_restore: 0,
            deliver_overdue: 2,
            back_up: 5,
            housekeeping.start_tidying: 60 * 60,
        }
    ).start()


class _Server(Granian):  # type: ignore[valid-type, misc]
    def signal_handler_interrupt(self, *args: Any, **kwargs: Any) -> None:
        # A second signal, as `make` passes one on, would wait for the lock that the first holds.
        if not self.interrupt_signal:
            super().signal_handler_interrupt(*args, **kwargs)


def _run_workers(address: str, port: int) -> None:
    # A spawned worker reads the settings anew, from the environment as `serve` completed it.
    multiprocessing.set_start_method("spawn", force=True)
    _Server(
        "stratego_stats.operating.worker:application",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        workers=settings.WORKERS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
        log_dictconfig=settings.LOGGING,
    ).serve()


def _free_address(host: str, port: int) -> str:
    """Granian shares its port, so it would silently split the visitors with a second server."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        message = _("Cannot serve on %(host)s, port %(port)d: %(error)s")
        raise CommandError(message % {"host": host, "port": port, "error": error}) from error
