"""Every write to a game. `me` is the acting user's player, and so names the log as well."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.models import BIN_TIME, Game, GameQuerySet, Import, PurgedGame, Side
from games.rules import GameRecord, Problem, validate
from games.rules.packing import pack_events, pack_losses
from players.models import Player, User, latest_today
from players.names import name_key

# Sent inside the transaction, with `log` and `games`, so that they can be offered onwards.
games_saved = Signal()
# Sent before that for saved games that got other players or another day, and so may have a twin.
games_moved = Signal()
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class ImpossibleGameError(Exception):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems


class EditConflictError(Exception):
    """The game was changed after the editor loaded it."""


def check_game(*, me: Player, record: GameRecord, from_afar: bool = False) -> list[Problem]:
    """The record's problems, warnings included, were it to be saved in this player's log.

    A game from afar was logged by someone else, for whom it may be tomorrow already.
    """
    today = me.user.last_playable_day() if me.user and not from_afar else latest_today()
    return validate(as_named_here(me, record), today=today)


@transaction.atomic
def add_game(*, me: Player, record: GameRecord, source_key: str = "") -> tuple[Game, bool]:
    """The game and whether it is new: a source key that was seen before adds nothing."""
    me.log.begin_write(only_adds=True)
    if source_key and (earlier := me.log.games.filter(source_key=source_key).first()):
        return earlier, False
    return _create(me, [(source_key, record)])[0], True


@transaction.atomic
def add_copy(*, me: Player, record: GameRecord, original: Game) -> Game:
    """This log's own copy of a game in another."""
    me.log.begin_write(only_adds=True)
    return _create(me, [("", record)], original)[0]


@transaction.atomic
def add_games(*, me: Player, records: Mapping[str, GameRecord]) -> list[Game]:
    """Add, in order, the records whose source key is new. A deleted game stays deleted."""
    me.log.begin_write(only_adds=True)
    seen = set(me.log.games.values_list("source_key", flat=True))
    return _create(me, [entry for entry in records.items() if entry[0] not in seen])


def stage_games(
    *,
    me: Player,
    job: Import,
    entries: Sequence[tuple[str, str, GameRecord]],
    first: Callable[[], None],
) -> None:
    """Write games that do not count yet, from their source key, their id in the file and record.

    The checking is done outside the transaction, which leaves other writers their turn.
    `first` runs inside it, and may call it off.
    """
    records = [_accepted(me, record, from_afar=False) for _, _, record in entries]
    games = [
        _game(me, key, record, imported_by=job, is_staged=True)
        for (key, _, _), record in zip(entries, records, strict=True)
    ]
    # A game that moves here from another site keeps its address, if that is free.
    wanted = {
        UUID(identity): game
        for (_, identity, _), game in zip(entries, games, strict=True)
        if _UUID.fullmatch(identity)
    }
    with transaction.atomic():
        first()
        taken = set(Game.objects.filter(uuid__in=wanted).values_list("uuid", flat=True))
        for uuid in wanted.keys() - taken:
            wanted[uuid].uuid = uuid
        Game.objects.bulk_create(games)
        _create_sides(me, games, records)


@transaction.atomic
def change_game(
    *, me: Player, game: Game, record: GameRecord, version: int, from_afar: bool = False
) -> None:
    record = _accepted(me, record, from_afar=from_afar)
    game.log.begin_write()
    unchanged = Game.objects.kept().filter(pk=game.pk, version=version)
    before = set(game.sides.values_list("player", "game__date"))
    changes = {"deleted_at": None, "changed_by": me.user_id, **_columns(record)}
    if not unchanged.update(version=F("version") + 1, **changes):
        raise EditConflictError
    game.sides.all().delete()
    _create_sides(me, [game], [record])
    game.refresh_from_db()
    if before != set(game.sides.values_list("player", "game__date")):
        games_moved.send(Game, log=me.log, games=[game])
    games_saved.send(Game, log=me.log, games=[game])


@transaction.atomic
def claim_games(*, me: Player, name: str, source_keys: Container[str]) -> int:
    """Put the user in a guest's place in those games, and say in how many."""
    me.log.begin_write()
    guests = me.log.players.filter(key=name_key(name), user=None)
    sides = Side.objects.filter(player__in=guests).exclude(game__sides__player=me)
    claimed = [side for side in sides.select_related("game") if side.game.source_key in source_keys]
    for side in claimed:
        side.player = me
    Side.objects.bulk_update(claimed, ["player"])
    for signal in (games_moved, games_saved):
        signal.send(Game, log=me.log, games=[side.game for side in claimed])
    return len(claimed)


