"""What a child's account may do only if the adult who made it allows that."""

from django.db.models import Q
from django.utils.translation import gettext as _

from players.access import own_player
from players.models import Child, Log, User


class NotAllowedError(Exception):
    """Its text is for the child."""


def as_child(user: User) -> Child | None:
    return Child.objects.current().filter(user=user).select_related("guardian").first()


def may_share(user: User) -> bool:
    return not Child.objects.current().filter(user=user, may_share=False).exists()


def check_may_share(user: User) -> None:
    """Before anything that reaches a stranger: a link, an invitation, a club or an email."""
    child = as_child(user)
    if child is None or child.may_share:
        return
    if child.guardian is None:
        raise NotAllowedError(_("Add an email address to your account first."))
    text = _("Ask %(name)s first. They can allow this on their Account page.")
    raise NotAllowedError(text % {"name": own_player(child.guardian).name})


def check_may_connect(user: User, log: Log) -> None:
    """Before joining a club or accepting an invitation. The adult's own are no strangers."""
    guardians = Child.objects.filter(user=user).values("guardian")
    if not log.memberships.filter(Q(user=user) | Q(user__in=guardians)).exists():
        check_may_share(user)


def check_may_add_address(user: User) -> None:
    """That ends the adult's say, so it is theirs to allow, for as long as they have an account."""
    child = as_child(user)
    if child and child.guardian:
        check_may_share(user)
