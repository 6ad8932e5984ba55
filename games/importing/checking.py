import datetime
import hashlib
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.formats import Entry, FileFault, Options, Place, UnreadableFileError
from games.formats.army_json import NamedArmy
from games.formats.entries import Bye, Column, SheetOutline
from games.formats.event_json import EventRecord
from games.formats.library_json import Library
from games.formats.readers import read_file
from games.importing.answers import NOBODY
from games.rules import GameRecord, Problem, validate
from games.source_keys import fingerprint, source_key
from games.wording.problems import explain
from players.models import Player, latest_today
from players.names import MAX_NAME_LENGTH, name_key, one_line

_SEATS = ("player", "opponent", "red", "blue")


@dataclass(frozen=True, slots=True)
class CheckedGame:
    place: Place
    record: GameRecord
    source_key: str
    warnings: list[str]
    identity: str = ""
    other_keys: Sequence[str] = ()
    content: str = ""  # of a game with an id, the fingerprint of what the file says
    content_without_event: str = ""  # what that was while files had no event or round
    names_me: bool = True  # as `Entry.names_me`
    is_mapped: bool = False  # the user has said who one of its players is

    @property
    def is_move_record(self) -> bool:
        return self.place.unit == "file"

    @property
    def where(self) -> str:
        return where(self.place)


@dataclass(frozen=True, slots=True)
class Refusal:
    where: str
    reasons: list[str]
    cells: Sequence[str] = ()
    players: Sequence[str] = ()  # as a sheet's row names them
    is_bye: bool = False


@dataclass
class CheckedFile:
    name: str
    games: list[CheckedGame] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    skipped: list[Refusal] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    readable: bool = True
    names_opponent: bool = False
    columns: Sequence[Column] = ()
    outline: SheetOutline = field(default_factory=SheetOutline)
    needs_date_order: bool = False
    editions: Mapping[str, int] = field(default_factory=dict)
    armies: Sequence[NamedArmy] = ()
    library: Library = field(default_factory=Library)
    byes: Sequence[Bye] = ()
    events: Sequence[EventRecord] | None = None
    digest: str = ""  # of its bytes
    guessed_me: str = ""  # the winner in a sheet who is taken for the user, as nobody else fits

    @property
    def is_move_record(self) -> bool:
        return bool(self.games) and self.games[0].is_move_record

    @property
    def awaits_an_answer(self) -> bool:
        return self.needs_date_order or any(not asked.chosen for asked in self.outline.questions)

    @property
    def has_only_opponents(self) -> bool:
        """A sheet of the user's own games, in which they need no name."""
        roles = {column.role for column in self.columns}
        return "opponent" in roles and "player" not in roles

    @property
    def names_me(self) -> bool:
        return any(side.me for game in self.games for side in game.record.sides)


def unreadable(name: str, reason: str, place: Place | None = None) -> CheckedFile:
    return CheckedFile(name, refused=[Refusal(where(place or Place()), [reason])], readable=False)


def check_file(name: str, data: bytes, options: Options, *, today: datetime.date) -> CheckedFile:
    try:
        reading = read_file(data, options)
    except UnreadableFileError as error:
        file = unreadable(name, explain(error.problem), error.place)
        return replace(
            file,
            columns=error.columns,
            outline=error.outline,
            needs_date_order=error.problem.code is FileFault.AMBIGUOUS_DATES,
        )
    checked = CheckedFile(name, names_opponent=bool(options.opponent), columns=reading.columns)
    checked.outline = reading.outline
    checked.digest = hashlib.sha256(data).hexdigest()
    checked.editions = reading.editions
    checked.armies = reading.armies
    checked.library = reading.library
    checked.byes = reading.byes
    checked.events = reading.events
    checked.remarks += map(explain, reading.remarks)
    checked.guessed_me = _guessed_me(reading.remarks)
    keys = _SourceKeys()
    for entry in reading.entries:
        record = entry.record
        faults = list(entry.problems)
        key = _Keys("")
        if record:
            key = keys.of(entry, record)
            problems = [*validate(record, today=today), *key.clashes]
            faults = [problem for problem in problems if not problem.is_warning]
        if faults or not record:
            left_out = checked.skipped if entry.is_skipped else checked.refused
            reasons = [explain(fault, record) for fault in faults]
            players = _players_in(entry.cells, reading.columns)
            is_bye = any(fault.code is FileFault.BYE for fault in faults)
            left_out.append(Refusal(where(entry.place), reasons, entry.cells, players, is_bye))
        else:
            warnings = [explain(problem, record) for problem in (*entry.problems, *problems)]
            checked.games.append(
                CheckedGame(
                    place=entry.place,
                    record=record,
                    source_key=key.own,
                    warnings=warnings,
                    identity=entry.identity,
                    other_keys=key.others,
                    content=keys.content_by_id.get(entry.identity, ""),
                    content_without_event=_content_without_event(entry) if entry.identity else "",
                    names_me=entry.names_me,
                )
            )
    return checked


