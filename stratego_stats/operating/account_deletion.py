"""Deleting an account."""

from django.db import transaction

from players.access import visible_to
from players.models import Log, User
from stratego_stats.clubs.models import Club
from stratego_stats.clubs.services import leave


@transaction.atomic
def remove_user(user: User) -> None:
    """With their log, links and details. Other logs keep their games, against a guest."""
    for club in visible_to(user, Club.objects.all()):
        leave(club=club, user=user)
    for log in Log.objects.filter(players__user=user):
        log.begin_write()
    user.delete()
