"""Every write to a game. `me` is the acting user's player, and so names the log as well.

Each validates, writes its own log and a Change inside `writing`, and has that delivered afterwards.
"""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Substr
from django.utils import timezone

from games.changes import deliver_after_commit, record_binned, record_removed, record_saved
from games.models import BIN_TIME, Change, Game, GameQuerySet, Import, Photo, PurgedGame, Side
from games.photos import delete_in_steps
from games.rules import GameRecord, Problem, validate
from games.setups.handing_over import hand_to_other_copies
from games.setups.noted import BySeat, has_setups, replace_setups, swap_setups
from games.signals import games_moved, games_saved  # noqa: F401 (offered from here)
from games.storing import ImpossibleGameError as ImpossibleGameError
from games.storing import columns_of, insert_games, replace_sides
from jobs.batches import ROWS_A_STEP, batches_of, in_batches
from players.models import Log, Player, User, latest_today
from players.names import name_key
from players.spellings import resolve_names
from players.writing import writing

# Before the source key of a staged game, while the game that it replaces still has that key.
SUCCESSOR = "~"
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class EditConflictError(Exception):
    """The game was changed after the editor loaded it."""


class Copies(NamedTuple):
    games: list[Game]
    changes: list[Change]


def check_game(*, me: Player, record: GameRecord, from_afar: bool = False) -> list[Problem]:
    """The record's problems, warnings included, were it to be saved in this player's log.

    A game from afar was logged by someone else, for whom it may be tomorrow already.
    """
    named = as_named_here(me, record) if from_afar else with_present_names(me, record)
    return validate(named, today=_last_day(me, from_afar=from_afar))


def add_game(*, me: Player, record: GameRecord, source_key: str = "") -> tuple[Game, bool]:
    """The game and whether it is new: a source key that was seen before adds nothing."""
    record = _validated(me, record, from_afar=False)
    game = _new_game(me, record, source_key=source_key)
    with writing(me.log):
        if source_key and (earlier := me.log.games.from_sources([source_key]).first()):
            return earlier, False
        insert_games(me.log, [game], [record])
        deliver_after_commit(record_saved(me.log, [game.pk]))
    return game, True


def add_games(*, me: Player, records: Mapping[str, GameRecord]) -> list[Game]:
    """Add, in order, the records whose source key is new. A deleted game stays deleted."""
    with writing(me.log):
        seen = set(me.log.games.values_list("source_key", flat=True))
        new = {
            key: _validated(me, record, from_afar=False)
            for key, record in records.items()
            if key not in seen
        }
        games = [_new_game(me, record, source_key=key) for key, record in new.items()]
        insert_games(me.log, games, list(new.values()))
        deliver_after_commit(record_saved(me.log, [game.pk for game in games]))
    return games


def add_copy(*, me: Player, record: GameRecord, original: Game) -> Game:
    """This log's own copy of a game in another."""
    record = _validated(me, record, from_afar=True)
    game = _new_copy(me.log, record, original)
    with writing(me.log):
        insert_games(me.log, [game], [record])
        deliver_after_commit(record_saved(me.log, [game.pk]))
    return game


def receive_copies(
    *, log: Log, source: Log, records: Mapping[Game, GameRecord], players: Iterable[Player]
) -> Copies:
    """Copies of the source's games, for delivery, which passes their changes on by itself.

    The records name these `players` of the log.
    """
    for record in records.values():
        _refuse_faults(validate(record, today=latest_today()))
    completed = [record.completed() for record in records.values()]
    games = [
        _new_copy(log, record, original)
        for original, record in zip(records, completed, strict=True)
    ]
    with writing(log):
        insert_games(log, games, completed, players)
        changes = record_saved(log, [game.pk for game in games], copied_from=source.pk)
    return Copies(games, changes)


def return_copies(*, log: Log, games: Sequence[int]) -> None:
    """Take `receive_copies` back. Unlike deleted games, these can be offered again."""
    with writing(log):
        copies = Game.objects.filter(pk__in=games)
        hand_to_other_copies(copies)
        copies.delete()
        record_removed(log, games)


def change_game(
    *,
    me: Player,
    game: Game,
    record: GameRecord,
    version: int,
    from_afar: bool = False,
    replaces_setups: bool = False,
) -> None:
    """A record without set-ups leaves those that the user typed, unless it `replaces_setups`."""
    record = _validated(me, record, from_afar=from_afar)
    with writing(me.log):
        deliver_after_commit(_replace(me, game, record, version))
        if me.user_id and (replaces_setups or has_setups(record)):
            replace_setups(game, me.user_id, record)


def note_setups(*, me: Player, game: Game, setups: BySeat) -> None:
    """Any member may, since nobody else sees them. The game itself does not change."""
    record = game.record(me)
    sides = list(record.sides)
    for seat, setup in enumerate(setups):
        sides[seat] = replace(sides[seat], setup=setup)
    record = replace(record, sides=tuple(sides)).completed()
    _refuse_faults([p for p in validate(record, today=latest_today()) if p.field == "setup"])
    with writing(me.log):
        if not Game.objects.filter(pk=game.pk, version=game.version).exists():
            raise EditConflictError
        if me.user_id:
            replace_setups(game, me.user_id, record)


