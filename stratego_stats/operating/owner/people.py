"""What an owner does to other people's accounts."""

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from jobs.models import Job
from players.children import as_child
from players.models import Child, User
from players.services import replace_email


class RefusedError(Exception):
    """Its text is for the owner."""


def accounts() -> QuerySet[User]:
    """Without those that are being deleted, which nobody may open again."""
    deletions = Job.objects.unfinished().filter(kind="delete_account")
    leaving = [arguments["user"] for arguments in deletions.values_list("arguments", flat=True)]
    children = Child.objects.current().filter(user=OuterRef("pk"))
    return User.objects.exclude(pk__in=leaving).annotate(is_child=Exists(children))


def is_last_owner(user: User) -> bool:
    return list(User.objects.site_owners()[:2]) == [user]


@transaction.atomic
def add_account(*, handle: str, email: str) -> User:
    """It has no password until its user opens a `password_link`."""
    user = User.objects.create_user(handle)
    replace_email(user=user, email=email)
    return user


def password_link(user: User) -> str:
    """The one that a site with mail would send. It ends when its user next signs in."""
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return str(get_adapter().get_reset_password_from_key_url(key))


def remove_second_factor(*, user: User) -> None:
    Authenticator.objects.filter(user=user).delete()


@transaction.atomic
def block(*, user: User, by: User) -> None:
    if user == by:
        raise RefusedError(_("You cannot block yourself."))
    _keep_another_owner_than(user)
    User.objects.filter(pk=user.pk).update(is_active=False)


def unblock(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_active=True)


def promote(*, user: User) -> None:
    if as_child(user):  # the adult who made it could sign in as an owner
        raise RefusedError(_("A child’s account cannot be an owner."))
    if not user.is_active:
        raise RefusedError(_("Unblock this account first."))
    User.objects.filter(pk=user.pk).update(is_staff=True, is_superuser=True)


@transaction.atomic
def demote(*, user: User) -> None:
    _keep_another_owner_than(user)
    User.objects.filter(pk=user.pk).update(is_staff=False, is_superuser=False)


def _keep_another_owner_than(user: User) -> None:
    # Of two owners who shut each other out at once, the second waits here and then finds one left.
    owners = User.objects.site_owners().select_for_update(no_key=True).order_by("pk")
    if list(owners) == [user]:
        raise RefusedError(_("The site needs an owner. Make someone else an owner first."))
