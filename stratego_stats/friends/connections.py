"""Joining two logs, and parting them again. Neither touches a game."""

from django.db.models import Q, QuerySet

from games.changes import record_saved
from games.merging import make_one_player
from games.models import Change, Side
from jobs.models import Job
from jobs.services import SMALL, start_job
from players.access import own_player
from players.children import check_may_connect
from players.face_services import copy_face
from players.limits import check_room_for_club
from players.models import Log, Membership, Player, User
from players.services import add_player
from players.writing import writing
from stratego_stats.friends.delivery import start_delivery
from stratego_stats.friends.models import Alias, Channel, Invitation, Offer


class InvitationGoneError(Exception):
    """Used, withdrawn or expired."""


def accept_invitation(
    *, invitation: Invitation, user: User, inviter_is: Player | None = None
) -> Job:
    """Connect the two logs, and start the job that offers each the games that they played.

    `inviter_is` is the guest, if any, under whose name the user has logged games with the inviter.
    """
    log = invitation.player.log
    own_log = user.own_log
    check_may_connect(user, log)
    with writing(log, own_log):
        # Deleting it is what claims it: of two who accept at once, only one deletes a row.
        if not Invitation.objects.open().filter(pk=invitation.pk).delete()[0]:
            raise InvitationGoneError
        open_channels(log, own_log)
        if log.is_club:
            copy_face(source=own_player(user), target=invitation.player)
        changes = link_guest(invitation.player, user)
        if log.owner is None:
            check_room_for_club(user, log)
            log.memberships.get_or_create(user=user, defaults={"role": Membership.Role.MEMBER})
        else:
            known = inviter_is or own_log.players.filter(user=log.owner).first()
            inviter = known or add_player(log=own_log, name=own_player(log.owner).name)
            changes += link_guest(inviter, log.owner)
        return start_delivery("invitation", changes, user=user)


def open_channels(one: Log, other: Log) -> None:
    with writing(one, other):
        if not Channel.objects.filter(source=one, target=other).exists():
            # Those from before the two parted, if their job has not deleted them yet.
            offers_between(one.pk, other.pk).delete()
        for source, target in ((one, other), (other, one)):
            Channel.objects.get_or_create(source=source, target=target)


def disconnect(one: Log, other: Log) -> None:
    """Each keeps every game, and the other becomes a guest."""
    with writing(one, other):
        close_channels(one, other)
        if offers := offers_between(one.pk, other.pk)[: SMALL + 1].count():
            start_job("drop_offers", {"logs": [one.pk, other.pk]}, is_small=offers <= SMALL)


def close_channels(one: Log, other: Log) -> None:
    """The offers between the two no longer count. They are left for the caller to delete."""
    with writing(one, other):
        for source, target in ((one, other), (other, one)):
            source.players.filter(user=target.owner_id or 0).update(user=None)
            Channel.objects.filter(source=source, target=target).delete()
            Alias.objects.filter(source__log=source, target__log=target).delete()


def offers_between(one: int, other: int) -> QuerySet[Offer]:
    offers = Offer.objects.filter(target__in=[one, other])
    return offers.filter(Q(game__log=one) | Q(game__log=other))


def link_guest(guest: Player, user: User) -> list[Change]:
    """Make the guest that user. Returns changes for all the user's games in the guest's log."""
    log = guest.log
    guest.invitations.all().delete()
    player = log.players.filter(user=user).first() or guest
    games = sorted(Side.objects.filter(player=player).values_list("game", flat=True))
    if player != guest:
        return make_one_player(gone=guest, kept=player) + record_saved(log, games)
    Player.objects.filter(pk=guest.pk).update(user=user, is_archived=False)
    return record_saved(log, games)