@transaction.atomic
def delete_game(*, game: Game, by: User | None = None) -> None:
    game.log.begin_write()
    Game.objects.filter(pk=game.pk).update(
        deleted_at=timezone.now(), changed_by=by or F("changed_by"), version=F("version") + 1
    )
    game.refresh_from_db()


@transaction.atomic
def restore_game(*, game: Game) -> None:
    game.log.begin_write()
    game.deleted_at = None
    game.save(update_fields=["deleted_at"])
    games_saved.send(Game, log=game.log, games=[game])


@transaction.atomic
def purge_games(games: QuerySet[Game]) -> None:
    """For good. Only deleted games, which no figure counts, so the log's version can stand."""
    games = games.exclude(deleted_at=None)
    PurgedGame.objects.bulk_create(
        PurgedGame(**left) for left in games.values("log_id", "uuid", "common_key", "source_key")
    )
    games.delete()


def purge_old_games() -> None:
    old = Game.objects.filter(deleted_at__lte=timezone.now() - BIN_TIME)
    while keys := list(old.values_list("pk", flat=True)[:500]):
        purge_games(old.filter(pk__in=keys))


def entered_by_others(me: Player) -> GameQuerySet:
    """What the user may be about to log a second time without knowing it."""
    return Game.objects.counted().filter(log=me.log).exclude(entered_by=me.user_id or 0)


def as_named_here(me: Player, record: GameRecord) -> GameRecord:
    sides = tuple(replace(side, name=me.name) if side.me else side for side in record.sides)
    return replace(record, sides=sides)


def _accepted(me: Player, record: GameRecord, *, from_afar: bool) -> GameRecord:
    if faults := [
        p for p in check_game(me=me, record=record, from_afar=from_afar) if not p.is_warning
    ]:
        raise ImpossibleGameError(faults)
    return as_named_here(me, record).completed()


def _columns(record: GameRecord) -> dict[str, Any]:
    return {
        "date": record.date,
        "ruleset": record.ruleset,
        "house_rules": " ".join(sorted(record.house_rules)),
        "ending": record.ending,
        "moves": record.moves,
        "minutes": record.minutes,
        "place": record.place,
        "notes": record.notes,
        "strikes": pack_events(record.strikes),
        "setup": record.board.setup if record.board else b"",
        "played_moves": record.board.moves if record.board else b"",
        "win_condition": record.win_condition or "",
        "flags_agreed": record.flags_agreed,
    }


def _create(
    me: Player, entries: Sequence[tuple[str, GameRecord]], original: Game | None = None
) -> list[Game]:
    records = [_accepted(me, record, from_afar=bool(original)) for _, record in entries]
    games = [_game(me, key, record) for (key, _), record in zip(entries, records, strict=True)]
    if original:
        games[0].entered_by_id, games[0].common_key = original.entered_by_id, original.common_key
        games[0].changed_by_id = original.changed_by_id
    Game.objects.bulk_create(games)
    _create_sides(me, games, records)
    games_saved.send(Game, log=me.log, games=games)
    return games


def _game(me: Player, source_key: str, record: GameRecord, **more: Any) -> Game:
    return Game(
        log_id=me.log_id,
        source_key=source_key,
        entered_by_id=me.user_id,
        **_columns(record),
        **more,
    )


def _create_sides(me: Player, games: Sequence[Game], records: Sequence[GameRecord]) -> None:
    players = _player_ids(me, [side.name for record in records for side in record.sides])
    Side.objects.bulk_create(
        Side(
            game=game,
            seat=seat,
            player_id=players[side.name],
            result=side.result,
            colour=side.colour or "",
            lost=pack_losses(side.lost),
            flags_taken=side.flags_taken,
        )
        for game, record in zip(games, records, strict=True)
        for seat, side in enumerate(record.sides)
    )


def _player_ids(me: Player, names: Sequence[str]) -> dict[str, int]:
    """Each name's player. A name that is new to the log becomes a guest, as first spelled."""
    keys = {name: name_key(name) for name in dict.fromkeys(names)}
    ids = dict(me.log.players.values_list("key", "pk"))
    guests: dict[str, Player] = {}
    for name, key in keys.items():
        if key not in ids:
            guests.setdefault(key, Player(log=me.log, name=name, key=key))
    ids |= {guest.key: guest.pk for guest in Player.objects.bulk_create(guests.values())}
    return {name: ids[key] for name, key in keys.items()}