def receive_change(*, me: Player, game: Game, record: GameRecord) -> list[Change]:
    """As `change_game`, for delivery, which passes the change on by itself."""
    record = _validated(me, record, from_afar=True)
    with writing(me.log):
        return _replace(me, game, record, game.version)


def stage_games(
    *,
    me: Player,
    job: Import,
    entries: Sequence[tuple[str, str, GameRecord]],
    first: Callable[[], None],
) -> None:
    """Write games that do not count yet, from their source key, their id in the file and record.

    `first` runs inside the transaction, and may call it off.
    """
    records = []
    games = []
    by_former_address = {}
    for source_key, identity, record in entries:
        records.append(_validated(me, record, from_afar=False))
        game = _new_game(me, records[-1], source_key=source_key, imported_by=job, is_staged=True)
        games.append(game)
        if _UUID.fullmatch(identity):
            by_former_address[UUID(identity)] = game
    with writing(me.log):
        first()
        # A game that moves here from another site keeps its address, if that is free.
        taken = Game.objects.filter(uuid__in=by_former_address).values_list("uuid", flat=True)
        for uuid in by_former_address.keys() - set(taken):
            by_former_address[uuid].uuid = uuid
        insert_games(me.log, games, records)


def publish_games(*, of_import: Import) -> int:
    """Let all that an import has staged count at once, and say how many that is."""
    with writing(of_import.log):
        keys = sorted(of_import.games.values_list("pk", flat=True))
        of_import.games.update(is_staged=False)
        deliver_after_commit(record_saved(of_import.log, keys))
    return len(keys)


def swap_games(*, of_import: Import, removed: Sequence[int], kept: Sequence[int]) -> int:
    """As `publish_games`, in the place of the `removed` games, whose rows are still to be deleted.

    The `kept` games stay as they are, and belong to this import from now on.
    """
    log = of_import.log
    with writing(log):
        for batch in in_batches(removed, ROWS_A_STEP):
            hand_to_other_copies(Game.objects.filter(pk__in=batch))
            Game.objects.filter(pk__in=batch).update(is_staged=True, source_key="")
        record_removed(log, removed)
        successors = of_import.games.filter(source_key__startswith=SUCCESSOR)
        successors.update(source_key=Substr("source_key", len(SUCCESSOR) + 1))
        added = publish_games(of_import=of_import)
        for batch in in_batches(kept, ROWS_A_STEP):
            Game.objects.filter(pk__in=batch).update(imported_by=of_import)
    return added


def unpublish_games(*, of_import: Import) -> None:
    """None of an import's games counts from now on. Their rows are still to be deleted."""
    with writing(of_import.log):
        hand_to_other_copies(of_import.games.all())
        of_import.games.update(is_staged=True)
        record_removed(of_import.log, list(of_import.games.values_list("pk", flat=True)))


def claim_games(*, me: Player, name: str, source_keys: Container[str]) -> int:
    """Put the user in a guest's place in those games, and say in how many."""
    with writing(me.log):
        games = me.log.games.filter(sides__player__key=name_key(name))
        keys = [pk for pk, key in games.values_list("pk", "source_key") if key in source_keys]
        return take_seat(me=me, name=name, games=keys)


def take_seat(*, me: Player, name: str, games: Sequence[int]) -> int:
    """As `claim_games`, for the games with these primary keys."""
    with writing(me.log):
        guest = me.log.players.filter(key=name_key(name), user=None).first()
        if guest is None:
            return 0
        claimed: list[int] = []
        for batch in in_batches(games, ROWS_A_STEP):
            sides = Side.objects.filter(game__in=batch)
            seats = set(sides.values_list("game", "player"))
            free = [pk for pk, player in seats if player == guest.pk and (pk, me.pk) not in seats]
            Side.objects.filter(game__in=free, player=guest).update(player=me)
            claimed += free
        deliver_after_commit(record_saved(me.log, sorted(claimed), has_moved=True))
    return len(claimed)


def vouch_for(*, me: Player, game: Game) -> None:
    """Someone agrees with the game as it is, so it is no longer up to whoever entered it."""
    with writing(me.log):
        ones_word = Q(changed_by=None) | Q(changed_by=F("entered_by"))
        Game.objects.filter(ones_word, pk=game.pk).update(changed_by=me.user_id)


def name_event(*, log: Log, games: Sequence[int], event: str) -> None:
    """For the games of a tournament that has got another name."""
    with writing(log):
        by_former_event = defaultdict(list)
        for batch in in_batches(games, ROWS_A_STEP):
            renamed = log.games.filter(pk__in=batch)
            for key, former_event in renamed.order_by("pk").values_list("pk", "event"):
                by_former_event[former_event].append(key)
            renamed.update(event=event, version=F("version") + 1)
        for former_event, keys in by_former_event.items():
            deliver_after_commit(record_saved(log, keys, former_event=former_event))


