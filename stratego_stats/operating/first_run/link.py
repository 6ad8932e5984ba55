"""The link that makes a new site's owner, and works for as long as the site has no account."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from players.links import on_site
from players.models import User
from stratego_stats.operating.models import SetupLink


class AlreadySetUpError(Exception):
    """Someone else was first."""


def link_to_offer() -> str | None:
    """The same for every server on this database, and after a restart."""
    if User.objects.exists():
        return None
    link = SetupLink.objects.get_or_create(pk=1)[0]
    return on_site(reverse("first_run", args=[link.token]))


def is_open(token: str) -> bool:
    link = SetupLink.objects.first()
    if link is None or not constant_time_compare(token, link.token):
        return False
    return not User.objects.exists()


def has_owner() -> bool:
    return User.objects.site_owners().exists()


@transaction.atomic
def make_owner(*, token: str, handle: str, email: str, password: str, time_zone: str) -> User:
    # Of two people at once, the second waits for this row, and then finds it gone.
    deleted, _ = SetupLink.objects.filter(token=token).delete()
    if not deleted or User.objects.exists():
        raise AlreadySetUpError
    return User.objects.create_superuser(handle, email, password, time_zone=time_zone)
