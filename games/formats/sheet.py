"""Reading a sheet, step by step. The steps are in the package `sheets`."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from games.formats.csv_text import Row, readings
from games.formats.dates import find_date_order
from games.formats.entries import (
    MAX_GAMES,
    DateOrder,
    Entry,
    FileFault,
    Options,
    Place,
    Reading,
    SheetChoices,
    SheetOutline,
    UnreadableFileError,
)
from games.formats.sheets import not_games
from games.formats.sheets.byes import bye_in, has_a_bye
from games.formats.sheets.columns import SCORE_OF, Columns
from games.formats.sheets.kinds import Kind
from games.formats.sheets.layouts import layout_of
from games.formats.sheets.merged_cells import fill_events_down
from games.formats.sheets.names import loose_key
from games.formats.sheets.people import Account, find_me, once_each
from games.formats.sheets.roles import give_roles
from games.formats.sheets.rows import RowReader, is_total, names_another_game
from games.formats.sheets.sheet import Sheet, SheetRow
from games.formats.sheets.table import Table, find_table
from games.formats.sheets.titles import REASON_TITLE
from games.formats.words import flat
from games.formats.workbook import is_workbook, read_tabs
from games.rules import Problem

_EXAMPLES = 3
_MOST_UNKNOWN_RESULTS = 20


class _Candidate(NamedTuple):
    """One tab of a workbook, or a text under one separator."""

    table: Table
    columns: Columns
    shape: str
    earlier: SheetChoices


def read_sheet(data: bytes, options: Options) -> Reading:
    tabs = read_tabs(data) if is_workbook(data) else readings(data)
    candidates = [_candidate(table, options) for rows in tabs if (table := find_table(rows))]
    if not candidates:
        raise _no_header()
    best = _best(candidates, is_workbook=is_workbook(data))
    earlier = best.earlier
    options = replace(options, results={**earlier.results, **options.results})
    columns = _with_roles(best.table, options, {**earlier.columns, **options.columns})
    titles = {column.role: column.label for column in columns if column.role}
    sheet = Sheet(columns, [], options, options.me, titles, earlier.readings)
    try:
        entries = _entries(sheet, best)
    except UnreadableFileError as error:
        error.columns = columns.described()
        error.outline = _outline(sheet, best.shape)
        raise
    if is_workbook(data) and sum(1 for tab in candidates if layout_of(tab.columns)) > 1:
        sheet.remark(FileFault.OTHER_TABS)
    outline = _outline(sheet, best.shape)
    return Reading(entries, sheet.remarks, columns.described(), outline, byes=sheet.byes)


def _candidate(table: Table, options: Options) -> _Candidate:
    """Without the user's corrections, so that those cannot change which table they are about."""
    columns = _with_roles(table, options, {})
    traits = [flat(column.title) or column.kind.name for column in columns]
    shape = hashlib.sha256(" ".join(traits).encode()).hexdigest()[:32]
    return _Candidate(table, columns, shape, options.remembered.get(shape, SheetChoices()))


def _with_roles(table: Table, options: Options, said: dict[int, str]) -> Columns:
    names = [options.me] if options.is_me_said else [options.me, *options.also_me]
    columns = Columns(table, said, {loose_key(name) for name in names})
    give_roles(columns)
    return columns


def _best(candidates: list[_Candidate], *, is_workbook: bool) -> _Candidate:
    """One with games; of those, one whose titles say so; and then the first tab, or the widest."""

    def merit(candidate: _Candidate) -> tuple[bool, bool, int]:
        has_games = layout_of(candidate.columns) is not None
        is_titled = has_games and not any(
            seat and seat.is_assumed for seat in candidate.columns.seats
        )
        width = 0 if is_workbook and has_games else len(candidate.table.titles)
        return has_games, is_titled, width

    return max(candidates, key=merit)


