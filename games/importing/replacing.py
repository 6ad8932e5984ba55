"""What it would take to put corrected files in the place of their earlier imports.

Nothing is written here. A game that the files still read the same stays as it is.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from games.importing.checking import CheckedFile, CheckedGame
from games.importing.earlier import EarlierCopy, StoredGame, earlier_copies
from games.models import Game
from games.rules import GameRecord
from games.services import as_named_here
from games.source_keys import fingerprint
from jobs.batches import ROWS_A_STEP, in_batches
from players.models import Player


@dataclass
class Replacement:
    copies: list[EarlierCopy] = field(default_factory=list)
    kept: dict[str, StoredGame] = field(default_factory=dict)  # by their key in the new files
    removed: list[StoredGame] = field(default_factory=list)
    is_default: bool = False


def find_replacement(
    me: Player, files: Sequence[CheckedFile], *, is_corrected: bool
) -> Replacement:
    """`is_corrected` if the user has changed how the files are read."""
    copies: dict[tuple[int, int | None], EarlierCopy] = {}
    for file in files:
        if file.games and not file.is_move_record:
            for copy in earlier_copies(me, file):
                found = copies.get((copy.import_.pk, copy.file))
                if found is None or not found.is_same_bytes:
                    copies[copy.import_.pk, copy.file] = copy
    if not copies:
        return Replacement()
    stored = {game.source_key: game for copy in copies.values() for game in copy.games}
    games = list({game.source_key: game for file in files for game in file.games}.values())
    kept = _kept_by_key(me, games, stored, is_corrected=is_corrected)
    kept |= _kept_by_content(me, _others(games, kept), _removed(stored, kept))
    replacement = Replacement(list(copies.values()), kept, _removed(stored, kept))
    replacement.is_default = _is_a_correction(replacement, games)
    return replacement


def _kept_by_key(
    me: Player, games: Sequence[CheckedGame], stored: dict[str, StoredGame], *, is_corrected: bool
) -> dict[str, StoredGame]:
    kept = {}
    doubted = []
    for game in games:
        keys = (game.source_key, *game.other_keys)
        earlier = next((stored[key] for key in keys if key in stored), None)
        if earlier is None:
            continue
        has_same_key = earlier.source_key == game.source_key
        is_as_before = earlier.content in (None, game.content) or (
            not is_corrected and earlier.content == (game.content_without_event or None)
        )
        has_changed = has_same_key and not is_as_before
        if has_changed and not earlier.is_deleted:
            continue
        kept[game.source_key] = earlier
        if not earlier.is_edited and (game.is_mapped or is_corrected):
            doubted.append(game)
    records = _records(me, [kept[game.source_key] for game in doubted])
    for game in doubted:
        record = records.get(kept[game.source_key].pk)
        if record and not is_corrected and not record.event and record.round is None:
            # An earlier version passed over these columns, which is no reason to replace a game.
            record = replace(record, event=game.record.event, round=game.record.round)
        if record and not _says_the_same(me, record, game):
            del kept[game.source_key]
    return kept


def _says_the_same(me: Player, record: GameRecord, game: CheckedGame) -> bool:
    """Names count only where the user mapped one, since players may have been merged."""
    read = as_named_here(me, game.record)
    if game.is_mapped:
        return fingerprint(record) == fingerprint(read)
    return fingerprint(_nameless(record)) == fingerprint(_nameless(read))


def _nameless(record: GameRecord) -> GameRecord:
    sides = tuple(replace(side, name="me" if side.me else "") for side in record.sides)
    return replace(record, sides=sides)


def _kept_by_content(
    me: Player, games: Sequence[CheckedGame], stored: Sequence[StoredGame]
) -> dict[str, StoredGame]:
    """As when a row was mended both in the sheet and on the site."""
    if not (games and stored):
        return {}
    records = _records(me, stored)
    keys = {game.source_key for game in games}
    alike = defaultdict(list)
    for earlier in reversed(stored):
        if earlier.pk in records:
            # One whose key is still in use can stay only as that game, or the key would clash.
            only_as = earlier.source_key if earlier.source_key in keys else ""
            alike[fingerprint(records[earlier.pk]), only_as].append(earlier)
    kept = {}
    for game in games:
        content = fingerprint(as_named_here(me, game.record))
        if found := alike.get((content, game.source_key)) or alike.get((content, "")):
            kept[game.source_key] = found.pop()
    return kept


def _records(me: Player, games: Sequence[StoredGame]) -> dict[int, GameRecord]:
    return {
        game.pk: game.record(me)
        for batch in in_batches([game.pk for game in games], ROWS_A_STEP)
        for game in Game.objects.filter(pk__in=batch).with_sides()
    }


def _others(games: Sequence[CheckedGame], kept: dict[str, StoredGame]) -> list[CheckedGame]:
    return [game for game in games if game.source_key not in kept]


def _removed(stored: dict[str, StoredGame], kept: dict[str, StoredGame]) -> list[StoredGame]:
    staying = {game.pk for game in kept.values()}
    return [game for game in stored.values() if game.pk not in staying and not game.is_deleted]


def _is_a_correction(replacement: Replacement, games: Sequence[CheckedGame]) -> bool:
    """An older or shorter copy of a sheet must not take games away unless the user says so."""
    removed = {game.pk for game in replacement.removed}
    losing = [c for c in replacement.copies if any(game.pk in removed for game in c.games)]
    if all(copy.is_same_bytes for copy in losing):
        return True
    if not all(copy.is_sure for copy in losing) or len(replacement.kept) == len(games):
        return False
    dates = sorted(game.record.date for game in games if game.record.date)
    lost_dates = [game.date for game in replacement.removed if game.date]
    outside = [date for date in lost_dates if not dates or not dates[0] <= date <= dates[-1]]
    return len(outside) <= 1  # one may be a mistyped year
