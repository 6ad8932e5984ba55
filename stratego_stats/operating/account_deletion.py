"""Deleting an account: it is closed at once, and its rows go in a job."""

import secrets
from collections.abc import Sequence

from allauth.account.models import EmailAddress
from django.urls import reverse
from django.utils.translation import gettext as _

from games import erasing
from games.models import Game
from games.photos import delete_in_steps
from jobs.batches import batches_of
from jobs.models import Job
from jobs.services import start_job
from jobs.work import Link, Steps, Work
from players.models import Child, Log, User
from players.writing import writing
from stratego_stats.clubs.services import leave
from stratego_stats.friends.connections import close_channels
from stratego_stats.friends.parcels import fill_parcel, forget_parcels, start_parcel


def remove_user(user: User) -> Job:
    """With their log, links and details. Other logs keep their games, against a guest."""
    own_log = user.own_log
    connected = _connected_to(own_log)
    with writing(own_log, *connected):
        parcels = [start_parcel(own_log, log) for log in connected if not log.is_club]
        _part_from(connected, user)
        _close(user)
        arguments = {"user": user.pk, "parcels": [parcel.pk for parcel in parcels if parcel]}
        return start_job("delete_account", arguments, is_small=erasing.is_small(own_log))


def _connected_to(own_log: Log) -> list[Log]:
    return list(Log.objects.filter(channels_in__source=own_log))


def _part_from(logs: Sequence[Log], user: User) -> None:
    for log in logs:
        if log.is_club:
            leave(club=log.club, user=user)
        else:
            close_channels(user.own_log, log)


def _close(user: User) -> None:
    """Their sessions, links and tokens stop working, and their handle and address are free."""
    user.is_active = False
    user.username = f"deleted-{secrets.token_hex(8)}"
    user.email = ""
    user.set_unusable_password()
    user.save()
    EmailAddress.objects.filter(user=user).delete()
    user.children.update(guardian=None)
    Child.objects.filter(user=user).delete()
    user.jobs.all().delete()  # which stops those that run


class DeleteAccount(Work):
    def steps(self) -> Steps:
        user = User.objects.filter(pk=self.job.arguments["user"]).first()
        if user is None:
            return
        # Again, for a friend or club that was added at the very moment of closing.
        connected = _connected_to(user.own_log)
        with writing(user.own_log, *connected):
            _part_from(connected, user)
            self.job.report()
        for parcel in self.job.arguments.get("parcels", []):
            yield from fill_parcel(parcel, user.own_log, self.job)
        yield from erasing.empty(user.own_log, self.job)
        for log in Log.objects.filter(pk__in=user.photos.values("game__log")):
            for _step in delete_in_steps(log, user.photos.filter(game__log=log)):
                self.job.report()
                yield
        # Copies in other logs name who entered them, and can be as many as the user's own.
        for field in ("entered_by", "changed_by"):
            for batch in batches_of(Game.objects.filter(**{field: user})):
                batch.update(**{field: None})
                self.job.report()
                yield
        with writing(user.own_log):
            user.delete()
            forget_parcels()

    def title(self) -> str:
        return _("Deleting your account")

    def ending(self) -> str:
        return _("Your account and your games are deleted.")

    def next_page(self) -> Link:
        return Link(_("To the start"), reverse("home"))
