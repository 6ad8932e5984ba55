"""What keeps a file within memory and time. benchmarks/large_files.py measures those."""

import csv
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from games.formats import FileFault, Options, UnreadableFileError
from games.formats.csv_text import MAX_COLUMNS, readings
from games.formats.readers import read_file
from games.formats.workbook import read_tabs, stream_workbook


def rows_of(text):
    return list(next(readings(text.encode())))


def tabs_of(fill):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        fill(book)
    return [list(rows) for rows in read_tabs(file.getvalue())]


@given(
    st.lists(st.lists(st.sampled_from(["", " ", "a", '"', "a\n\n,,\nb"]), max_size=3)),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_empty_rows_are_left_out_and_the_others_keep_their_numbers(rows, line_end, quoting):
    file = io.StringIO()
    csv.writer(file, lineterminator=line_end, quoting=quoting).writerows(rows)
    stripped = [[cell.strip() for cell in row] for row in rows]
    assert rows_of(file.getvalue()) == [(n, row) for n, row in enumerate(stripped, 1) if any(row)]


def test_a_wide_row_is_cut_short_and_still_shows_that_it_has_more():
    commas = "," * 5000
    (_, empty_beyond), (_, filled_beyond) = rows_of(f"a{commas}\na{commas}b{commas}")
    assert len(empty_beyond) == MAX_COLUMNS
    assert filled_beyond[MAX_COLUMNS:] == ["b"]


def test_a_hidden_tab_is_not_read():
    def fill(book):
        hidden = book.add_worksheet()
        visible = book.add_worksheet()
        hidden.write("A1", "old")
        visible.write("C3", "new")
        visible.activate()
        hidden.hide()

    assert tabs_of(fill) == [[(3, ["", "", "new"])]]


def test_a_formatted_empty_cell_far_away_takes_no_room():
    def fill(book):
        tab = book.add_worksheet()
        tab.write("A1", "a")
        tab.write_blank("XFD1048576", None, book.add_format({"bold": True}))
        book.add_worksheet()

    assert tabs_of(fill) == [[(1, ["a"])], []]


def test_a_panic_in_calamine_is_a_refusal(monkeypatch):
    class Panicking:
        @staticmethod
        def from_filelike(file):
            raise type("PanicException", (BaseException,), {})

    monkeypatch.setattr("games.formats.workbook.CalamineWorkbook", Panicking)
    with pytest.raises(UnreadableFileError) as refusal:
        tabs_of(lambda book: None)
    assert refusal.value.problem.code is FileFault.BROKEN_WORKBOOK


def test_a_workbook_is_written_in_parts():
    rows = [[str(number**5), number] for number in range(6000)]
    parts = list(stream_workbook(rows))
    assert len(parts) > 1
    assert len(list(next(read_tabs(b"".join(parts))))) == len(rows)


@pytest.mark.parametrize(
    ("start", "piece", "times"),
    [
        ('<plays username="a">', "<a/>", 2_000_001),
        ('<plays username="a"><a', " b=''", 500_000),
        ('{"games": [', "1,", 4_000_001),
    ],
)
def test_a_file_of_countless_parts_is_refused_unparsed(start, piece, times):
    with pytest.raises(UnreadableFileError) as refusal:
        read_file((start + piece * times).encode(), Options("Ada"))
    assert refusal.value.problem.code is FileFault.TOO_MANY_PARTS
