"""Finding a sheet's header, and what each of its columns holds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from games.formats.csv_text import ROWS_ABOVE_HEADER, Row, readings
from games.formats.entries import Column, FileFault, UnreadableFileError
from games.formats.words import COLUMN_WORDS, plain
from games.formats.workbook import is_workbook, read_tabs

SCORE_OF = "score_of"  # the title is a player's name, and the cells are their scores
ROLES = (*dict.fromkeys(role for role in COLUMN_WORDS.values() if role != "score"), SCORE_OF)
MOST_COLUMNS = 200
REASON_TITLE = "#reason"  # of the column that a download of refused rows adds
_IN_HOURS = re.compile(r"[(\[]\s*(h|hrs?|hours?|u|uur|uren|std|stunden)\b", re.I)
_PREFERENCE = {word: number for number, word in enumerate(COLUMN_WORDS)}


class Table(NamedTuple):
    columns: list[Column]
    rows: Iterator[Row]
    has_other_tabs: bool = False


def find_table(data: bytes, chosen: Mapping[int, str]) -> Table:
    """`chosen` holds the user's own corrections, by the column's place."""
    tabs = read_tabs(data) if is_workbook(data) else readings(data)
    found = [table for rows in tabs if (table := _table(rows))]
    known = [table for table in found if is_enough([column.role for column in table.columns])]
    if not found:
        raise UnreadableFileError(FileFault.NO_HEADER, columns=["opponent", "winner"])
    table = known[0] if known else max(found, key=lambda table: len(table.columns))
    columns = [
        column._replace(role=chosen.get(n, column.role)) for n, column in enumerate(table.columns)
    ]
    roles = [column.role for column in columns]
    twice = [c.title for c in columns if c.role not in ("", SCORE_OF) and roles.count(c.role) > 1]
    if twice or not is_enough(roles):
        fault = FileFault.REPEATED_COLUMN if twice else FileFault.NO_HEADER
        error = UnreadableFileError(
            fault, column="".join(twice[:1]), columns=["opponent", "winner"]
        )
        error.columns = columns
        raise error
    return Table(columns, table.rows, len(known) > 1 and is_workbook(data))


def lasting_title(column: Column) -> str:
    """One that is read as the same role again, also where the user had to say which."""
    is_recognised = COLUMN_WORDS.get(plain(column.title)) == column.role
    return column.title if is_recognised or column.role in ("", SCORE_OF) else column.role


def is_enough(roles: Sequence[str]) -> bool:
    """Whether the columns say who played and who won."""
    has = set(roles)
    says_who_won = bool(has & {"winner", "result"}) or has >= {"score_1", "score_2"}
    names_them = "opponent" in has or has >= {"red", "blue"} or has >= {"winner", "loser"}
    return (says_who_won and names_them) or roles.count(SCORE_OF) == 2


def _table(rows: Iterator[Row]) -> Table | None:
    """Under the first row that is a header, or else under the first that could be made one."""
    head: list[Row] = []
    try:
        for number, titles in islice(rows, ROWS_ABOVE_HEADER):
            columns = _columns(titles[:MOST_COLUMNS])
            if is_enough([column.role for column in columns]):
                return Table(columns, rows)
            head.append((number, titles))
    except UnreadableFileError:  # the file has another separator
        return None
    for index, (_, titles) in enumerate(head):
        if sum(map(bool, titles)) > 1:
            return Table(_columns(titles[:MOST_COLUMNS]), chain(head[index + 1 :], rows))
    return None


def _columns(titles: Sequence[str]) -> list[Column]:
    special = {"#": "id", REASON_TITLE: ""}
    words = [
        special.get(title, "" if _IN_HOURS.search(title) else plain(title)) for title in titles
    ]
    roles = [COLUMN_WORDS.get(word, "") for word in words]
    scores = [index for index, role in enumerate(roles) if role == "score"]
    meanings = ("score_1", "score_2") if len(scores) == 2 else ["result"] * len(scores)
    for index, role in zip(scores, meanings, strict=True):
        roles[index] = role
    for role in set(roles) - {""}:
        best = min(
            (w for w, r in zip(words, roles, strict=True) if r == role), key=_PREFERENCE.__getitem__
        )
        roles = ["" if r == role and w != best else r for w, r in zip(words, roles, strict=True)]
    others = [index for index, word in enumerate(words) if word and word not in COLUMN_WORDS]
    about_people = {"player", "opponent", "red", "blue", "loser", "result"}
    if "date" in roles and len(others) == 2 and not about_people & set(roles):
        for index in others:
            roles[index] = SCORE_OF
    return list(map(Column, titles, roles))
