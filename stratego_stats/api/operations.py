"""The API calls the same services and the same access rule as the pages."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from ninja import Header, Query, Router, Status

from games import services
from games.formats.game_json import BadFieldError, game_as_json, game_from_json
from games.forms.filters import GameFilter
from games.models import Game
from games.opponents import known_players
from games.rules import RANKS, GameRecord, Setup
from games.setups.noted import record_with_setups, records_with_setups
from games.source_keys import fingerprint, source_key
from games.wording.problems import explain
from players.access import SignedInRequest, get_visible_or_404, own_player
from players.models import Player
from stratego_stats.api import schemas
from stratego_stats.api.errors import RefusedError, or_refusal, refuse_problems
from stratego_stats.api.ignored_keys import reports_ignored_keys
from stratego_stats.api.links import make_link
from stratego_stats.dashboards.figures.material import totals_by_rank
from stratego_stats.dashboards.figures.tally import best_streak, tally
from stratego_stats.dashboards.selection import select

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
    chosen = _filter(request, filters)
    with timezone.override(request.user.zone):
        games = chosen.games().newest_first().with_sides()
    page = list(games[paging.offset : paging.offset + paging.limit])
    items = map(_as_json, page, records_with_setups(page, chosen.me))
    return {"count": games.count(), "items": list(items)}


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
    me = own_player(request.user)
    record = _checked(me, payload)
    game, is_new = services.add_game(
        me=me, record=record, source_key=key and source_key("api", key)
    )
    game.load_sides()
    if (
        not is_new
        and game.version == 1
        and fingerprint(game.record()) != fingerprint(services.with_present_names(me, record))
    ):
        raise RefusedError([("Idempotency-Key", _("This key was used for another game."))], 409)
    return Status(201, _as_json(game, record_with_setups(game, me)))


@router.post(
    "/check",
    response=or_refusal({200: schemas.Verdict}),
    description=gettext_noop("Validate a game without saving it."),
)
@reports_ignored_keys(schemas.GameOut)
def check_game(request: SignedInRequest, payload: schemas.GameIn) -> Any:
    me = own_player(request.user)
    record = _checked(me, payload)
    return {"warnings": [explain(p, record) for p in services.check_game(me=me, record=record)]}


@router.get(
    "/games/{game_id}",
    response=or_refusal({200: schemas.GameOut}),
    description=gettext_noop("One game."),
)
def get_game(request: SignedInRequest, game_id: UUID) -> Any:
    game = own_game(request, game_id)
    return _as_json(game, record_with_setups(game, own_player(request.user)))


@router.put(
    "/games/{game_id}",
    response=or_refusal({200: schemas.GameOut}),
    description=gettext_noop(
        "Replace a game, whole. Only `event` and `round` stay as they are if you leave them out."
    ),
)
@reports_ignored_keys(schemas.GameOut)
def replace_game(request: SignedInRequest, game_id: UUID, payload: schemas.GameIn) -> Any:
    me = own_player(request.user)
    game = own_game(request, game_id)
    if payload.version not in (None, game.version):
        raise _conflict()
    record = _checked(me, payload)
    # A program from before these keys must not take a game out of its tournament.
    if "event" not in payload.model_fields_set:
        record = replace(record, event=game.event)
    if "round" not in payload.model_fields_set:
        record = replace(record, round=game.round)
    try:
        services.change_game(
            me=me, game=game, record=record, version=game.version, replaces_setups=True
        )
    except services.EditConflictError:
        raise _conflict() from None
    game.load_sides()
    return _as_json(game, record_with_setups(game, me))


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
    with timezone.override(request.user.zone):
        selection = select(_filter(request, filters))
    plays = selection.plays
    record = tally(plays)
    best = best_streak(plays)
    return {
        **record._asdict(),
        "games": record.games,
        "win_rate": record.win_rate if plays else None,
        "score": record.score if plays else None,
        "best_streak": best.length if best else 0,
        "rating": selection.rating and selection.rating.points,
        "ruleset_ratings": {key: rating.points for key, rating in selection.ruleset_ratings},
        **{
            side: dict(
                zip(RANKS, totals_by_rank(getattr(play, side) for play in plays)[0], strict=True)
            )
            for side in ("captured", "lost")
        },
    }


@router.get(
    "/players",
    response=or_refusal({200: list[schemas.PlayerOut]}),
    description=gettext_noop("Everyone in your log."),
)
def list_players(request: SignedInRequest) -> Any:
    return [
        {
            "name": p.name,
            "me": p.user_id == request.user.pk,
            "has_account": bool(p.user_id),
            "archived": p.is_archived,
        }
        for p in known_players(own_player(request.user))
    ]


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


def _as_json(game: Game, record: GameRecord) -> dict[str, Any]:
    return {"id": game.uuid, "version": game.version, **game_as_json(record)}


def _checked(me: Player, payload: schemas.GameIn) -> GameRecord:
    for seat, side in enumerate(payload.sides):
        _check_notation(side.setup, f"sides.{seat}.setup")
    try:
        record = game_from_json(
            payload.model_dump() | {"date": payload.date and payload.date.isoformat()}
        )
    except BadFieldError as error:
        raise RefusedError([(error.field, _("The value cannot be read."))]) from None
    refuse_problems(services.check_game(me=me, record=record), record)
    return record


def _check_notation(setup: str | None, field: str) -> None:
    try:
        if setup is not None:
            Setup.parse(setup)
    except ValueError:
        reason = _(
            "A set-up is four rows of ten letters with “/” between them. The letters are "
            "M 9 8 7 6 5 4 3 2 S B F, with “.” for empty and “?” for unknown."
        )
        raise RefusedError([(field, reason)]) from None


def _filter(request: SignedInRequest, filters: schemas.Filters) -> GameFilter:
    chosen = GameFilter(filters.model_dump(exclude_none=True), me=own_player(request.user))
    if chosen.errors:
        raise RefusedError(
            (name, str(error)) for name, errors in chosen.errors.items() for error in errors
        )
    return chosen


def _conflict() -> RefusedError:
    return RefusedError([("version", _("The game has been changed since you read it."))], 409)
