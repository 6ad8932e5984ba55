"""Sheets that look like lists of games, and are not. Each is refused by its name."""

from collections.abc import Sequence
from itertools import pairwise

from games.formats.entries import FileFault, UnreadableFileError
from games.formats.sheets import titles
from games.formats.sheets.columns import SCORE_OF, Columns, SheetColumn
from games.formats.sheets.kinds import Kind
from games.formats.sheets.measures import RESULT_ROLES
from games.formats.sheets.names import loose_key
from games.formats.sheets.sheet import Sheet
from games.formats.sheets.table import MOST_COLUMNS, Table


def refuse_a_cross_table(table: Table) -> None:
    """Its columns are its rows' players, by name or number, and the diagonal is blank."""
    rows = [texts[:MOST_COLUMNS] for _, texts in table.top[:20]]
    for index, header in enumerate(rows[:10]):
        for start in range(1, len(header)):
            if _has_a_diagonal(header, rows[index + 1 : index + 4], start):
                raise UnreadableFileError(FileFault.CROSS_TABLE)


def _has_a_diagonal(header: Sequence[str], rows: Sequence[Sequence[str]], start: int) -> bool:
    across = header[start : start + len(rows)]
    if len(rows) < 2 or len(across) < len(rows):
        return False
    for step, (title, row) in enumerate(zip(across, rows, strict=True)):
        is_their_column = title == str(step + 1) or loose_key(title) in map(loose_key, row[:start])
        own_cell = "".join(row[start + step : start + step + 1]).casefold()
        is_blank = not any(letter.isalnum() and letter != "x" for letter in own_cell)
        if not (title and is_their_column and is_blank):
            return False
    return True


def refuse_counts(columns: Columns) -> None:
    """Numbers of games won and lost, with nothing that says who won one game."""
    counts = [column for column in columns if _may_count_games(column, columns)]
    has_results = any(
        column.role in RESULT_ROLES and column.kind is not Kind.NUMBERS for column in columns
    )
    says_who_won = has_results or columns.has_any("winner", "score_1", SCORE_OF)
    if counts and not says_who_won and not _are_ticks(counts, columns):
        raise UnreadableFileError(FileFault.COUNTS, columns=[column.title for column in counts])


def _may_count_games(column: SheetColumn, columns: Columns) -> bool:
    if column.kind is not Kind.NUMBERS or column.is_said:
        return False
    if column.counts_wins and not columns.says_who_won:
        return True
    has_initials = {"w", "l"} <= {other.word for other in columns}
    return titles.is_a_count(column.title) or (has_initials and column.word in ("w", "d", "l"))


def _are_ticks(counts: Sequence[SheetColumn], columns: Columns) -> bool:
    """Each row has two players and at most one 1, so it is one game after all."""
    if not all(column.role for column in counts):
        return False
    names_two = columns.has_any("opponent", "pairing") or all(columns.seats)
    is_a_row_a_player = columns.has("player") and len(counts) == 1
    rows = zip(*(column.numbers for column in counts), strict=True)
    return (names_two or is_a_row_a_player) and all(row.count(1) <= 1 for row in rows)


def refuse_running_totals(sheet: Sheet) -> None:
    """From row to row one of the two scores goes up by one, and neither goes down."""
    steps = 0
    scores = ((row.get("score_1"), row.get("score_2")) for row in sheet.rows)
    for before, after in pairwise(scores):
        if not all(score.isdecimal() and len(score) < 9 for score in (*before, *after)):
            return
        rises = [int(new) - int(old) for old, new in zip(before, after, strict=True)]
        if not set(rises) <= {0, 1}:
            return
        if any(rises):
            steps += 1
    if steps > 2 or (steps == 2 and max(map(int, after)) > 1):
        raise UnreadableFileError(FileFault.RUNNING_TOTALS)
