"""The API calls the same services and the same access rule as the pages."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext_noop
from ninja import Header, Query, Router, Status

from games import services
from games.models import Game
from games.wording.problems import explain
from players.access import SignedInRequest, get_visible_or_404, own_player
from stratego_stats.api import logs, schemas
from stratego_stats.api.errors import or_refusal
from stratego_stats.api.ignored_keys import reports_ignored_keys
from stratego_stats.api.links import make_link

router = Router()


@router.get(
    "/games",
    response=or_refusal({200: schemas.GamePage}),
    description=gettext_noop("Your games, newest first."),
)
@reports_ignored_keys(schemas.Filters, schemas.Paging)
def list_games(
    request: SignedInRequest, filters: Query[schemas.Filters], paging: Query[schemas.Paging]
) -> Any:
    return logs.page_of_games(own_player(request.user), filters, paging)


@router.post(
    "/games",
    response=or_refusal({201: schemas.GameOut}),
    description=gettext_noop(
        "Log a game. Sent again under the same Idempotency-Key, it gives the first one."
    ),
)
@reports_ignored_keys(schemas.GameOut)
def add_game(
    request: SignedInRequest,
    payload: schemas.GameIn,
    key: str = Header("", alias="Idempotency-Key"),  # type: ignore[type-arg]
) -> Any:
    return Status(201, logs.add_game(own_player(request.user), payload, key))


@router.post(
    "/check",
    response=or_refusal({200: schemas.Verdict}),
    description=gettext_noop("Validate a game without saving it."),
)
@reports_ignored_keys(schemas.GameOut)
def check_game(request: SignedInRequest, payload: schemas.GameIn) -> Any:
    me = own_player(request.user)
    record = logs.checked(me, payload)
    return {"warnings": [explain(p, record) for p in services.check_game(me=me, record=record)]}


@router.get(
    "/games/{game_id}",
    response=or_refusal({200: schemas.GameOut}),
    description=gettext_noop("One game."),
)
def get_game(request: SignedInRequest, game_id: UUID) -> Any:
    return logs.one_game(own_player(request.user), own_game(request, game_id))


@router.put(
    "/games/{game_id}",
    response=or_refusal({200: schemas.GameOut}),
    description=gettext_noop(
        "Replace a game, whole. Only `event` and `round` stay as they are if you leave them out."
    ),
)
@reports_ignored_keys(schemas.GameOut)
def replace_game(request: SignedInRequest, game_id: UUID, payload: schemas.GameIn) -> Any:
    return logs.replace_game(own_player(request.user), own_game(request, game_id), payload)


@router.delete(
    "/games/{game_id}",
    response=or_refusal({204: None}),
    description=gettext_noop("Move a game to the bin."),
)
def delete_game(request: SignedInRequest, game_id: UUID) -> Any:
    services.delete_game(game=own_game(request, game_id))
    return Status(204, None)


@router.get(
    "/stats",
    response=or_refusal({200: schemas.Stats}),
    description=gettext_noop("The dashboard's main figures."),
)
@reports_ignored_keys(schemas.Filters)
def stats(request: SignedInRequest, filters: Query[schemas.Filters]) -> Any:
    return logs.stats(own_player(request.user), filters)


@router.get(
    "/players",
    response=or_refusal({200: list[schemas.PlayerOut]}),
    description=gettext_noop("Everyone in your log."),
)
def list_players(request: SignedInRequest) -> Any:
    return logs.players(own_player(request.user))


@router.get(
    "/setups",
    response=or_refusal({200: list[schemas.SetupOut]}),
    description=gettext_noop("The set-ups that you have saved."),
)
def list_setups(request: SignedInRequest) -> Any:
    return [
        {"id": saved.uuid, "name": saved.name, "setup": str(saved.setup), "notes": saved.notes}
        for saved in request.user.own_log.saved_setups.all()
    ]


@router.post(
    "/shares",
    response=or_refusal({201: schemas.ShareOut}),
    description=gettext_noop("Make a link to a game, your statistics, an event or a season."),
)
@reports_ignored_keys(schemas.ShareIn)
def share(request: SignedInRequest, payload: schemas.ShareIn) -> Any:
    link = make_link(request, payload)
    return Status(201, {"id": link.uuid, "url": link.link})


@router.delete(
    "/shares/{share_id}",
    response=or_refusal({204: None}),
    description=gettext_noop("Revoke a link."),
)
def revoke(request: SignedInRequest, share_id: UUID) -> Any:
    get_visible_or_404(request.user, request.user.shares.all(), uuid=share_id).delete()
    return Status(204, None)


def own_game(request: SignedInRequest, uuid: UUID) -> Game:
    games = Game.objects.counted().with_sides()
    return get_visible_or_404(request.user, games, uuid=uuid, log__owner=request.user)
