"""Accounts that an adult makes for children. `players.children` says what those may do."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from jobs.models import Job
from jobs.work import Link, Steps
from players import choices
from players.access import logs_managed_by, own_player
from players.children import NotAllowedError, as_child
from players.face_services import copy_face
from players.models import Child, Log, Membership, Player, User
from players.services import NameTakenError, add_player, rename_player
from players.spellings import resolve_names
from players.writing import writing
from stratego_stats.clubs.models import Club, FormerMember
from stratego_stats.clubs.services import admit, renew_link
from stratego_stats.friends.confirming import start_confirming
from stratego_stats.friends.connections import link_guest
from stratego_stats.friends.delivery import start_delivery
from stratego_stats.friends.jobs import Deliver
from stratego_stats.friends.models import Channel

MOST_CHILDREN = 10  # for each adult


def why_not_for(adult: User) -> str:
    """Why this user cannot make a child's account, if they cannot."""
    if choices.in_force().signup == "closed" and not adult.is_superuser:
        return _("This site takes no new accounts. Ask the person who runs it.")
    if as_child(adult):
        return _("A child’s account cannot make other accounts.")
    if adult.children.current().count() >= MOST_CHILDREN:
        return _("You have made %(limit)s children’s accounts, which is the limit.") % {
            "limit": MOST_CHILDREN
        }
    return ""


@transaction.atomic
def make_child(*, adult: User, club: Log, name: str, handle: str, password: str) -> Job:
    """They take the place of the club's guest of that name, whose games the job gives them."""
    User.objects.select_for_update(no_key=True).get(pk=adult.pk)
    if reason := why_not_for(adult):
        raise NotAllowedError(reason)
    user = User.objects.create_user(
        handle,
        password=password,
        time_zone=adult.time_zone,
        language=adult.language,
        last_language=adult.last_language,
        numbering=adult.numbering,
    )
    child = Child.objects.create(user=user, guardian=adult)
    with writing(club, user.own_log):
        guest = _guest_called(name, club)
        rename_player(player=own_player(user), name=guest.name)
        copy_face(source=guest, target=own_player(user))
        admit(club, user)
        Channel.objects.filter(source=club, target=user.own_log).update(is_trusted=True)
        FormerMember.objects.filter(player=guest).delete()
        return start_delivery("child_games", link_guest(guest, user), user=adult, child=child.pk)


def made_already(*, adult: User, club: Log, name: str, handle: str, password: str) -> Child | None:
    """The account that was made from these very words, as by the first of two taps."""
    player = resolve_names(club, [name]).get(name)
    if player is None:
        return None
    child = adult.children.current().filter(user=player.user_id, user__username=handle).first()
    return child if child and child.user.check_password(password) else None


def _guest_called(name: str, club: Log) -> Player:
    guest = resolve_names(club, [name]).get(name) or add_player(log=club, name=name)
    if guest.user_id:
        raise NameTakenError
    return guest


class FetchChildsGames(Deliver):
    def steps(self) -> Steps:
        yield from super().steps()
        # A long history waits to be confirmed, which is nothing to ask of a child.
        if (child := self._child()) and child.user.own_log.offers.open().exists():
            start_confirming(user=child.user)

    def _child(self) -> Child | None:
        return Child.objects.filter(pk=self.job.arguments["child"]).first()

    def title(self) -> str:
        return _("Filling the new account with its games")

    def ending(self) -> str:
        return _("The account is ready.")

    def next_page(self) -> Link:
        if child := self._child():
            return Link(own_player(child.user).name, reverse("child", args=[child.pk]))
        return Link(_("Account"), reverse("preferences"))


@transaction.atomic
def reset_password(*, child: Child, password: str) -> None:
    """It signs the child out everywhere, and lifts a second factor that would keep them out."""
    child.user.set_password(password)
    child.user.save(update_fields=["password"])
    child.user.api_tokens.all().delete()
    Authenticator.objects.filter(user=child.user).delete()


@transaction.atomic
def allow_sharing(*, child: Child, may_share: bool) -> None:
    """Taking it back also ends what the child has handed out, or has begun to."""
    Child.objects.filter(pk=child.pk).update(may_share=may_share)
    if not may_share:
        child.user.shares.all().delete()
        child.user.invitations.all().delete()
        for club in _clubs_run_by(child.user):
            renew_link(club=club)
        EmailAddress.objects.filter(user=child.user, verified=False).delete()
        User.objects.filter(pk=child.user_id).update(email="")


def _clubs_run_by(user: User) -> QuerySet[Club]:
    """Those that have no other admin."""
    others = Membership.objects.filter(role=Membership.Role.ADMIN).exclude(user=user)
    return Club.objects.filter(log__in=logs_managed_by(user)).exclude(log__in=others.values("log"))
