import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.demo import FAMILY, demo_games
from games.formats.entries import MAX_GAMES
from games.management.database import user_with_handle
from games.management.migrating import migrate_if_needed
from games.services import add_games
from players.access import own_player
from players.models import Log, User
from players.writing import writing

SOURCE = "demo:"
FAMILY_GAMES = 200


class Command(BaseCommand):
    help = "Make a user with a family's generated, valid games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--games",
            type=int,
            metavar="N",
            help=f"that the user played; by default {FAMILY_GAMES} of the whole family",
        )
        parser.add_argument("--password", metavar="P", help="by default a random one, printed")
        parser.add_argument("--user", default="demo", metavar="HANDLE")

    def handle(self, *, games: int | None, password: str | None, user: str, **options: Any) -> None:
        count = FAMILY_GAMES if games is None else games
        if not 0 <= count <= MAX_GAMES:
            raise CommandError(_("--games must be between 0 and %(limit)d.") % {"limit": MAX_GAMES})
        migrate_if_needed()
        with transaction.atomic():
            account = self._demo_account(user, password)
            me = own_player(account)
            today = timezone.localdate(timezone=account.zone)
            records = demo_games(count, me=me.name, today=today, all_mine=games is not None)
            keyed = {f"{SOURCE}{number}": record for number, record in enumerate(records)}
            added = len(add_games(me=me, records=keyed))
            _give_emblems(me.log)
        message = _("Generated games added for %(handle)s: %(count)d.")
        self.stdout.write(message % {"count": added, "handle": account.username})

    def _demo_account(self, handle: str, password: str | None) -> User:
        account = user_with_handle(handle)
        if account is None:
            try:
                User._meta.get_field("username").clean(handle, None)
            except ValidationError as error:
                raise CommandError(" ".join(error.messages)) from error
            account = User.objects.create_user(handle)
            if not password:
                password = secrets.token_urlsafe(9)
                self.stdout.write(_("Password: %(password)s") % {"password": password})
        elif account.email or account.own_log.games.exclude(source_key__startswith=SOURCE).exists():
            message = _("%(handle)s is someone’s own account. Choose another handle with --user.")
            raise CommandError(message % {"handle": account.username})
        if password:
            account.set_password(password)
            account.save(update_fields=["password"])
        return account


def _give_emblems(log: Log) -> None:
    with writing(log):
        for name, member in FAMILY.items():
            log.players.filter(name=name, face_emblem="").update(face_emblem=member.emblem)
