from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.formats.cells import Cells
from games.formats.entries import Bye, FileFault, Options, Question, UnreadableFileError
from games.formats.sheets.columns import Columns, SheetColumn
from games.rules import Problem


@dataclass(slots=True)
class SheetRow:
    number: int
    texts: Sequence[str]  # as it stands
    by_role: dict[str, str]

    def get(self, role: str) -> str:
        return self.by_role.get(role, "")

    def text_under(self, column: SheetColumn) -> str:
        return self.texts[column.index] if column.index < len(self.texts) else ""


@dataclass
class Sheet:
    """A sheet whose columns have their roles, and what is found out while it is read."""

    columns: Columns
    rows: list[SheetRow]
    options: Options
    me: str  # the user's name in it
    titles: dict[str, str]  # by role
    earlier_readings: frozenset[str]  # as the user answered for a sheet of this shape
    remarks: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    byes: list[Bye] = field(default_factory=list)
    unknown_results: Counter[str] = field(default_factory=Counter)

    def has(self, *roles: str) -> bool:
        return all(role in self.titles for role in roles)

    def cells(self, row: SheetRow) -> Cells:
        return Cells(row.by_role, self.titles)

    def values(self, role: str) -> set[str]:
        return {row.get(role) for row in self.rows} - {""}

    def remark(self, fault: FileFault, **values: object) -> None:
        self.remarks.append(Problem(fault, "file", values=values))

    def ask(
        self, fault: FileFault, readings: Sequence[str], usual: str = "", **values: object
    ) -> str:
        """The reading that the user chose. Failing that, the usual one, which a remark then says.

        Where none is usual, the file is not read until they have chosen.
        """
        answers = (self.options.readings, self.earlier_readings)
        said = next((reading for given in answers for reading in readings if reading in given), "")
        self.questions.append(
            Question(Problem(fault, "file", values=values), readings, said or usual)
        )
        values |= {"question": fault, "readings": list(readings)}
        if not (said or usual):
            raise UnreadableFileError(FileFault.OPEN_QUESTION, None, **values)
        if not said:
            self.remark(FileFault.ASSUMED_READING, reading=usual, **values)
        return said or usual
