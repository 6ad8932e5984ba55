"""What is kept of an imported file, and which earlier imports a new file is a copy of."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from games.importing.checking import CheckedFile, CheckedGame
from games.models import Import, ImportedFile, Side
from players.models import Player
from players.names import name_key

_VERSION = 1
_MOST_COMPARED = 50  # of the latest imports, of each kind


class StoredGame(NamedTuple):
    pk: int
    source_key: str
    date: datetime.date | None
    is_edited: bool
    is_deleted: bool
    content: str | None  # as `CheckedGame.content`; None where that was not kept


@dataclass(frozen=True)
class EarlierCopy:
    import_: Import
    file: int | None  # its ImportedFile, which an import of 0.2.0 lacks
    games: list[StoredGame]
    is_same_bytes: bool = False
    is_sure: bool = True


def keep_trace(import_: Import, file: CheckedFile, contents: Mapping[str, str]) -> ImportedFile:
    """Not yet saved. `contents` has `CheckedGame.content` by source key."""
    games = {"version": _VERSION, "contents": contents}
    return ImportedFile(
        of_import=import_, digest=file.digest, shape=file.outline.shape, games=games
    )


def earlier_copies(me: Player, file: CheckedFile) -> Iterator[EarlierCopy]:
    yield from _traced(me, file)
    if file.columns:
        yield from _untraced(me, file)


def _traced(me: Player, file: CheckedFile) -> Iterator[EarlierCopy]:
    traces = ImportedFile.objects.filter(of_import__log=me.log, of_import__state=Import.State.DONE)
    alike = traces.filter(digest=file.digest)
    if file.outline.shape:
        alike |= traces.exclude(shape="")
    keys = {game.source_key for game in file.games}
    for trace in alike.select_related("of_import").order_by("-pk")[:_MOST_COMPARED].iterator(1):
        contents = trace.games["contents"]
        games = _games_of(trace.of_import, contents)
        if trace.digest == file.digest:
            yield EarlierCopy(trace.of_import, trace.pk, games, is_same_bytes=True)
        elif _is_most(len(keys & contents.keys()), contents) or _has_most(me, file, games):
            # Without dates, next month's games look just like last month's.
            is_dated = any(game.date for game in games)
            is_sure = is_dated and trace.shape == file.outline.shape
            yield EarlierCopy(trace.of_import, trace.pk, games, is_sure=is_sure)


def _untraced(me: Player, file: CheckedFile) -> Iterator[EarlierCopy]:
    """Of an import of 0.2.0, only the files' names and the games are left."""
    imports = me.log.imports.filter(state=Import.State.DONE, outcome__isnull=True, total__gt=0)
    dates = Counter(game.record.date for game in file.games if game.record.date)
    for import_ in imports.order_by("-pk")[:_MOST_COMPARED]:
        games = _games_of(import_, None)
        same_dates = (dates & Counter(game.date for game in games if game.date)).total()
        has_its_name = import_.title == file.name
        if _is_most(same_dates, games) and (has_its_name or _has_most(me, file, games)):
            yield EarlierCopy(import_, None, games, is_sure=has_its_name)
        elif has_its_name and len(games) == len(file.games):
            yield EarlierCopy(import_, None, games, is_sure=False)


def _games_of(import_: Import, contents: Mapping[str, str] | None) -> list[StoredGame]:
    games = import_.games.filter(is_staged=False).order_by("pk")
    rows = games.values_list("pk", "source_key", "date", "version", "deleted_at", named=True)
    return [
        StoredGame(
            pk=row.pk,
            source_key=row.source_key,
            date=row.date,
            is_edited=row.version > 1,
            is_deleted=row.deleted_at is not None,
            content=None if contents is None else contents[row.source_key],
        )
        for row in rows
        if contents is None or row.source_key in contents
    ]


def _has_most(me: Player, file: CheckedFile, games: list[StoredGame]) -> bool:
    """Whether the file has most of those games, by date and players."""
    dates = {game.record.date for game in file.games}
    possible = {game.pk: game.date for game in games if game.date in dates}
    if not _is_most(len(possible), games):
        return False
    players = defaultdict(set)
    sides = Side.objects.filter(game__log=me.log, game__pk__range=(min(possible), max(possible)))
    for game, key in sides.values_list("game", "player__key"):
        players[game].add(key)
    stored = Counter((date, frozenset(players[pk])) for pk, date in possible.items())
    read = Counter((game.record.date, players_of(me, game)) for game in file.games)
    return _is_most((stored & read).total(), games)


def players_of(me: Player, game: CheckedGame) -> frozenset[str]:
    return frozenset(me.key if side.me else name_key(side.name) for side in game.record.sides)


def _is_most(count: int, whole: Collection[object]) -> bool:
    return count > len(whole) / 2
