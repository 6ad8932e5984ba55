"""Joining two logs, and parting them again. Neither touches a game."""

from django.db import transaction

from games.merging import merge_players
from players.access import own_player
from players.limits import check_room_for_club
from players.models import Log, Membership, Player, User, queue_behind_linked_logs
from players.services import add_player
from stratego_stats.friends.models import Alias, Channel, Invitation, Offer
from stratego_stats.friends.offers import offer_games


class InvitationGoneError(Exception):
    """Used, withdrawn or expired."""


@transaction.atomic
def accept_invitation(
    *, invitation: Invitation, user: User, inviter_is: Player | None = None
) -> None:
    """`inviter_is` is the guest, if any, under whose name the user has logged games with them."""
    log = invitation.player.log
    queue_behind_linked_logs()
    log.begin_write()
    # Deleting it is what claims it: of two who accept at once, only one deletes a row.
    if not Invitation.objects.open().filter(pk=invitation.pk).delete()[0]:
        raise InvitationGoneError
    open_channels(log, user.own_log)
    if log.owner:
        name = own_player(log.owner).name
        is_known = user.own_log.players.filter(user=log.owner).exists()
        if inviter_is or not is_known:
            _link(inviter_is or add_player(log=user.own_log, name=name), log.owner)
    else:
        check_room_for_club(user, log)
        log.memberships.get_or_create(user=user, defaults={"role": Membership.Role.MEMBER})
    _link(invitation.player, user)
    for one, other in ((log, user), (user.own_log, log.owner)):
        offer_games(one, list(one.games.filter(sides__player__user=other)) if other else [])


def open_channels(one: Log, other: Log) -> None:
    for source, target in ((one, other), (other, one)):
        Channel.objects.get_or_create(source=source, target=target)


@transaction.atomic
def disconnect(one: Log, other: Log) -> None:
    """Each keeps every game, and the other becomes a guest."""
    for source, target in ((one, other), (other, one)):
        source.begin_write()
        source.players.filter(user=target.owner_id or 0).update(user=None)
        Channel.objects.filter(source=source, target=target).delete()
        Offer.objects.filter(game__log=source, target=target).delete()
        Alias.objects.filter(source__log=source, target__log=target).delete()


def _link(guest: Player, user: User) -> None:
    guest.log.begin_write()
    if already := guest.log.players.filter(user=user).first():
        merge_players(gone=guest, kept=already)
    else:
        Player.objects.filter(pk=guest.pk).update(user=user, is_archived=False)