def _entries(sheet: Sheet, found: _Candidate) -> list[Entry]:
    columns = sheet.columns
    if not any(column.is_said and column.role for column in columns):
        not_games.refuse_a_cross_table(found.table)
        not_games.refuse_counts(columns)
    _refuse_repeated_columns(columns)
    layout = layout_of(columns)
    if layout is None:
        has_names = any(column.kind is Kind.NAMES for column in columns)
        raise UnreadableFileError(FileFault.NO_LAYOUT) if has_names else _no_header()
    _remark_on_columns(sheet)

    rows = [row for row in _rows(sheet, found.table.rows()) if not is_total(row)]
    # The rows of other games must not decide what a mark means, but their dates may.
    order = _date_order(sheet, rows, found.earlier)
    entries = [_left_out(row, FileFault.OTHER_GAME) for row in rows if names_another_game(row)]
    sheet.rows = [row for row in rows if not names_another_game(row)]
    layout.fill_in(sheet)
    fill_events_down(sheet, layout.seats)
    byes = [row for row in sheet.rows if has_a_bye(row, layout.seats)]
    entries += [_left_out(row, FileFault.BYE) for row in byes]
    sheet.rows = [row for row in sheet.rows if not has_a_bye(row, layout.seats)]
    not_games.refuse_running_totals(sheet)

    sheet.me = find_me(sheet, layout.seats)
    sheet.byes = [bye for row in byes if (bye := bye_in(sheet, row, layout.seats, order))]
    reader = RowReader(sheet, layout.seats, order)
    entries += once_each(sheet, [Account(row, reader.entry(row)) for row in sheet.rows])
    return sorted(entries, key=lambda entry: entry.place.number)


def _rows(sheet: Sheet, table: Iterator[Row]) -> list[SheetRow]:
    roles = [(column.index, column.role) for column in sheet.columns if column.role]
    rows = [
        SheetRow(number, texts, {role: texts[index] for index, role in roles if index < len(texts)})
        for number, texts in islice(table, MAX_GAMES + 1)
    ]
    if len(rows) > MAX_GAMES:
        raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    return rows


def _date_order(sheet: Sheet, rows: list[SheetRow], earlier: SheetChoices) -> DateOrder:
    if sheet.options.date_order:
        return sheet.options.date_order
    try:
        return find_date_order((row.number, row.get("date")) for row in rows)
    except UnreadableFileError:
        if earlier.date_order is None:
            raise
        return earlier.date_order


def _left_out(row: SheetRow, fault: FileFault) -> Entry:
    problem = Problem(fault, "file", values={"text": row.get("game")})
    return Entry(Place("row", row.number), None, [problem], is_skipped=True)


def _refuse_repeated_columns(columns: Columns) -> None:
    """Two with one role, or with the same title for a role that only one can have."""
    roles = Counter(column.role for column in columns)
    for column in columns:
        is_twice = column.role not in ("", SCORE_OF) and roles[column.role] > 1
        has_a_twin = (
            column.role
            and column.role == column.hint != "result"
            and any(other.word == column.word for other in columns.free())
        )
        if is_twice or has_a_twin:
            raise UnreadableFileError(FileFault.REPEATED_COLUMN, column=column.label)


def _remark_on_columns(sheet: Sheet) -> None:
    first, second = sheet.columns.seats
    seats = {"result": first, "score_1": first, "result_2": second, "score_2": second}
    for column in sheet.columns:
        is_blank = not column.title and column.kind is Kind.EMPTY
        is_of_no_interest = is_blank or column.counts_the_games or column.title == REASON_TITLE
        if column.is_assumed and (seat := seats.get(column.role)):
            sheet.remark(FileFault.COLUMN_IS_ABOUT, column=column.label, player=seat.label)
        elif column.is_assumed:
            sheet.remark(FileFault.COLUMN_TAKEN_FOR, column=column.label, role=column.role)
        elif not column.role and not is_of_no_interest:
            sheet.remark(FileFault.UNKNOWN_COLUMN, column=column.label)


def _outline(sheet: Sheet, shape: str) -> SheetOutline:
    examples = [list(dict.fromkeys(filter(None, column.cells))) for column in sheet.columns]
    unknown = sheet.unknown_results.most_common(_MOST_UNKNOWN_RESULTS)
    return SheetOutline(
        shape=shape,
        examples=[cells[:_EXAMPLES] for cells in examples],
        questions=sheet.questions,
        unknown_results=[text for text, _count in unknown],
    )


def _no_header() -> UnreadableFileError:
    return UnreadableFileError(FileFault.NO_HEADER, columns=["opponent", "winner"])
