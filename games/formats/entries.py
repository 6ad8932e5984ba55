"""What every reader gives and raises."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from games.formats.army_json import NamedArmy
from games.formats.event_json import EventRecord
from games.formats.library_json import Library
from games.rules import GameRecord, Problem, Result

MAX_FILE_BYTES = 50_000_000
MAX_RECORD_BYTES = 2_000_000
MAX_GAMES = 100_000
MAX_CELLS = 5_000_000
MAX_FILLED_CELLS = 2_000_000


class FileFault(StrEnum):
    TOO_LARGE = auto()
    TOO_MANY_GAMES = auto()
    NOT_TEXT = auto()
    BROKEN_CSV = auto()
    NO_HEADER = auto()
    REPEATED_COLUMN = auto()
    AMBIGUOUS_DATES = auto()
    EXTRA_CELLS = auto()
    MISSING_CELL = auto()
    BAD_DATE = auto()
    BAD_NUMBER = auto()
    BAD_CHOICE = auto()
    BAD_LOSSES = auto()
    BAD_SETUP = auto()
    UNKNOWN_RANK = auto()
    REPEATED_RANK = auto()
    WINNER_DID_NOT_PLAY = auto()
    REPEATED_ID = auto()
    UNKNOWN_COLUMN = auto()
    CUT_OFF = auto()
    DOCTYPE = auto()
    NOT_A_RECORD = auto()
    UNREADABLE_MOVE = auto()
    BATTLE_DIFFERS = auto()
    RESULT_DIFFERS = auto()
    NO_FIXED_ARMY = auto()
    IS_A_ZIP = auto()
    BROKEN_ZIP = auto()
    BROKEN_MEMBER = auto()
    ENCRYPTED_MEMBER = auto()
    ZIP_IN_A_ZIP = auto()
    TOO_MANY_MEMBERS = auto()
    ZIP_TOO_LARGE = auto()
    NO_GAME_FILES = auto()
    OTHER_SPREADSHEET = auto()
    DOCUMENT = auto()
    WEB_PAGE = auto()
    OTHER_EDITION = auto()
    TOO_MANY_CELLS = auto()
    TOO_MANY_PARTS = auto()
    BROKEN_WORKBOOK = auto()
    WORKBOOK_TOO_LARGE = auto()
    OTHER_TABS = auto()
    BAD_RESULT = auto()
    LEFT_EMPTY = auto()
    ROUND_IN_NOTES = auto()
    EVENT_IN_NOTES = auto()
    UNDATED = auto()
    OTHER_GAME = auto()
    NO_RESULT = auto()
    NOT_TWO_PLAYERS = auto()
    INCOMPLETE = auto()
    IGNORED = auto()
    REPEATED_PLAY = auto()
    TOO_MANY_AT_ONCE = auto()
    NOT_ONE_USERS_PLAYS = auto()
    PAGES_MISSING = auto()
    OWNER_IS_THE_SENDER = auto()
    OTHER_VERSION = auto()
    BAD_FIELD = auto()
    NOT_A_NAME = auto()
    RUNNING_TOTALS = auto()
    MAY_BE_A_TOTAL = auto()
    BYE = auto()
    NO_LAYOUT = auto()
    CROSS_TABLE = auto()
    COUNTS = auto()
    COLUMN_TAKEN_FOR = auto()
    COLUMN_IS_ABOUT = auto()
    SAME_NAME = auto()
    OWNER_IS_THE_WINNER = auto()
    ONLY_TWO_PLAYERS = auto()
    GAMES_TWICE = auto()
    POINTS = auto()
    TAKEN_FOR_A_DRAW = auto()
    DRAWS_BESIDE = auto()
    EMPTY_IS_NO = auto()
    EMPTY_IS_ME = auto()
    OPEN_QUESTION = auto()
    ASSUMED_READING = auto()
    WHOSE_SCORE = auto()
    WHOSE_RESULT = auto()
    ZERO_AND_ONE = auto()
    NUMBER_OR_POINTS = auto()
    MAY_BE_TWICE = auto()
    EQUAL_SCORES = auto()
    SCORES_OR_PLACES = auto()
    EMPTY_EVENT = auto()


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


@dataclass(frozen=True, slots=True)
class SheetChoices:
    """What the user said about an earlier sheet. The fields are those of `Options`."""

    columns: Mapping[int, str] = field(default_factory=dict)
    readings: frozenset[str] = frozenset()
    results: Mapping[str, Result] = field(default_factory=dict)
    date_order: DateOrder | None = None  # used only where the dates themselves do not show it


@dataclass(frozen=True, slots=True)
class Options:
    """What the user says about a file that does not say it itself."""

    me: str
    file_name: str = ""
    date_order: DateOrder | None = None
    opponent: str = ""
    is_me_said: bool = True  # if not, `me` is only a fallback for a file that names no owner
    columns: Mapping[int, str] = field(default_factory=dict)  # roles, by the column's place
    readings: frozenset[str] = frozenset()  # the answers to a sheet's questions
    results: Mapping[str, Result] = field(default_factory=dict)  # what a sheet's own words mean
    remembered: Mapping[str, SheetChoices] = field(default_factory=dict)  # by a sheet's shape
    also_me: Sequence[str] = ()  # other names that the user goes by, unless `me` is said
    zone: datetime.tzinfo | None = None  # the user's, for time stamps that have a zone
    editions: frozenset[str] = frozenset()  # the titles of other Stratego games to keep


class Question(NamedTuple):
    """A sheet can be read in several ways, which give other results."""

    problem: Problem  # what is asked
    readings: Sequence[str]  # the possible answers; no two questions share one
    chosen: str = ""  # empty as long as the sheet cannot be read without an answer


class Column(NamedTuple):
    title: str
    role: str  # empty for one that is left out


class Place(NamedTuple):
    unit: Literal["row", "move", "play", "game", "file"] = "file"
    number: int = 0


class Bye(NamedTuple):
    """A round of an event without an opponent. It is no game, but counts in the event's table."""

    player: str
    event: str
    round: int
    date: datetime.date | None
    is_won: bool  # if the sheet scores it as less, the player missed that round