def _guessed_me(remarks: Sequence[Problem]) -> str:
    guesses = (remark for remark in remarks if remark.code is FileFault.OWNER_IS_THE_WINNER)
    return next((str(guess.values["name"]) for guess in guesses), "")


def _players_in(cells: Sequence[str], columns: Sequence[Column]) -> list[str]:
    seats = zip(cells, columns, strict=False)
    names = (one_line(cell) for cell, column in seats if column.role in _SEATS)
    return [name for name in names if name_key(name) and len(name) <= MAX_NAME_LENGTH]


def own_names(me: Player) -> list[str]:
    """The user's name in their log, as in exports, and its other spellings."""
    return [me.name, *me.spellings.values_list("name", flat=True)]


def check_for(me: Player, name: str, data: bytes, options: Options) -> CheckedFile:
    """Unless they say otherwise, the user goes by their handle or by one of their own names."""
    handle = me.user.username if me.user and not me.log.is_club else me.name
    today = me.user.last_playable_day() if me.user else latest_today()
    also_me = options.also_me or own_names(me)
    said = replace(
        options,
        me=options.me or handle,
        is_me_said=bool(options.me),
        also_me=also_me,
        zone=me.user.zone if me.user and me.user.time_zone else None,
    )
    file = check_file(name, data, said, today=today)
    if not file.names_me and options.me != NOBODY:
        keys = {name_key(known_as) for known_as in (handle, *also_me)}
        file.games = [_with_me(game, keys, options.opponent) for game in file.games]
    return file


def _with_me(game: CheckedGame, keys: Container[str], opponent: str) -> CheckedGame:
    own = next((side for side in game.record.sides if name_key(side.name) in keys), None)
    if own is None:
        return game
    sides = [replace(side, me=side is own) for side in game.record.sides]
    if opponent and game.is_move_record:
        sides = [side if side.me else replace(side, name=opponent) for side in sides]
    return replace(game, record=replace(game.record, sides=tuple(sides)))


class _Keys(NamedTuple):
    own: str
    others: Sequence[str] = ()  # under which a log may have the game already
    clashes: Sequence[Problem] = ()


class _SourceKeys:
    """Within one file, games are told apart by their id, or else by content and count."""

    def __init__(self) -> None:
        self._alike: Counter[str] = Counter()
        self._alike_in_events: Counter[str] = Counter()
        self._alike_to_0_2: Counter[str] = Counter()
        self.content_by_id: dict[str, str] = {}

    def of(self, entry: Entry, record: GameRecord) -> _Keys:
        content = _content(record, names_me=entry.names_me)
        if entry.identity:
            clash = Problem(FileFault.REPEATED_ID, "id", values={"text": entry.identity})
            is_same_game = self.content_by_id.setdefault(entry.identity, content) == content
            others = tuple(map(id_key, entry.other_identities))
            return _Keys(id_key(entry.identity), others, [] if is_same_game else [clash])
        plain = _content_without_event(entry) or content
        plain_key = _counted(plain, self._alike)
        former = plain
        if entry.former and entry.former.record:
            former = _content(entry.former.record, names_me=entry.former.names_me)
        former_key = _counted(former, self._alike_to_0_2)
        earlier = [former_key] if entry.former else []
        if entry.without_event is None:
            return _Keys(plain_key, earlier)
        # The file may have been imported while its events and rounds were passed over.
        return _Keys(_counted(content, self._alike_in_events), [plain_key, *earlier])


def _counted(content: str, seen: Counter[str]) -> str:
    seen[content] += 1
    return source_key("content", content, seen[content])


def _content_without_event(entry: Entry) -> str:
    """Empty for an entry that has neither an event nor a round."""
    record = entry.without_event
    return _content(record, names_me=entry.names_me) if record else ""


def _content(record: GameRecord, *, names_me: bool) -> str:
    if not names_me:
        sides = tuple(replace(side, name="") if side.me else side for side in record.sides)
        record = replace(record, sides=sides)
    return fingerprint(record)


def id_key(identity: str) -> str:
    return source_key("id", identity)


_PLACES = {
    "row": gettext_noop("row %(number)d"),
    "move": gettext_noop("move %(number)d"),
    "play": gettext_noop("play %(number)d"),
    "game": gettext_noop("game %(number)d"),
    "file": gettext_noop("whole file"),
}


def where(place: Place) -> str:
    return _(_PLACES[place.unit]) % {"number": place.number}
