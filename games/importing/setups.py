"""What an import adds besides games: set-ups for games that the log has, a library and notes.

Nothing that the user has here is replaced, so adding the same again is harmless.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from uuid import UUID

from django.db.models import Q

from games import services
from games.formats.library_json import Library, NamedSetup, NoteOnPlayer
from games.importing.checking import CheckedGame
from games.importing.planning import Plan
from games.models import Game
from games.player_notes import add_to_own_log, note_on
from games.rules import GameRecord
from games.setups.noted import BySeat, has_setups, records_with_setups
from games.setups.saved import MOST_SAVED_SETUPS, TooManySetupsError, save_setup
from jobs.batches import ROWS_A_STEP, in_batches
from players.models import Player, User
from players.spellings import resolve_names


def has_more_setups(me: Player, plans: Sequence[Plan]) -> bool:
    """Whether the import would add any."""
    if me.user is None:
        return False
    for plan in plans:
        library = plan.file.library
        if _missing_from_library(me.user, library) or _missing_notes(me.user, library):
            return True
    return any(True for plan in plans for _found in _fuller(me, plan.already_there))


def add_library(me: Player, library: Library) -> int:
    """Says how many set-ups and notes were added."""
    user = me.user
    if user is None:
        return 0
    setups = _missing_from_library(user, library)
    for named in setups:
        with suppress(TooManySetupsError):  # one was saved by hand meanwhile
            save_setup(user, named.name, named.setup, named.notes, earlier=named.earlier)
    notes = _missing_notes(user, library)
    for name, text in notes:
        add_to_own_log(user=user, name=name, text=text)
    return len(setups) + len(notes)


def add_to_games(me: Player, games: Sequence[CheckedGame]) -> int:
    """Says how many of these games, which the log has already, got a set-up."""
    added = 0
    for game, setups in _fuller(me, games):
        # The game may have been given other armies here, which the file's set-up does not fit.
        with suppress(services.ImpossibleGameError, services.EditConflictError):
            services.note_setups(me=me, game=game, setups=setups)
            added += 1
    return added


def _missing_from_library(user: User, library: Library) -> list[NamedSetup]:
    """As far as there is room."""
    if not library.setups:
        return []
    saved = list(user.own_log.saved_setups.values_list("name", "squares"))
    missing = [named for named in library.setups if (named.name, named.setup.squares) not in saved]
    return missing[: max(MOST_SAVED_SETUPS - len(saved), 0)]


def _missing_notes(user: User, library: Library) -> list[NoteOnPlayer]:
    if not library.player_notes:
        return []
    players = resolve_names(user.own_log, [note.player for note in library.player_notes])
    return [
        note
        for note in library.player_notes
        if note.player not in players
        or note.text.strip() not in note_on(players[note.player], user)
    ]


def _fuller(me: Player, games: Sequence[CheckedGame]) -> Iterator[tuple[Game, BySeat]]:
    """Each stored game of which the file has a set-up that the user lacks, with both together."""
    for batch in in_batches([game for game in games if has_setups(game.record)], ROWS_A_STEP):
        by_key = {game.source_key: game.record for game in batch}
        by_address = {uuid: game.record for game in batch if (uuid := _as_uuid(game.identity))}
        typed_only = me.log.games.counted().filter(setup=b"").with_sides()
        stored = list(typed_only.filter(Q(source_key__in=by_key) | Q(uuid__in=by_address)))
        for game, here in zip(stored, records_with_setups(stored, me), strict=True):
            read = _seated_as(here, by_key.get(game.source_key) or by_address[game.uuid])
            if read is None:
                continue
            had = [side.setup for side in here.sides]
            first, second = (own or side.setup for own, side in zip(had, read.sides, strict=True))
            if [first, second] != had:
                yield game, (first, second)


def _seated_as(here: GameRecord, read: GameRecord) -> GameRecord | None:
    """The file's game with its sides in the stored one's order, if they can be told apart."""

    def marks(record: GameRecord) -> list[object]:
        return [(side.me, side.result, side.colour) for side in record.sides]

    def names(record: GameRecord) -> list[object]:
        return [side.name for side in record.sides]

    for telling in (names, marks):
        fitting = [game for game in (read, read.swapped()) if telling(game) == telling(here)]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _as_uuid(identity: str) -> UUID | None:
    try:
        return UUID(identity)
    except ValueError:
        return None
