"""What the readers of other trackers share: which plays count, and as what."""

import datetime
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.formats.entries import (
    MAX_GAMES,
    Entry,
    FileFault,
    Options,
    Place,
    Reading,
    UnreadableFileError,
)
from games.formats.move_records import told_apart
from games.formats.words import COLOUR_WORDS, is_bye, is_the_usual_game, plain, ruleset_of
from games.rules import GameRecord, Problem, Result, SideRecord
from games.rules.rulesets import OTHER_EDITION
from games.rules.validation import EARLIEST_DATE, MAX_LENGTHS
from players.names import name_key, one_line

STRATEGO_IDS = ("1917", "232822", "40432")
MAX_QUANTITY = 100
# Readers cut names, titles and places here. What is cut is still refused as too long.
LONGEST_NAME = 300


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

    @property
    def is_stratego(self) -> bool:
        if self.bgg_game in ("", "0"):
            return ruleset_of(self.title) is not None
        return self.bgg_game in STRATEGO_IDS

    @property
    def is_other_edition(self) -> bool:
        return not self.is_stratego and "stratego" in self.title.casefold()

    @property
    def edition(self) -> str:
        """Its name, if it has other pieces than the usual game."""
        if self.is_other_edition and not is_the_usual_game(self.title):
            return one_line(self.title)[: MAX_LENGTHS["edition"]]
        return ""


def read_plays(
    plays: Iterable[TrackedPlay], options: Options, remarks: Sequence[Problem] = ()
) -> Reading:
    kept_editions = {name_key(title) for title in options.editions}
    editions: Counter[str] = Counter()
    entries: list[Entry] = []
    seen: set[str] = set()
    for number, play in enumerate(plays, 1):
        place = Place("play", number)
        is_repeated = not seen.isdisjoint(play.keys[-1:])
        if play.is_other_edition and not is_repeated:
            editions[one_line(play.title)] += 1
        if fault := _other_game(play, kept_editions) or _no_game(play, is_repeated=is_repeated):
            entries.append(_left_out(place, play, fault))
        else:
            entries += _games(place, play, options)
        if fault in (None, FileFault.OTHER_EDITION):
            seen.update(play.keys[-1:])
        if len(entries) > MAX_GAMES:
            raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    return Reading(entries, remarks, editions=dict(editions))


def _other_game(play: TrackedPlay, kept_editions: Container[str]) -> FileFault | None:
    if play.is_other_edition:
        return None if name_key(play.title) in kept_editions else FileFault.OTHER_EDITION
    return None if play.is_stratego else FileFault.OTHER_GAME


def _no_game(play: TrackedPlay, *, is_repeated: bool) -> FileFault | None:
    if is_repeated:
        return FileFault.REPEATED_PLAY
    if play.excluded:
        return play.excluded
    if len(play.seats) != 2:
        return FileFault.NOT_TWO_PLAYERS
    if any(is_bye(seat.name) and not seat.is_owner for seat in play.seats):
        return FileFault.BYE
    if not any(seat.has_won for seat in play.seats):
        return FileFault.NO_RESULT
    if play.quantity > MAX_QUANTITY:
        return FileFault.TOO_MANY_AT_ONCE
    return None


def _left_out(place: Place, play: TrackedPlay, fault: FileFault) -> Entry:
    if fault is FileFault.TOO_MANY_AT_ONCE:
        return Entry(place, None, [Problem(fault, "file", values={"limit": MAX_QUANTITY})])
    problem = Problem(fault, "file", values={"text": play.title})
    return Entry(place, None, [problem], is_skipped=True)


def _games(place: Place, play: TrackedPlay, options: Options) -> Iterator[Entry]:
    record = _record(play, options)
    warnings = [] if record.date else [Problem(FileFault.UNDATED, "date")]
    for count in range(1, play.quantity + 1):
        identity, *others = [f"{key} {count}" for key in play.keys] or [""]
        yield Entry(place, record, warnings, identity, other_identities=others)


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
    is_a_reprint = play.is_other_edition and not play.edition
    return GameRecord(
        sides=tuple(SideRecord(name, outcome, side, me=me) for name, outcome, side, me in sides),
        date=_date(play.date),
        ruleset=OTHER_EDITION if play.edition else ruleset_of(play.title) or "classic",
        edition=play.edition,
        # A record of several games does not say whether its length is that of one game or of all.
        minutes=play.minutes if play.minutes > 0 and play.quantity == 1 else None,
        place=play.place,
        notes=f"{play.title}\n{play.notes}".strip() if is_a_reprint else play.notes,
    ).completed()


def _date(text: str) -> datetime.date | None:
    try:
        date = datetime.date.fromisoformat(text[:10].replace("/", "-"))
    except ValueError:
        return None
    return date if date >= EARLIEST_DATE else None


def whole(value: object) -> int:
    """Zero for whatever is no plain number."""
    text = str(value).strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0
