"""The roles of the columns with names, told by who else is in the same row and column."""

from collections.abc import Collection, Sequence
from itertools import combinations, permutations

from games.formats.sheets import titles
from games.formats.sheets.columns import SCORE_OF, Columns, SheetColumn
from games.formats.sheets.kinds import Kind
from games.formats.sheets.marks import is_result
from games.formats.sheets.names import (
    DRAW_WORDS,
    MYSELF,
    THE_OTHER,
    is_someone,
    loose_key,
    pairing_in,
)
from games.formats.sheets.titles import Measure
from games.formats.words import COLOUR_WORDS, plain
from games.rules import Colour

Pair = tuple[SheetColumn, SheetColumn]


def find_the_colours(columns: Columns) -> None:
    """Two columns of names, whose titles say red and blue among other words."""
    if columns.has_any("player", "opponent", "red", "blue", "loser", SCORE_OF):
        return
    names = columns.free(Kind.NAMES)
    reds = [column for column in names if titles.colour_in(column.title) is Colour.RED]
    blues = [column for column in names if titles.colour_in(column.title) is Colour.BLUE]
    if reds and blues:
        columns.give(reds[0], "red")
        columns.give(blues[0], "blue")


def find_the_pairings(columns: Columns) -> None:
    """A column with both players, where none has one."""
    if columns.has_any("player", "opponent", "red", "blue", "loser", SCORE_OF):
        return
    for column in columns.free():
        if holds_pairings(column, columns):
            columns.give(column, "pairing")


def holds_pairings(column: SheetColumn, columns: Columns) -> bool:
    """Not so for "Leeds - club house": the user is named, or someone is on either side."""
    pairings = [pairing for cell in column.cells if (pairing := pairing_in(cell))]
    if column.kind not in (Kind.NAMES, Kind.TEXT) or len(pairings) * 2 <= len(column.cells):
        return False
    left = {loose_key(first) for first, _second in pairings}
    right = {loose_key(second) for _first, second in pairings}
    return bool(left & right) or not (left | right).isdisjoint(columns.my_keys)


def find_the_winners(columns: Columns) -> None:
    """A column that repeats one of the row's players, where nothing else says who won."""
    for column in columns.free(Kind.NAMES):
        said = titles.measured(column.title)
        is_of_no_seat = said is not None and said.owner in ("", "a")  # Qui a gagné ?
        if said and is_of_no_seat and said.measure in (Measure.WON, Measure.LOST):
            role = "winner" if said.measure is Measure.WON else "loser"
            columns.give(column, role, is_assumed=False)
    if columns.says_who_won or any(map(_holds_results, columns.free())):
        return
    names = [column for column in columns if column.role in ("player", "opponent", "red", "blue")]
    names += columns.free(Kind.NAMES)
    # Only a winner's column has draws. Failing that, it mostly comes after the players.
    candidates = sorted(columns.free(Kind.NAMES, Kind.RESULTS), key=_has_draws)
    for column in reversed(candidates):
        if titles.NOT_WINNERS.search(column.word):
            continue
        others = [other for other in names if other is not column]
        is_one_of_two = any(_repeats(column, pair) for pair in combinations(others, 2))
        is_me_or_them = any(_repeats(column, [other], columns.my_keys) for other in others)
        if is_one_of_two or is_me_or_them or _has_draws(column):
            columns.give(column, "winner")
            return


def find_the_players(columns: Columns) -> None:
    if columns.has_any(SCORE_OF, "pairing") or all(columns.seats):
        return
    names = [column for column in columns.free(Kind.NAMES) if _may_hold_players(column, columns)]
    for known, missing in (*permutations(("red", "blue")), *permutations(("opponent", "player"))):
        if seat := columns.get(known):
            if partner := _partner(seat, names, columns):
                columns.give(partner, missing)
            return
    _find_both_players(columns, names)


def take_a_lone_player_for_the_opponent(columns: Columns) -> None:
    """Date, Player, Result; but not where the user is among them, as with a row a player."""
    column = columns.get("player")
    if column and not column.is_said and not columns.has("opponent"):
        is_numbered = titles.mark_of(column.word) is not None
        if not (is_numbered or _has_me(column, columns) or _has_a_row_a_player(columns)):
            columns.give(column, "opponent")


def _may_hold_players(column: SheetColumn, columns: Columns) -> bool:
    if column.word in titles.HOSTS:
        return _has_me(column, columns)
    if column.hint == "result" or column.counts_the_games or titles.BYSTANDERS.search(column.word):
        return False
    said = set(column.keys) - {""}
    is_me_or_them = bool(said & THE_OTHER) and said <= MYSELF | THE_OTHER  # such as who began
    return not is_me_or_them


def _partner(seat: SheetColumn, names: list[SheetColumn], columns: Columns) -> SheetColumn | None:
    """The column with those whom the seat's players played."""
    apart = [column for column in names if _never_meet(seat, column)]
    winner = columns.get("winner")
    for column in sorted(apart, key=lambda column: -_shared_names(seat, column)):
        has_winners = winner and _repeats(winner, [column, seat]) and not _repeats(winner, [seat])
        is_titled_so = seat.role == "opponent" and column.word in titles.FIRST_PLAYERS
        if _shared_names(seat, column) or has_winners or is_titled_so or _has_me(column, columns):
            return column
    # An opponent can do without a partner, since the games are then the user's own.
    needs_one = seat.role != "opponent" and not _has_a_row_a_player(columns)
    return apart[0] if needs_one and len(apart) == 1 else None


