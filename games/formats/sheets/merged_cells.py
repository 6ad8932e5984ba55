"""An event or a round that is written once, above or beside all of its games."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.formats.entries import FileFault
from games.formats.sheets.names import loose_key
from games.formats.sheets.sheet import Sheet
from games.formats.words import is_bye


def fill_events_down(sheet: Sheet, seats: tuple[str, str]) -> None:
    """Only where that gives whole rounds. Elsewhere an empty cell is a game outside any event."""
    if not sheet.has("round") or sheet.columns.has("id", "ruleset"):  # the latter is an export
        return
    written = [(row.get("event"), row.get("round")) for row in sheet.rows]
    events = _filled_down([event for event, _number in written])
    rounds = _filled_down([number for _event, number in written])
    if _has_a_player_twice(sheet, seats, list(zip(events, rounds, strict=True))):
        rounds = [number for _event, number in written]
    meant = [
        (event if number else own_event, number)
        for event, number, (own_event, _own_number) in zip(events, rounds, written, strict=True)
    ]
    changed = [
        (row, new) for row, old, new in zip(sheet.rows, written, meant, strict=True) if old != new
    ]
    if not changed:
        return
    readings = ("empty-is-as-above", "empty-is-none")
    number = changed[0][0].number
    if sheet.ask(FileFault.EMPTY_EVENT, readings, readings[0], number=number) == readings[0]:
        for row, (event, round_) in changed:
            row.by_role |= {"event": event, "round": round_}


def _filled_down(cells: list[str]) -> list[str]:
    """As they are, if they show that this sheet's writer repeats a cell."""
    if any(above == cell != "" for above, cell in pairwise(cells)):
        return cells
    filled: list[str] = []
    for cell in cells:
        filled.append(cell or (filled[-1] if filled else ""))
    return filled


def _has_a_player_twice(
    sheet: Sheet, seats: tuple[str, str], rounds: Sequence[tuple[str, str]]
) -> bool:
    seen: Counter[tuple[tuple[str, str], str]] = Counter()
    for row, round_ in zip(sheet.rows, rounds, strict=True):
        first, second = (row.get(role) for role in seats)
        if round_[1] and second:
            keys = (loose_key(name) for name in (first or sheet.me, second) if not is_bye(name))
            seen.update((round_, key) for key in keys if key)
    return any(count > 1 for count in seen.values())
