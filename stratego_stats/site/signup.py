"""Who may make an account: anyone, those who were invited, or nobody."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from players import choices
from players.adapter import AccountAdapter
from players.models import Membership, User
from stratego_stats.friends.models import Invitation


class SignupAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        signup = choices.afresh().signup
        if signup == "invitation":
            return _is_joining_a_club(request) or _unused_invitation(request).exists()
        return signup == "open"

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> User:
        signup = choices.afresh().signup
        if signup == "closed":  # since the form was checked, as by a restore that this waited for
            raise PermissionDenied
        needs_invitation = signup == "invitation" and not _is_joining_a_club(request)
        # Of two people who sign up with one invitation at once, only one changes this row.
        if needs_invitation and not _unused_invitation(request).update(has_made_account=True):
            raise PermissionDenied
        return super().save_user(request, user, form, commit)


def _is_joining_a_club(request: HttpRequest) -> bool:
    """Not one whose admins are all blocked, or its link would let them in again."""
    admins = Membership.objects.filter(role=Membership.Role.ADMIN, user__is_active=True)
    return admins.filter(log__club__join_token=_token_of("join_club", request)).exists()


def _unused_invitation(request: HttpRequest) -> QuerySet[Invitation]:
    token = _token_of("invitation", request)
    is_open = Invitation.objects.open().filter(token=token).values("pk")
    return Invitation.objects.filter(pk__in=is_open, has_made_account=False)


def _token_of(route: str, request: HttpRequest) -> str:
    """The link that brought the visitor here is where they go next."""
    try:
        match = resolve(urlsplit(get_next_redirect_url(request) or "").path)
    except Resolver404:
        return ""
    return str(match.kwargs["token"]) if match.url_name == route else ""
