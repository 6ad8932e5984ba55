from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from games.management.database import account_for


class Command(BaseCommand):
    help = "Let an existing account use the admin."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("handle")

    def handle(self, *, handle: str, **options: Any) -> None:
        user = account_for(handle)[0]
        user.is_staff = user.is_superuser = user.is_active = True
        user.save(update_fields=["is_staff", "is_superuser", "is_active"])
        message = _("%(handle)s now finds “Run the site” on their account page.")
        self.stdout.write(message % {"handle": user.username})
