"""Rows that give someone a round of an event without an opponent."""

import re

from games.formats.entries import Bye, DateOrder
from games.formats.sheets.events import round_in
from games.formats.sheets.kinds import EXPORTED_ID
from games.formats.sheets.marks import number_in, pair_in
from games.formats.sheets.names import loose_key
from games.formats.sheets.sheet import Sheet, SheetRow
from games.formats.words import ME_WORDS, RESULT_WORDS, is_bye, plain
from games.rules import Result
from players.names import MAX_NAME_LENGTH, name_key, one_line

_EMPTY_SEAT = re.compile(r"[-–—]+|n/a|n\.v\.t\.?", re.I)
_LETTERS_FOR_NO_WIN = ("l", "d", "r")


def has_a_bye(row: SheetRow, seats: tuple[str, str]) -> bool:
    """A row with an id of its own comes from an export, where Bye is someone's name."""
    if EXPORTED_ID.fullmatch(row.get("id")):
        return False
    first = row.get(seats[0])
    second = row.get(seats[1])
    if first and second and any(_EMPTY_SEAT.fullmatch(name) for name in (first, second)):
        return True
    roles = (*seats, "result") if second else (*seats, "result", "notes")
    return any(is_bye(row.get(role)) for role in roles) or _is_alone_in_a_round(row, seats)


def bye_in(sheet: Sheet, row: SheetRow, seats: tuple[str, str], order: DateOrder) -> Bye | None:
    """For a row that `has_a_bye`. None unless it says whose, in which round of which event."""
    cells = sheet.cells(row)
    event = one_line(cells.value("event"))
    number = round_in(cells.value("round"))
    seated = [seat for seat, role in enumerate(seats) if _is_someone(row.get(role))]
    if not event or number is None or len(seated) > 1:
        return None
    if seated:
        name = one_line(row.get(seats[seated[0]]))
    elif seats[0] == "player" and not sheet.has("player"):
        name = sheet.me
    else:
        return None
    if len(name) > MAX_NAME_LENGTH:
        return None
    return Bye(
        player=sheet.me if name.casefold() in ME_WORDS else name,
        event=event,
        round=number,
        date=cells.date("date", order),
        is_won=_is_won(row, seats, seated[0] if seated else 0),
    )


def _is_alone_in_a_round(row: SheetRow, seats: tuple[str, str]) -> bool:
    """With anything but a win, it is a game whose other player was forgotten."""
    if not row.get("event") or round_in(row.get("round")) is None:
        return False
    first, second = (row.get(role) for role in seats)
    if first and not second:
        return _is_won(row, seats, 0)
    # An empty cell under Player means the user.
    return bool(second) and not first and seats[0] == "red" and _is_won(row, seats, 1)


def _is_someone(name: str) -> bool:
    return bool(name_key(name)) and not is_bye(name) and not _EMPTY_SEAT.fullmatch(name)


def _is_won(row: SheetRow, seats: tuple[str, str], seat: int) -> bool:
    """For whoever is in that seat, unless the row says otherwise."""
    if seats[seat] == "loser":
        return False
    winner = row.get("winner")
    name = row.get(seats[seat])
    if name and _is_someone(winner):
        return loose_key(winner) == loose_key(name) or plain(winner) in (*ME_WORDS, seats[seat])
    if (score := number_in(row.get(("score_1", "score_2")[seat]))) is not None:
        return score >= 1
    result = row.get("result")
    if scores := pair_in(result):
        return scores[seat] > scores[1 - seat]
    if (score := number_in(result)) is not None:
        return score >= 1 if seat == 0 else score == 0
    if said := RESULT_WORDS.get(plain(result)):
        return said is (Result.WIN, Result.LOSS)[seat]
    return plain(result) not in _LETTERS_FOR_NO_WIN
