"""Whose log a command works on."""

from argparse import ArgumentParser

from allauth.account.utils import filter_users_by_username
from django.core.management import CommandError
from django.utils.translation import gettext as _

from games.management.migrating import migrate_if_needed
from players.access import own_player
from players.models import Player, User


def add_user_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--user", metavar="HANDLE", help="whose log; not needed while the site has one account"
    )


def user_with_handle(handle: str) -> User | None:
    user = filter_users_by_username(handle).first()
    return user if isinstance(user, User) else None


def account_for(handle: str | None) -> tuple[User, Player]:
    migrate_if_needed()
    if handle is None and User.objects.count() > 1:
        raise CommandError(_("Say whose log with --user HANDLE."), returncode=2)
    user = User.objects.first() if handle is None else user_with_handle(handle)
    if user is None:
        message = _(
            "There is no account “%(handle)s”. Sign up on the site, or make one with: "
            "seed_demo --games 0 --user %(handle)s"
        )
        raise CommandError(message % {"handle": handle or "HANDLE"}, returncode=2)
    return user, own_player(user)
