"""What the readers of other trackers share: which plays count, and as what."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from games.formats.entries import MAX_GAMES, Entry, FileFault, Options, Place, UnreadableFileError
from games.formats.move_records import told_apart
from games.formats.words import COLOUR_WORDS, plain, ruleset_of
from games.rules import GameRecord, Problem, Result, SideRecord
from games.rules.validation import EARLIEST_DATE
from players.names import name_key

STRATEGO_IDS = ("1917", "232822", "40432")
MAX_QUANTITY = 100


class Seat(NamedTuple):
    name: str
    has_won: bool
    role: str
    is_owner: bool


@dataclass(frozen=True, kw_only=True)
class TrackedPlay:
    keys: Sequence[str]  # by which it may be known, the best first
    bgg_game: str
    title: str
    date: str
    seats: Sequence[Seat]
    minutes: int
    place: str
    notes: str
    quantity: int = 1
    excluded: FileFault | None = None


def entries_of(plays: Iterable[TrackedPlay], options: Options) -> list[Entry]:
    entries = list(islice(_entries(plays, options), MAX_GAMES + 1))
    if len(entries) > MAX_GAMES:
        raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    return entries


def _entries(plays: Iterable[TrackedPlay], options: Options) -> Iterator[Entry]:
    seen: set[str] = set()
    for number, play in enumerate(plays, 1):
        place = Place("play", number)
        if fault := _left_out(play, seen):
            problem = Problem(fault, "file", values={"text": play.title, "limit": MAX_QUANTITY})
            yield Entry(place, None, [problem], is_skipped=fault is not FileFault.TOO_MANY_AT_ONCE)
            continue
        seen.update(play.keys[-1:])
        record = _record(play, options)
        warnings = [] if record.date else [Problem(FileFault.UNDATED, "date")]
        for count in range(1, play.quantity + 1):
            identity, *others = [f"{key} {count}" for key in play.keys] or [""]
            yield Entry(place, record, warnings, identity, other_identities=others)


def _left_out(play: TrackedPlay, seen: set[str]) -> FileFault | None:
    has_id = play.bgg_game not in ("", "0")
    faults = {
        FileFault.OTHER_GAME: play.bgg_game not in STRATEGO_IDS
        if has_id
        else not ruleset_of(play.title),
        FileFault.REPEATED_PLAY: seen.intersection(play.keys[-1:]),
        play.excluded: play.excluded,
        FileFault.NOT_TWO_PLAYERS: len(play.seats) != 2
        or play.excluded is FileFault.NOT_TWO_PLAYERS,
        FileFault.NO_RESULT: not any(seat.has_won for seat in play.seats),
        FileFault.TOO_MANY_AT_ONCE: play.quantity > MAX_QUANTITY,
    }
    return next((fault for fault, applies in faults.items() if applies), None)


def _record(play: TrackedPlay, options: Options) -> GameRecord:
    first, second = play.seats
    result = (
        Result.DRAW
        if first.has_won and second.has_won
        else Result.WIN
        if first.has_won
        else Result.LOSS
    )
    own, other = (COLOUR_WORDS.get(plain(seat.role)) for seat in play.seats)
    colour = None if own == other else own or (other and other.opposite)
    names = told_apart([seat.name or "Anonymous" for seat in play.seats])
    is_me = [name_key(name) == name_key(options.me) for name in names]
    if not options.is_me_said and (first.is_owner or second.is_owner):
        is_me = [first.is_owner, second.is_owner and not first.is_owner]
    sides = zip(
        names, (result, result.opposite), (colour, colour and colour.opposite), is_me, strict=True
    )
    return GameRecord(
        sides=tuple(SideRecord(name, outcome, side, me=me) for name, outcome, side, me in sides),
        date=_date(play.date),
        ruleset=ruleset_of(play.title) or "classic",
        # A record of several games does not say whether its length is that of one game or of all.
        minutes=play.minutes if play.minutes > 0 and play.quantity == 1 else None,
        place=play.place,
        notes=play.notes,
    ).completed()


def _date(text: str) -> datetime.date | None:
    try:
        date = datetime.date.fromisoformat(text[:10])
    except ValueError:
        return None
    return date if date >= EARLIEST_DATE else None


def whole(value: object) -> int:
    """Zero for whatever is no plain number."""
    text = str(value).strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0
