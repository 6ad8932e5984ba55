"""XLSX workbooks as tables of text."""

import datetime
import io
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import xlsxwriter
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from games.formats.csv_text import Row, narrowed
from games.formats.entries import FileFault, UnreadableFileError
from games.formats.workbook_size import check_size

_PART_BYTES = 64 * 1024


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_tabs(data: bytes) -> Iterator[Iterator[Row]]:
    """The visible tabs, with their rows as `csv_text.readings` gives them."""
    with _refusing_damage():
        check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = book.sheets_metadata
    for tab in tabs:
        if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet:
            with _refusing_damage():
                sheet = book.get_sheet_by_name(tab.name)
            yield _rows(sheet)


def write_workbook(rows: Iterable[Sequence[object]], tab: str = "Games") -> bytes:
    return b"".join(stream_workbook(rows, tab))


def stream_workbook(rows: Iterable[Sequence[object]], tab: str = "Games") -> Iterator[bytes]:
    """In parts, from a temporary file: a ZIP cannot be sent before it is complete."""
    options = {
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "constant_memory": True,
        "default_date_format": "yyyy-mm-dd",
    }
    with tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, options) as book:
            _write_tab(book, tab, rows)
        file.seek(0)
        while part := file.read(_PART_BYTES):
            yield part


def _write_tab(book: xlsxwriter.Workbook, name: str, rows: Iterable[Sequence[object]]) -> None:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, 20, 14)
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            # Even with formulas off, `write` would store the text "{=1}" as a formula.
            write = sheet.write_string if isinstance(cell, str) else sheet.write
            write(number, column, str(cell) if isinstance(cell, str) else cell)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableFileError:
        raise
    except BaseException as error:
        # A damaged workbook fails in a dozen ways. A panic in calamine's Rust code is no
        # Exception, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise UnreadableFileError(FileFault.BROKEN_WORKBOOK) from error
        raise


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    _, first_column = sheet.start
    margin = [""] * first_column  # calamine gives the empty rows above, but not the cells beside
    with _refusing_damage():
        for number, values in enumerate(sheet.iter_rows(), 1):
            if values.count("") == len(values):
                continue
            texts = [_text(value) for value in narrowed([*margin, *values])]
            if any(texts):
                yield number, texts


def _text(value: object) -> str:
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case datetime.timedelta():
            return str(round(value.total_seconds() / 60))
        case datetime.time():
            return f"{value.hour}:{value.minute:02}"
    return str(value).replace("\0", "").strip()
