from typing import Any

from django.core.management import BaseCommand

from games.management.migrating import migrate_if_needed
from jobs.services import run_due_jobs
from stratego_stats.friends.delivery import deliver_overdue
from stratego_stats.operating.housekeeping import tidy


class Command(BaseCommand):
    help = "Run waiting jobs and clear away what has expired. serve does both by itself."

    def handle(self, **options: Any) -> None:
        migrate_if_needed()
        deliver_overdue()
        run_due_jobs()
        tidy()
