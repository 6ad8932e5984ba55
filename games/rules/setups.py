"""A side's set-up: its four rows, as its owner sees them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import ne
from typing import Self

from games.rules.army import Army
from games.rules.pieces import RANKS, Rank
from games.rules.problems import Fault, Problem

ROWS = 4
COLUMNS = 10
SPOTS = range(ROWS * COLUMNS)  # from the front row's left to the back row's right

EMPTY = "."
UNKNOWN = "?"
LETTERS: Mapping[Rank, str] = dict(zip(RANKS, "M98765432SBF", strict=True))
RANK_OF_LETTER: Mapping[str, Rank] = {letter: rank for rank, letter in LETTERS.items()}
_MARKS = frozenset({*RANK_OF_LETTER, EMPTY, UNKNOWN})


@dataclass(frozen=True, slots=True)
class Setup:
    squares: str  # a letter for each of the SPOTS

    def __post_init__(self) -> None:
        if len(self.squares) != len(SPOTS) or not _MARKS.issuperset(self.squares):
            raise ValueError(f"not a set-up: {self.squares!r}")

    @classmethod
    def parse(cls, text: str) -> Self:
        """From four rows of ten letters joined by "/", as `str` gives. ValueError otherwise."""
        rows = text.strip().upper().split("/")
        if any(len(row) != COLUMNS for row in rows):
            raise ValueError(f"not a set-up: {text!r}")
        return cls("".join(rows))

    def __str__(self) -> str:
        return "/".join(self.rows)

    @property
    def rows(self) -> list[str]:
        """The front row first."""
        return [self.squares[start : start + COLUMNS] for start in SPOTS[::COLUMNS]]

    @property
    def is_complete(self) -> bool:
        return UNKNOWN not in self.squares

    @property
    def is_blank(self) -> bool:
        """Whether nothing at all is known of it."""
        return not self.squares.strip(UNKNOWN)

    def pieces(self) -> Army:
        """Those that are known. Of a complete set-up, that is its army."""
        return Army({rank: self.squares.count(letter) for rank, letter in LETTERS.items()})

    def rank_at(self, spot: int) -> Rank | None:
        """None for an empty square, and for an unknown one."""
        return RANK_OF_LETTER.get(self.squares[spot])

    def spots_of(self, rank: Rank) -> list[int]:
        return [spot for spot, letter in enumerate(self.squares) if letter == LETTERS[rank]]

    def mirrored(self) -> Self:
        """With left and right exchanged."""
        return type(self)("".join(row[::-1] for row in self.rows))

    def differences(self, other: "Setup") -> int:
        """On how many squares. One swap makes two."""
        return sum(map(ne, self.squares, other.squares))

    def could_be(self, other: "Setup") -> bool:
        """Whether all that is known of this one is so in the other."""
        pairs = zip(self.squares, other.squares, strict=True)
        return all(own in (UNKNOWN, theirs) for own, theirs in pairs)


BLANK = Setup(UNKNOWN * len(SPOTS))


def setup_problems(setup: Setup, army: Army, seat: int | None = None) -> Iterator[Problem]:
    """None, exactly if the unknown squares can be filled so that it holds this army."""
    placed = setup.pieces()
    for rank, count in placed.items():
        limit = army.get(rank, 0)
        if count > limit:
            fault = Fault.SETUP_HAS_TOO_MANY if limit else Fault.SETUP_HAS_OTHER_RANK
            yield Problem(fault, "setup", seat, {"rank": rank, "count": count, "limit": limit})
    missing = Counter(army) - Counter(placed)
    if missing.total() > setup.squares.count(UNKNOWN):
        yield Problem(Fault.SETUP_LACKS_PIECES, "setup", seat, {"missing": Army(missing)})
