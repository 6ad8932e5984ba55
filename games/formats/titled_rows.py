"""A plain table with fixed column titles, as the commands that answer row by row read it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from games.formats.cells import Cells, as_key
from games.formats.csv_text import ROWS_ABOVE_HEADER, Row, readings
from games.formats.entries import FileFault, UnreadableFileError


def titled_rows(data: bytes, columns: Sequence[str]) -> list[tuple[int, Cells]]:
    """Each row that is not empty, with its number. The header must have all these columns."""
    titles, table = _under_header(data, columns)
    keys = [as_key(title) for title in titles]
    return [
        (row, Cells(dict(zip(keys, texts, strict=False)))) for row, texts in table if any(texts)
    ]


def refuse_if_unread(row: int, cells: Cells) -> None:
    """One bad row refuses the file: its readers count on an answer for every row."""
    if cells.problems:
        problem = cells.problems[0]
        raise UnreadableFileError(FileFault(problem.code), row, **problem.values)


def _under_header(data: bytes, columns: Sequence[str]) -> tuple[list[str], Iterator[Row]]:
    for rows in readings(data):
        with suppress(UnreadableFileError):  # the file has another separator
            for _, titles in islice(rows, ROWS_ABOVE_HEADER):
                if set(columns) <= set(map(as_key, titles)):
                    return titles, rows
    raise UnreadableFileError(FileFault.NO_HEADER, columns=list(columns))
