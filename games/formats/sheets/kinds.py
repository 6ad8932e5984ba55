"""What the cells of a column are, whatever its title."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto

from games.formats.dates import lacks_only_a_year, looks_like_a_date
from games.formats.sheets.marks import is_result, number_in, pair_in
from games.formats.words import (
    COLOUR_LETTERS,
    COLOUR_WORDS,
    ENDING_WORDS,
    RULESET_WORDS,
    YES_NO,
    plain,
    ruleset_of,
)

_MOST = 0.66  # of the cells, which leaves room for a typo in a sheet of three rows
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")
EXPORTED_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
COUNTER = re.compile(
    r"(#|g|no|nr|game|match|round|spel|partij|potje|ronde|spiel|partie|runde|jeu|partida)"
    r"[ .#-]*\d+|\d+(\.|st|nd|rd|th|e|ste|de)( (game|match|spel|partij|potje|spiel|partie))?",
    re.I,
)


class Kind(Enum):
    EMPTY = auto()
    DATES = auto()
    NUMBERS = auto()
    COUNTERS = auto()  # "Game 1", "#2"
    SCORE_PAIRS = auto()
    YES_NO = auto()
    COLOURS = auto()
    RESULTS = auto()
    RULESETS = auto()
    ENDINGS = auto()
    NAMES = auto()
    TEXT = auto()


def _is_a_score_pair(cell: str) -> bool:
    return pair_in(cell) is not None and not _TIME_OF_DAY.fullmatch(cell)


def _is_a_name(cell: str) -> bool:
    is_short = len(cell) <= 40 and len(cell.split()) <= 4
    return cell[0].isalpha() and is_short and not lacks_only_a_year(cell)


# The first test that most cells pass gives the kind.
_TESTS: dict[Kind, Callable[[str], object]] = {
    Kind.DATES: looks_like_a_date,
    Kind.NUMBERS: lambda cell: number_in(cell) is not None,
    Kind.COUNTERS: COUNTER.fullmatch,
    Kind.SCORE_PAIRS: _is_a_score_pair,
    Kind.COLOURS: lambda cell: plain(cell) in COLOUR_WORDS or plain(cell) in COLOUR_LETTERS,
    Kind.YES_NO: lambda cell: cell.casefold() in YES_NO,
    Kind.RESULTS: lambda cell: is_result(cell) or _is_a_score_pair(cell),
    Kind.RULESETS: lambda cell: plain(cell) in RULESET_WORDS or ruleset_of(cell),
    Kind.ENDINGS: lambda cell: plain(cell) in ENDING_WORDS,
    Kind.NAMES: _is_a_name,
}
# An R or an N is also a result, so one other result among them decides.
_ALSO_RESULTS = (Kind.COLOURS, Kind.YES_NO)


def kind_of(cells: Sequence[str]) -> Kind:
    filled = [cell for cell in cells if cell]
    if not filled:
        return Kind.EMPTY
    for kind, test in _TESTS.items():
        others = [cell for cell in filled if not test(cell)]
        if kind in _ALSO_RESULTS and any(len(cell) == 1 and is_result(cell) for cell in others):
            continue
        if len(others) <= (1 - _MOST) * len(filled):
            return kind
    return Kind.TEXT
