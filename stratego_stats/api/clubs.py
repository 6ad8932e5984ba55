"""The user's clubs, by the same rules as their pages."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import Header, Query, Router, Status

from games import services
from games.models import Game
from players.access import (
    SignedInRequest,
    get_visible_or_404,
    logs_managed_by,
    player_in,
    visible_to,
)
from players.models import Player
from stratego_stats.api import logs, schemas
from stratego_stats.api.errors import RefusedError, or_refusal
from stratego_stats.api.ignored_keys import reports_ignored_keys
from stratego_stats.clubs.models import Club

router = Router()


@router.get(
    "/clubs",
    response=or_refusal({200: list[schemas.ClubOut]}),
    url_name="clubs",
    description=gettext_noop("The clubs and families that you are in."),
)
def list_clubs(request: SignedInRequest) -> Any:
    managed = set(logs_managed_by(request.user))
    clubs = visible_to(request.user, Club.objects.select_related("log")).order_by("log__name", "pk")
    return [
        {
            "id": club.uuid,
            "name": club.log.name,
            "is_family": club.log.is_family,
            "is_admin": club.log_id in managed,
        }
        for club in clubs
    ]


@router.get(
    "/clubs/{club_id}/games",
    response=or_refusal({200: schemas.GamePage}),
    description=gettext_noop("A club’s games, newest first."),
)
@reports_ignored_keys(schemas.Filters, schemas.Paging)
def list_club_games(
    request: SignedInRequest,
    club_id: UUID,
    filters: Query[schemas.Filters],
    paging: Query[schemas.Paging],
) -> Any:
    return logs.page_of_games(member_of(request, club_id), filters, paging)


@router.post(
    "/clubs/{club_id}/games",
    response=or_refusal({201: schemas.GameOut}),
    description=gettext_noop("Log a game in a club. You need not be one of its players."),
)
@reports_ignored_keys(schemas.GameOut)
def add_club_game(
    request: SignedInRequest,
    club_id: UUID,
    payload: schemas.GameIn,
    key: str = Header("", alias="Idempotency-Key"),  # type: ignore[type-arg]
) -> Any:
    return Status(201, logs.add_game(member_of(request, club_id), payload, key))


@router.get(
    "/clubs/{club_id}/games/{game_id}",
    response=or_refusal({200: schemas.GameOut}),
    description=gettext_noop("One game."),
)
def get_club_game(request: SignedInRequest, club_id: UUID, game_id: UUID) -> Any:
    me = member_of(request, club_id)
    return logs.one_game(me, _game(me, game_id))


@router.put(
    "/clubs/{club_id}/games/{game_id}",
    response=or_refusal({200: schemas.GameOut}),
    description=gettext_noop("Replace a club’s game, as an admin or as whoever entered it."),
)
@reports_ignored_keys(schemas.GameOut)
def replace_club_game(
    request: SignedInRequest, club_id: UUID, game_id: UUID, payload: schemas.GameIn
) -> Any:
    me = member_of(request, club_id)
    return logs.replace_game(me, _changeable_game(request, me, game_id), payload)


@router.delete(
    "/clubs/{club_id}/games/{game_id}",
    response=or_refusal({204: None}),
    description=gettext_noop(
        "Move a club’s game to the bin, as an admin or as whoever entered it."
    ),
)
def delete_club_game(request: SignedInRequest, club_id: UUID, game_id: UUID) -> Any:
    game = _changeable_game(request, member_of(request, club_id), game_id)
    services.delete_game(game=game, by=request.user)
    return Status(204, None)


@router.get(
    "/clubs/{club_id}/stats",
    response=or_refusal({200: schemas.Stats}),
    description=gettext_noop("Your main figures in a club, or with `player` someone else’s."),
)
@reports_ignored_keys(schemas.Filters)
def club_stats(request: SignedInRequest, club_id: UUID, filters: Query[schemas.Filters]) -> Any:
    return logs.stats(member_of(request, club_id), filters)


@router.get(
    "/clubs/{club_id}/players",
    response=or_refusal({200: list[schemas.PlayerOut]}),
    description=gettext_noop("A club’s members and guests."),
)
def list_club_players(request: SignedInRequest, club_id: UUID) -> Any:
    return logs.players(member_of(request, club_id))


def member_of(request: SignedInRequest, club_id: UUID) -> Player:
    """The user as a player in that club."""
    club = get_visible_or_404(request.user, Club.objects.all(), uuid=club_id)
    return player_in(request.user, club.log_id)


def _game(me: Player, game_id: UUID) -> Game:
    return get_object_or_404(me.log.games.counted().with_sides(), uuid=game_id)


def _changeable_game(request: SignedInRequest, me: Player, game_id: UUID) -> Game:
    game = _game(me, game_id)
    if not game.may_be_changed_by(request.user):
        reason = _("Only an admin can change this game, or whoever entered it until an admin has.")
        raise RefusedError([("", reason)], 403)
    return game
