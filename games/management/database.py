"""Whose log a command works on."""

from argparse import ArgumentParser

from allauth.account.utils import filter_users_by_username
from django.core.management import CommandError
from django.utils.translation import gettext as _

from games.management.migrating import migrate_if_needed
from players.access import is_admin, own_player, player_in
from players.models import Player, User
from players.names import name_key


def add_user_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--user", metavar="HANDLE", help="whose log; not needed while the site has one account"
    )


def add_club_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--club",
        metavar="NAME",
        help="instead of the user's own log, a club of which they are an admin; by name or id",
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


def player_for(handle: str | None, club: str | None) -> Player:
    """The user as a player in their own log, or in a club that they manage."""
    user, me = account_for(handle)
    if club is None:
        return me
    values = {"handle": user.username, "club": club}
    ids = {log: str(uuid) for log, uuid in user.club_logs().values_list("pk", "club__uuid")}
    logs = list(user.club_logs())
    named = [log for log in logs if name_key(club) in (name_key(log.name), name_key(ids[log.pk]))]
    if len(named) != 1:
        if named:
            message = _("%(handle)s is in several clubs called “%(club)s”. Give one by its id.")
        else:
            message = _("%(handle)s is in no club called “%(club)s”.")
        listed = [f"{ids[log.pk]}  {log.name}" for log in named or logs]
        raise CommandError("\n".join([message % values, *listed]), returncode=2)
    if not is_admin(user, named[0]):
        raise CommandError(_("%(handle)s is not an admin of “%(club)s”.") % values, returncode=2)
    return player_in(user, named[0])
