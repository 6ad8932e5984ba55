"""A sheet's columns, while their roles are worked out."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from xlsxwriter.utility import xl_col_to_name

from games.formats.entries import Column
from games.formats.sheets import titles
from games.formats.sheets.kinds import Kind, kind_of
from games.formats.sheets.marks import number_in
from games.formats.sheets.names import loose_key
from games.formats.sheets.table import Table

SCORE_OF = "score_of"  # the title is a player's name, and the cells are their scores
# "result", "score_1", "won" and "lost" are the first player's: `player`, `red` or `winner`.
ROLES = (
    *dict.fromkeys(titles.TITLES.values()),
    *("result_2", "score_1", "score_2", "won", "lost", "drawn", "pairing", SCORE_OF),
)


@dataclass
class SheetColumn:
    index: int
    title: str
    cells: Sequence[str]  # of the first rows
    has_a_namesake: bool
    role: str = ""
    is_said: bool = False  # by the user, so nothing changes it
    is_assumed: bool = False  # from its cells or its place, which a remark says
    owner: str = ""  # whose result or score its title says that it is

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.cells)

    @cached_property
    def word(self) -> str:
        return titles.word_of(self.title)

    @cached_property
    def keys(self) -> list[str]:
        """Its cells as names."""
        return [loose_key(cell) for cell in self.cells]

    @cached_property
    def numbers(self) -> list[float | None]:
        return [number_in(cell) for cell in self.cells]

    @property
    def hint(self) -> str:
        return titles.TITLES.get(self.word, "")

    @property
    def is_titled_opponent(self) -> bool:
        """And not Player 2, so its sheet is written from the other player's side."""
        return self.hint == "opponent" and titles.mark_of(self.word) is None

    @property
    def label(self) -> str:
        """With its letter in a spreadsheet, where its title does not tell it from the others."""
        letter = str(xl_col_to_name(self.index))
        if self.title and self.has_a_namesake:
            return f"{self.title} ({letter})"
        return self.title or letter

    @cached_property
    def differs_only_in_numbers(self) -> bool:
        """As Evening 1 and Evening 2 do."""
        cells = set(self.cells) - {""}
        stems = {re.sub(r"\d+", "", cell) for cell in cells}
        return self.kind is Kind.NAMES and len(cells) > 1 and len(stems) == 1

    @property
    def counts_wins(self) -> bool:
        """As "Games won" does, with more than one in a row."""
        is_of_wins = titles.Measure.WON in titles.measures_named_in(self.title)
        return is_of_wins and any(number and number > 1 for number in self.numbers)

    @property
    def counts_the_games(self) -> bool:
        is_numbered = self.kind is Kind.NUMBERS or self.differs_only_in_numbers
        is_named_so = self.hint in ("id", "game") and is_numbered
        runs_up = len(self.cells) > 2 and self.numbers == list(range(1, len(self.cells) + 1))
        return self.kind is Kind.COUNTERS or is_named_so or runs_up

    @property
    def was_read_by_0_2(self) -> bool:
        return self.is_said or titles.RELEASED_TITLES.get(self.word) == self.role


class Columns:
    def __init__(self, table: Table, said: Mapping[int, str], my_keys: Collection[str]) -> None:
        self.my_keys = my_keys
        rows = table.sample
        self._all = [
            SheetColumn(index, title, [row[index] for row in rows], table.titles.count(title) > 1)
            for index, title in enumerate(table.titles)
        ]
        for column in self._all:
            column.role = said.get(column.index, "")
            column.is_said = column.index in said or column.title == titles.REASON_TITLE

    def __iter__(self) -> Iterator[SheetColumn]:
        return iter(self._all)

    def get(self, role: str) -> SheetColumn | None:
        return next((column for column in self._all if column.role == role), None)

    def has(self, *roles: str) -> bool:
        return all(self.get(role) for role in roles)

    def has_any(self, *roles: str) -> bool:
        return any(self.get(role) for role in roles)

    def free(self, *kinds: Kind) -> list[SheetColumn]:
        """Those without a role, from left to right; of these kinds, if any are given."""
        free = [column for column in self._all if not column.role and not column.is_said]
        return [column for column in free if not kinds or column.kind in kinds]

    def give(self, column: SheetColumn, role: str, *, is_assumed: bool = True) -> None:
        """Unless another column has that role."""
        if role == SCORE_OF or not self.get(role):
            column.role = role
            column.is_assumed = is_assumed

    @property
    def seats(self) -> tuple[SheetColumn | None, SheetColumn | None]:
        """The columns with the first and the second player's name."""
        for first, second in (("red", "blue"), ("winner", "loser")):
            if self.has(first, second) and not self.has("opponent"):
                return self.get(first), self.get(second)
        return self.get("player"), self.get("opponent")

    @property
    def second_stands_left(self) -> bool:
        first, second = self.seats
        return bool(first and second and second.index < first.index)

    @property
    def says_who_won(self) -> bool:
        by_one_column = self.has_any("winner", "loser", "result", "result_2", "won", "lost")
        return by_one_column or self.has("score_1", "score_2")

    def described(self) -> list[Column]:
        return [Column(column.title, column.role) for column in self._all]


def lasting_title(column: Column) -> str:
    """One that is read as the same role again, also where the user had to say which."""
    is_recognised = titles.TITLES.get(titles.word_of(column.title)) == column.role
    return column.title if is_recognised or column.role in ("", SCORE_OF) else column.role
