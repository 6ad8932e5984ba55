"""The set-ups of games, as one user knows them: from a move record, or because they typed them.

What a user typed is kept with one copy of a game, and they see it on every copy that they can open.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from django.db.models import F, QuerySet

from games.models import Game, GameQuerySet, NotedSetups, Side
from games.rules import RULESETS, Army, Colour, GameRecord, MoveRecord, Setup
from games.rules.packing import unpack_army
from games.rules.setups import UNKNOWN, setup_problems
from games.setups.seats import seated_in_reverse
from players.models import Log, Player, User

BySeat = tuple[Setup | None, Setup | None]
NO_SETUPS: BySeat = (None, None)


def record_with_setups(game: Game, me: Player) -> GameRecord:
    """For that user's own eyes. Whatever goes to someone else takes `Game.record` instead."""
    return records_with_setups([game], me)[0]


def records_with_setups(games: Sequence[Game], me: Player) -> list[GameRecord]:
    """As `record_with_setups`, for up to some hundreds of games with their sides."""
    key_of = {game.common_key: game.pk for game in games}
    notes = NotedSetups.objects.filter(noted_by=me.user_id or 0, game__common_key__in=key_of)
    typed = _typed(notes, key_of)
    return [
        with_setups(game.record(me), typed[game.pk]) if game.pk in typed else game.record(me)
        for game in games
    ]


def known_setups(user: User, games: GameQuerySet) -> dict[int, BySeat]:
    """By game, for those of one log of which the user knows a set-up. It loads no whole game."""
    notes = NotedSetups.objects.filter(noted_by=user)
    noted = games.filter(common_key__in=notes.values("game__common_key"))
    typed = _typed(notes, dict(noted.values_list("common_key", "pk")))
    known = _that_still_fit(typed, noted) if typed else {}
    first_sides = Side.objects.filter(game__in=games.exclude(setup=b""), seat=0)
    for game, colour, squares in first_sides.values_list("game", "colour", "game__setup"):
        board = MoveRecord(bytes(squares), moves=b"")
        known[game] = (board.setup_of(Colour(colour)), board.setup_of(Colour(colour).opposite))
    return known


def setups_version(user: User) -> list[UUID]:
    """For the key of a cache. It changes when any set-up that the user knows may have."""
    logs = Log.objects.filter(memberships__user=user).order_by("pk")
    return list(logs.values_list("version", flat=True))


def with_setups(record: GameRecord, setups: BySeat) -> GameRecord:
    """A set-up is left out if someone has since given the game an army that it does not fit."""
    sides = list(record.sides)
    for seat, setup in enumerate(setups):
        if setup and not record.board and fits(setup, record.army_of(sides[seat])):
            sides[seat] = replace(sides[seat], setup=setup)
    return replace(record, sides=tuple(sides))


def fits(setup: Setup, army: Army | None) -> bool:
    """No set-up fits a side without an army, as in a card game."""
    return army is not None and not any(setup_problems(setup, army))


def insert_setups(games: Iterable[Game], records: Iterable[GameRecord]) -> None:
    """Of new games, for whoever entered them. No query is made unless there is a set-up."""
    NotedSetups.objects.bulk_create(
        _note(game, game.entered_by_id, record)
        for game, record in zip(games, records, strict=True)
        if game.entered_by_id and has_setups(record)
    )


def replace_setups(game: Game, user: int, record: GameRecord) -> None:
    NotedSetups.objects.filter(noted_by=user, game__common_key=game.common_key).delete()
    if has_setups(record):
        _note(game, user, record).save()


def swap_setups(game: Game) -> None:
    """Everyone's, for a game whose players have changed seats."""
    game.noted_setups.update(first=F("second"), second=F("first"))


def has_setups(record: GameRecord) -> bool:
    return any(side.setup for side in record.sides)


def better_known(squares: str, other: str) -> str:
    """Of two notes of one side, the one with more known squares, or else the first."""
    return max(squares, other, key=lambda noted: len(noted) - noted.count(UNKNOWN))


def _note(game: Game, user: int, record: GameRecord) -> NotedSetups:
    first, second = (side.setup.squares if side.setup else "" for side in record.sides)
    return NotedSetups(game=game, noted_by_id=user, first=first, second=second)


def _that_still_fit(typed: dict[int, BySeat], games: GameQuerySet) -> dict[int, BySeat]:
    """As `with_setups` leaves them."""
    sides = Side.objects.filter(game__in=games).values_list("game", "seat", "army", "game__ruleset")
    armies = {
        (game, seat): unpack_army(bytes(own)) if own else RULESETS[ruleset].army
        for game, seat, own, ruleset in sides
    }
    fitting: dict[int, BySeat] = {}
    for game, setups in typed.items():
        first, second = (
            setup if setup and fits(setup, armies.get((game, seat))) else None
            for seat, setup in enumerate(setups)
        )
        if first or second:
            fitting[game] = (first, second)
    return fitting


def _typed(notes: QuerySet[NotedSetups], key_of: dict[UUID, int]) -> dict[int, BySeat]:
    """`key_of` leads from a common key to the copy whose seats the answer follows."""
    rows = notes.filter(game__is_staged=False).order_by("pk")
    found = {
        (game, key_of[common_key]): (first, second)
        for game, common_key, first, second in rows.values_list(
            "game", "game__common_key", "first", "second"
        )
        if common_key in key_of
    }
    in_reverse = seated_in_reverse(found)
    # Games that were tied afterwards may each have a note.
    joined: dict[int, tuple[str, str]] = {}
    for (game, copy), squares in found.items():
        first, second = squares[::-1] if (game, copy) in in_reverse else squares
        earlier_first, earlier_second = joined.get(copy, ("", ""))
        joined[copy] = (better_known(first, earlier_first), better_known(second, earlier_second))
    return {
        copy: (Setup(first) if first else None, Setup(second) if second else None)
        for copy, (first, second) in joined.items()
    }