@dataclass(frozen=True, slots=True)
class Entry:
    """One game of a file: its record, not yet validated, and warnings; or why there is none."""

    place: Place
    record: GameRecord | None
    problems: Sequence[Problem] = ()
    identity: str = ""  # the file's own id for the game, if it has one
    names_me: bool = True  # False where the user's side has no name in the file itself
    is_skipped: bool = False  # not a game to keep, which is no fault of the file
    other_identities: Sequence[str] = ()  # under which another tracker's file may have brought it
    cells: Sequence[str] = ()  # a sheet's row as it stands
    former: "Entry | None" = None  # as 0.2.0 read the row, if that was with fewer details
    without_event: GameRecord | None = None  # as it was read while files had no event or round


@dataclass(frozen=True, slots=True)
class SheetOutline:
    """What the user may put right about a sheet, besides its columns."""

    shape: str = ""  # the same for another sheet with these columns
    examples: Sequence[Sequence[str]] = ()  # a few cells of each column
    questions: Sequence[Question] = ()
    unknown_results: Sequence[str] = ()  # words under a result that the site does not know


@dataclass(frozen=True, slots=True)
class Reading:
    entries: Sequence[Entry]
    remarks: Sequence[Problem] = ()  # about the file as a whole, and no reason to refuse it
    columns: Sequence[Column] = ()
    outline: SheetOutline = SheetOutline()
    # The plays of each other Stratego title, whether `Options.editions` keeps it or not.
    editions: Mapping[str, int] = field(default_factory=dict)
    armies: Sequence[NamedArmy] = ()  # the saved ones, in the site's own export
    library: Library = field(default_factory=Library)  # likewise
    byes: Sequence[Bye] = ()  # of a sheet, whose entries have these rows as skipped
    events: Sequence[EventRecord] | None = None  # None for any file but a club's export


class UnreadableFileError(Exception):
    """Nothing in the file can be trusted."""

    def __init__(self, fault: FileFault, row: int | None = None, **values: object) -> None:
        super().__init__(fault, row, values)
        self.problem = Problem(fault, "file", values=values)
        self.place = Place("row", row) if row else Place()
        self.columns: Sequence[Column] = ()  # of a sheet, so that the user can put them right
        self.outline = SheetOutline()


def check_size(data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise UnreadableFileError(FileFault.TOO_LARGE, megabytes=limit // 1_000_000)
