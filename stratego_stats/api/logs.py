"""What the API does in a log, be it the user's own or a club's. `me` is their player there."""

from dataclasses import replace
from typing import Any, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from games import services
from games.formats.game_json import BadFieldError, game_as_json, game_from_json
from games.forms.filters import GameFilter
from games.models import Game
from games.opponents import known_players
from games.rules import RANKS, GameRecord, Setup
from games.setups.noted import record_with_setups, records_with_setups
from games.source_keys import fingerprint, source_key
from players.models import Player, User
from stratego_stats.api import schemas
from stratego_stats.api.errors import RefusedError, refuse_problems
from stratego_stats.dashboards.figures.material import totals_by_rank
from stratego_stats.dashboards.figures.tally import best_streak, tally
from stratego_stats.dashboards.selection import select


def page_of_games(me: Player, filters: schemas.Filters, paging: schemas.Paging) -> dict[str, Any]:
    chosen = _filter(me, filters)
    with timezone.override(cast(User, me.user).zone):
        games = chosen.games().newest_first().with_sides()
    page = list(games[paging.offset : paging.offset + paging.limit])
    items = map(_as_json, page, records_with_setups(page, chosen.me))
    return {"count": games.count(), "items": list(items)}


def one_game(me: Player, game: Game) -> dict[str, Any]:
    return _as_json(game, record_with_setups(game, me))


def add_game(me: Player, payload: schemas.GameIn, key: str) -> dict[str, Any]:
    record = checked(me, payload)
    game, is_new = services.add_game(me=me, record=record, source_key=key and _source_key(me, key))
    game.load_sides()
    if (
        not is_new
        and game.version == 1
        and fingerprint(game.record()) != fingerprint(services.with_present_names(me, record))
    ):
        raise RefusedError([("Idempotency-Key", _("This key was used for another game."))], 409)
    return one_game(me, game)


def replace_game(me: Player, game: Game, payload: schemas.GameIn) -> dict[str, Any]:
    if payload.version not in (None, game.version):
        raise _conflict()
    record = checked(me, payload)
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
    return one_game(me, game)


def stats(me: Player, filters: schemas.Filters) -> dict[str, Any]:
    with timezone.override(cast(User, me.user).zone):
        selection = select(_filter(me, filters))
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


def players(me: Player) -> list[dict[str, Any]]:
    return [
        {
            "name": p.name,
            "me": p == me,
            "has_account": bool(p.user_id),
            "archived": p.is_archived,
        }
        for p in known_players(me)
    ]


def _as_json(game: Game, record: GameRecord) -> dict[str, Any]:
    return {"id": game.uuid, "version": game.version, **game_as_json(record)}


def checked(me: Player, payload: schemas.GameIn) -> GameRecord:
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


def _filter(me: Player, filters: schemas.Filters) -> GameFilter:
    chosen = GameFilter(filters.model_dump(exclude_none=True), me=me)
    if chosen.errors:
        raise RefusedError(
            (name, str(error)) for name, errors in chosen.errors.items() for error in errors
        )
    return chosen


def _conflict() -> RefusedError:
    return RefusedError([("version", _("The game has been changed since you read it."))], 409)


def _source_key(me: Player, key: str) -> str:
    """Two members of a club may well choose the same key."""
    return source_key("api", key, me.user_id) if me.log.is_club else source_key("api", key)
