from typing import Any

from django.core.management import BaseCommand

from games.management.migrating import migrate_if_needed, one_at_a_time
from stratego_stats.operating.housekeeping import tidy


class Command(BaseCommand):
    help = "Clear away what has expired. serve does this by itself every hour."

    def handle(self, **options: Any) -> None:
        migrate_if_needed()
        with one_at_a_time():
            tidy()