def receive_events(*, log: Log, originals: Sequence[Game], former_event: str) -> list[Change]:
    """For delivery: copies that still have the former event follow their originals."""
    by_common_key = {game.common_key: game for game in originals}
    with writing(log):
        copies = Game.objects.counted().filter(common_key__in=by_common_key, log=log)
        changed = []
        for copy in copies.filter(event=former_event).order_by("pk"):
            original = by_common_key[copy.common_key]
            if (copy.event, copy.round) != (original.event, original.round):
                copy.event = original.event
                copy.round = original.round
                copy.version += 1
                changed.append(copy)
        Game.objects.bulk_update(changed, ["event", "round", "version"])
        return record_saved(log, [copy.pk for copy in changed], former_event=former_event)


def delete_game(*, game: Game, by: User | None = None) -> None:
    with writing(game.log):
        Game.objects.filter(pk=game.pk).update(
            deleted_at=timezone.now(), changed_by=by or F("changed_by"), version=F("version") + 1
        )
        deliver_after_commit(record_binned(game.log, [game.pk]))
        game.refresh_from_db()


def restore_game(*, game: Game) -> None:
    with writing(game.log):
        game.deleted_at = None
        game.save(update_fields=["deleted_at"])
        deliver_after_commit(record_saved(game.log, [game.pk]))


def purge_games(games: QuerySet[Game]) -> None:
    """For good, and only games that are deleted already."""
    deleted = games.exclude(deleted_at=None)
    for log in Log.objects.filter(pk__in=deleted.values("log")):
        for _step in delete_in_steps(log, Photo.objects.filter(game__in=deleted.filter(log=log))):
            pass
        for batch in batches_of(deleted.filter(log=log)):
            with writing(log):
                still_deleted = batch.exclude(deleted_at=None)
                remains = still_deleted.values("log_id", "uuid", "common_key", "source_key")
                PurgedGame.objects.bulk_create(PurgedGame(**keys) for keys in remains)
                hand_to_other_copies(still_deleted)
                still_deleted.delete()


def purge_old_games() -> None:
    purge_games(Game.objects.filter(deleted_at__lte=timezone.now() - BIN_TIME))


def entered_by_others(me: Player) -> GameQuerySet:
    """What the user may be about to log a second time without knowing it."""
    return Game.objects.counted().filter(log=me.log).exclude(entered_by=me.user_id or 0)


def as_named_here(me: Player, record: GameRecord) -> GameRecord:
    sides = tuple(replace(side, name=me.name) if side.me else side for side in record.sides)
    return replace(record, sides=sides)


def with_present_names(me: Player, record: GameRecord) -> GameRecord:
    """As `as_named_here`, and with each former spelling replaced by its player's name."""
    record = as_named_here(me, record)
    players = resolve_names(me.log, [side.name for side in record.sides if not side.me])
    sides = tuple(
        replace(side, name=players[side.name].name) if side.name in players else side
        for side in record.sides
    )
    return replace(record, sides=sides)


def _last_day(me: Player, *, from_afar: bool) -> datetime.date:
    return me.user.last_playable_day() if me.user and not from_afar else latest_today()


def _validated(me: Player, record: GameRecord, *, from_afar: bool) -> GameRecord:
    """Without a query. Former spellings are resolved when the sides are written."""
    record = as_named_here(me, record)
    _refuse_faults(validate(record, today=_last_day(me, from_afar=from_afar)))
    return record.completed()


def _refuse_faults(problems: Sequence[Problem]) -> None:
    if faults := [problem for problem in problems if not problem.is_warning]:
        raise ImpossibleGameError(faults)


def _new_game(me: Player, record: GameRecord, **details: object) -> Game:
    return Game(log_id=me.log_id, entered_by_id=me.user_id, **columns_of(record), **details)


def _new_copy(log: Log, record: GameRecord, original: Game) -> Game:
    return Game(
        log_id=log.pk,
        common_key=original.common_key,
        entered_by_id=original.entered_by_id,
        changed_by_id=original.changed_by_id,
        **columns_of(record),
    )


def _replace(me: Player, game: Game, record: GameRecord, version: int) -> list[Change]:
    seats = Side.objects.filter(game=game).values_list("player", "game__date")
    before = list(seats)
    has_other_event = (game.event, game.round) != (record.event, record.round)
    former_event = game.event if has_other_event else None
    unchanged = Game.objects.kept().filter(pk=game.pk, version=version)
    columns = {"deleted_at": None, "changed_by": me.user_id, **columns_of(record)}
    if not unchanged.update(version=F("version") + 1, **columns):
        raise EditConflictError
    replace_sides(me.log, game, record)
    game.refresh_from_db()
    after = list(seats.all())
    (first, _), (second, _) = before[:2]
    (new_first, _), (new_second, _) = after[:2]
    if first == new_second or second == new_first:
        swap_setups(game)
    has_moved = set(before) != set(after)
    return record_saved(me.log, [game.pk], has_moved=has_moved, former_event=former_event)
