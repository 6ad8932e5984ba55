"""XLSX workbooks as tables of text."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence

import xlsxwriter
from python_calamine import CalamineWorkbook

from games.formats.csv_text import Row
from games.formats.entries import FileFault, UnreadableFileError
from games.formats.workbook_size import check_size


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_tabs(data: bytes) -> Iterator[Iterator[Row]]:
    try:
        check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield ((number, list(map(_text, row))) for number, row in enumerate(rows, 1))
    except UnreadableFileError:
        raise
    except Exception as error:  # a damaged archive fails in a dozen ways
        raise UnreadableFileError(FileFault.BROKEN_WORKBOOK) from error


def write_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    file = io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with xlsxwriter.Workbook(file, options | {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet("Games")
        sheet.set_column(0, 20, 14)
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                # Even with formulas off, `write` would store the text "{=1}" as a formula.
                write = sheet.write_string if isinstance(cell, str) else sheet.write
                write(number, column, str(cell) if isinstance(cell, str) else cell)
    return file.getvalue()


def _text(value: object) -> str:
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case datetime.timedelta():
            return str(round(value.total_seconds() / 60))
        case datetime.time():
            return f"{value.hour}:{value.minute:02}"
    return str(value).strip()
