"""Links from an owner that each make one account."""

from django.db import transaction

from players import choices
from players.models import Signup, User
from stratego_stats.operating.models import AccountInvitation


class InvitationUsedError(Exception):
    """Someone else was first, or it has just been revoked."""


def are_allowed() -> bool:
    """An owner may pass over their own choice of who signs up, but not the environment's."""
    chosen = choices.afresh()
    return not (chosen.signup_is_fixed and chosen.signup == Signup.CLOSED)


@transaction.atomic
def accept(
    *, invitation: AccountInvitation, handle: str, email: str, password: str, time_zone: str
) -> User:
    # Of two people at once, the second waits for this row, and then finds it gone.
    deleted, _ = AccountInvitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise InvitationUsedError
    return User.objects.create_user(handle, email, password, time_zone=time_zone)
