"""Tables for people, as the spreadsheet of someone with their language reads them."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

from games.exporting import FORMATS
from games.formats.csv_text import write_table
from games.formats.workbook import write_workbook


def table_download(name: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    lines = write_table(rows, separator=_separator(), decimal_mark=get_format("DECIMAL_SEPARATOR"))
    return _download(name, "".join(lines))


def workbook_download(name: str, rows: Iterable[Sequence[object]], tab: str) -> HttpResponse:
    response = HttpResponse(write_workbook(rows, tab), FORMATS["xlsx"])
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.xlsx") or ""
    return response


def stored_table_download(name: str, written: str) -> HttpResponse:
    """For what `write_table` wrote earlier, with commas. Its cells stay as they are."""
    text = io.StringIO()
    rows = csv.reader(io.StringIO(written, newline=""))
    try:
        csv.writer(text, delimiter=_separator()).writerows(rows)
    except csv.Error:  # a workbook can hold a longer cell than the reader takes
        return _download(name, written)
    return _download(name, text.getvalue())


def _separator() -> str:
    """Where decimals have a comma, Excel splits a line at its semicolons alone."""
    return ";" if get_format("DECIMAL_SEPARATOR") == "," else ","


def _download(name: str, text: str) -> HttpResponse:
    """With the byte order mark by which Excel recognises UTF-8."""
    response = HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    return response