def _find_both_players(columns: Columns, names: list[SheetColumn]) -> None:
    winner = columns.get("winner") or columns.get("loser")
    pairs = [pair for pair in combinations(names, 2) if _never_meet(*pair)]
    if winner:
        pairs = [pair for pair in pairs if _wins_are_theirs(winner, pair, columns)]
    if pair := _likeliest(pairs, columns):
        columns.give(pair[0], "player")
        columns.give(pair[1], "opponent")
    elif winner and not pairs:
        _find_one_beside(winner, names, columns)
    elif not winner and (len(names) == 1 or (names and _has_words_for_results(columns))):
        # Ben, W, Attic
        role = "player" if _has_me(names[0], columns) else "opponent"
        columns.give(names[0], role)


def _find_one_beside(winner: SheetColumn, names: list[SheetColumn], columns: Columns) -> None:
    """The opponent of whoever keeps the sheet, or else the loser."""
    if set(winner.keys) & COLOUR_WORDS.keys() and len(names) > 1:
        return  # nothing shows which of them is Red
    others = [column for column in names if not _has_me(column, columns)]
    for column in names:
        never_wins = not any(a == b != "" for a, b in zip(column.keys, winner.keys, strict=True))
        if not never_wins:
            columns.give(column, "opponent")
        elif _shared_names(column, winner) or _has_me(column, columns):
            columns.give(column, "loser" if winner.role == "winner" else "winner")
    if winner.is_assumed and len(others) == 1 and not columns.has_any("opponent", "loser"):
        columns.give(others[0], "opponent")


def _likeliest(pairs: list[Pair], columns: Columns) -> Pair | None:
    """Players turn up in both columns, and the user is one. None where two pairs are as likely."""

    def evidence(pair: Pair) -> tuple[int, bool]:
        has_me = any(_has_me(column, columns) for column in pair)
        return _shared_names(*pair), has_me

    ranked = sorted(pairs, key=evidence, reverse=True)
    if not ranked:
        return None
    shared, has_me = evidence(ranked[0])
    if not (shared or has_me) and _has_words_for_results(columns):
        return None
    is_a_tie = len(ranked) > 1 and evidence(ranked[1]) == (shared, has_me)
    return None if is_a_tie else ranked[0]


def _wins_are_theirs(winner: SheetColumn, pair: Pair, columns: Columns) -> bool:
    """Whether those two columns hold the players among whom the winner is."""
    if _names_only_seats(winner, pair):
        return True
    if not _repeats(winner, pair):
        return False
    if _shared_names(*pair) or any(_has_me(column, columns) for column in pair):
        return True
    # Of an opponent and a place, one column has every winner but the user.
    one_has_the_others = any(_repeats(winner, [column], columns.my_keys) for column in pair)
    return not (one_has_the_others and _has_me(winner, columns))


def _names_only_seats(winner: SheetColumn, pair: Pair) -> bool:
    """As 1 and 2 do, or Home and Away under those titles."""
    said = {plain(cell) for cell in winner.cells if cell} - DRAW_WORDS - {"", "0", "x"}
    seats = titles.seats_by_word(pair[0].title, pair[1].title)
    return bool(said) and said <= {*seats, "1", "2"}


def _holds_results(column: SheetColumn) -> bool:
    if column.hint == "result" or column.kind is Kind.SCORE_PAIRS or titles.measured(column.title):
        return True
    # A winner's column can have mostly draws.
    only_draws = all(plain(cell) in DRAW_WORDS or not is_result(cell) for cell in column.cells)
    return column.kind is Kind.RESULTS and not only_draws


def _has_draws(column: SheetColumn) -> bool:
    return any(plain(cell) in DRAW_WORDS - {"drew"} for cell in column.cells)  # Drew is a name


def _has_words_for_results(columns: Columns) -> bool:
    return bool(columns.free(Kind.RESULTS, Kind.YES_NO))


def _has_me(column: SheetColumn, columns: Columns) -> bool:
    return not {*columns.my_keys, *MYSELF}.isdisjoint(column.keys)


def _has_a_row_a_player(columns: Columns) -> bool:
    numbers = (column.cells for column in columns if column.counts_the_games)
    return any(cells and cells[::2] == cells[1::2] for cells in numbers)


def _shared_names(one: SheetColumn, other: SheetColumn) -> int:
    return len((set(one.keys) & set(other.keys)) - {""})


def _never_meet(one: SheetColumn, other: SheetColumn) -> bool:
    """Both are filled, and with two different names, but for a slip now and then."""
    rows = [pair for pair in zip(one.keys, other.keys, strict=True) if any(pair)]
    apart = sum(1 for first, second in rows if first and second and first != second)
    return apart >= 0.9 * len(rows)


def _repeats(
    column: SheetColumn, seats: Sequence[SheetColumn], unless: Collection[str] = ()
) -> bool:
    """Whether nearly every name in it is that of one of those seats in the same row."""
    rows = zip(column.keys, *(seat.keys for seat in seats), strict=True)
    named = [(key, players) for key, *players in rows if is_someone(key) and key not in unless]
    found = sum(1 for key, players in named if players.count(key) == 1)
    return found > 0 and found >= 0.9 * len(named)
