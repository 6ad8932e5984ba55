from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.erasing import start_erasing
from games.player_notes import take_notes_along
from games.setups.handing_over import take_along
from jobs.models import Job
from players.access import logs_managed_by, own_player
from players.children import check_may_connect, check_may_share
from players.face_services import copy_face, remove_portrait
from players.limits import check_room_for_club
from players.links import new_token
from players.models import Child, Log, Membership, Player, User
from players.services import add_player
from players.writing import DeletedMeanwhileError, writing
from stratego_stats.clubs.models import Club, FormerMember
from stratego_stats.friends.connections import disconnect, link_guest, open_channels
from stratego_stats.friends.delivery import start_delivery
from stratego_stats.friends.models import Invitation


@transaction.atomic
def found_club(*, founder: User, name: str, is_family: bool = False) -> Club:
    check_may_share(founder)  # a club has a link by which anyone can join
    club = Club.objects.create(log=Log.objects.create(name=name, is_family=is_family))
    join(club=club, user=founder)
    club.log.memberships.update(role=Membership.Role.ADMIN)
    return club


@transaction.atomic
def find_or_found_club(*, founder: User, name: str, is_family: bool = False) -> tuple[Club, bool]:
    """The club and whether it is new: a second tap finds the club of the first."""
    User.objects.select_for_update(no_key=True).get(pk=founder.pk)
    own = Club.objects.filter(log__in=logs_managed_by(founder))
    if earlier := own.filter(log__name=name, log__is_family=is_family).first():
        return earlier, False
    return found_club(founder=founder, name=name, is_family=is_family), True


def join(*, club: Club, user: User, as_guest: Player | None = None) -> Job | None:
    """A former member is their old player again. Anyone else is new, or takes a guest's place.

    Returns the job that offers them the games that their player has there already, if any.
    """
    log = club.log
    check_may_connect(user, log)
    with writing(log, user.own_log):
        _check_not_deleted(club)
        check_room_for_club(user, log)
        if log.memberships.filter(user=user).exists():
            return None
        admit(log, user)
        guest = former_player(club, user)
        if guest is None and as_guest:
            guest = log.players.filter(pk=as_guest.pk, user=None).first()
        FormerMember.objects.filter(user=user, player__log=log).delete()
        if guest is None:
            me = own_player(user)
            copy_face(source=me, target=add_player(log=log, name=me.name, user=user))
            return None
        copy_face(source=own_player(user), target=guest)
        return start_delivery("rejoin", link_guest(guest, user), user=user)


def admit(log: Log, user: User) -> None:
    """Call it with both logs locked, and give the user a player there."""
    log.memberships.create(user=user, role=Membership.Role.MEMBER)
    open_channels(log, user.own_log)


def former_player(club: Club, user: User) -> Player | None:
    former = FormerMember.objects.filter(user=user).values("player")
    return club.log.players.filter(pk__in=former, user=None).first()


def clubs_that_end_with(user: User) -> QuerySet[Club]:
    """Those of which the user is the only member."""
    others = Membership.objects.filter(log=OuterRef("log")).exclude(user=user)
    return Club.objects.filter(log__memberships__user=user).exclude(Exists(others))


def leave(*, club: Club, user: User) -> None:
    """Their games stay, under a guest. A club without members is deleted."""
    log = club.log
    with writing(log, user.own_log):
        for player in log.players.filter(user=user):
            FormerMember.objects.get_or_create(user=user, player=player)
            remove_portrait(player=player)
        take_along(user, log)
        take_notes_along(user, log)
        disconnect(log, user.own_log)
        log.memberships.filter(user=user).delete()
        log.shares.filter(maker=user).delete()
        Invitation.objects.filter(player__log=log, maker=user).delete()
        if log.memberships.exists():
            _keep_an_admin(log)
        else:
            Club.objects.filter(log=log).delete()
            start_erasing(log)


def disband(*, club: Club) -> None:
    """Members keep the copies in their own logs."""
    while member := User.objects.filter(memberships__log=club.log_id).first():
        leave(club=club, user=member)


def set_role(*, membership: Membership, role: str) -> None:
    with writing(membership.log):
        if not Membership.objects.filter(pk=membership.pk).update(role=role):
            return  # they have just left
        if role != Membership.Role.ADMIN:
            Invitation.objects.filter(player__log=membership.log, maker=membership.user).delete()
        _keep_an_admin(membership.log)


def renew_link(*, club: Club) -> None:
    club.join_token = new_token()
    if not Club.objects.filter(pk=club.pk).update(join_token=club.join_token):
        raise DeletedMeanwhileError


def revoke_shares(*, club: Club) -> None:
    """Every member's links to the ladder."""
    club.log.shares.all().delete()


def change_settings(
    *,
    club: Club,
    name: str,
    is_family: bool,
    points_win: int,
    points_draw: int,
    points_loss: int,
    season_month: int,
) -> None:
    with writing(club.log):
        _check_not_deleted(club)
        club.log.name = name
        club.log.is_family = is_family
        club.log.save(update_fields=["name", "is_family"])
        club.points_win = points_win
        club.points_draw = points_draw
        club.points_loss = points_loss
        club.season_month = season_month
        club.save(update_fields=["points_win", "points_draw", "points_loss", "season_month"])


def _check_not_deleted(club: Club) -> None:
    """Its last member may just have left. Its log stays a little longer, until a job erases it."""
    if not Club.objects.filter(pk=club.pk).exists():
        raise DeletedMeanwhileError


def _keep_an_admin(log: Log) -> None:
    if not log.memberships.filter(role=Membership.Role.ADMIN).exists():
        adults = log.memberships.exclude(user__in=Child.objects.current().values("user"))
        longest = adults.order_by("pk").first() or log.memberships.earliest("pk")
        log.memberships.filter(pk=longest.pk).update(role=Membership.Role.ADMIN)
