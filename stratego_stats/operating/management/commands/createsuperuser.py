from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from games.management.migrating import migrate_if_needed


class Command(createsuperuser.Command):
    """Django's own, made to work on a first run."""

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate_if_needed()
        return super().execute(*args, **options)
