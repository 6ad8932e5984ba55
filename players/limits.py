from django.utils.translation import gettext as _

from players.models import Log, User

MOST_CLUBS = 50


class TooManyClubsError(Exception):
    """Its text is for the user."""


def check_room_for_club(user: User, club: Log) -> None:
    """Call it before the user becomes a member, with their own log locked."""
    theirs = user.club_logs()
    if theirs.count() >= MOST_CLUBS and not theirs.filter(pk=club.pk).exists():
        message = _("You have reached the limit of %(limit)s clubs. Leave one first.")
        raise TooManyClubsError(message % {"limit": MOST_CLUBS})
