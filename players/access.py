"""The one access rule: a log's contents are seen by its members. Anyone else gets 404."""

from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from players.models import Log, Membership, Player, User

InLog = TypeVar("InLog", bound=Model)


class SignedInRequest(HttpRequest):
    """What a view gets unless it is marked `login_not_required`."""

    user: User


def visible_to(user: User, contents: QuerySet[InLog]) -> QuerySet[InLog]:
    return contents.filter(log__memberships__user=user)


def get_visible_or_404(user: User, contents: QuerySet[InLog], **lookup: object) -> InLog:
    return get_object_or_404(visible_to(user, contents), **lookup)


def own_player(user: User) -> Player:
    """The user as a player in their own log."""
    return user.players.select_related("log").get(log__owner=user)


def player_in(user: User, log: Log | int) -> Player:
    """The user as a player in a log. Only members have one that counts as theirs."""
    return get_visible_or_404(user, user.players.select_related("log"), log=log)


def acting_player(request: SignedInRequest) -> Player:
    """In the log that the request names, or else in the user's own."""
    log = request.POST.get("log") or request.GET.get("log")
    if not log:
        return own_player(request.user)
    if not (log.isascii() and log.isdigit() and len(log) < 19):
        raise Http404
    return player_in(request.user, int(log))


def is_admin(user: User, log: Log | int) -> bool:
    """Everyone is the admin of their own log."""
    return user.memberships.filter(log=log, role=Membership.Role.ADMIN).exists()


def require_admin(user: User, log: Log | int) -> None:
    if not is_admin(user, log):
        raise PermissionDenied


def logs_managed_by(user: User) -> "QuerySet[Membership, int]":
    return user.memberships.filter(role=Membership.Role.ADMIN).values_list("log", flat=True)
