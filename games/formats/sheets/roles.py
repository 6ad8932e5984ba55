"""Giving each column its role. Each step looks at the columns that are still without one."""

from collections.abc import Sequence
from itertools import combinations

from games.formats.sheets import seats, titles
from games.formats.sheets.columns import ROLES, SCORE_OF, Columns, SheetColumn
from games.formats.sheets.kinds import Kind
from games.formats.sheets.measures import add_up_alike, give_results_and_scores
from games.formats.sheets.names import is_someone
from games.formats.words import COLOUR_WORDS, ME_WORDS, RULESET_WORDS, plain, ruleset_of

_DETAILS = {Kind.DATES: "date", Kind.RULESETS: "ruleset", Kind.ENDINGS: "ending"}
_OF_SCORES = (Kind.NUMBERS, Kind.YES_NO, Kind.RESULTS, Kind.EMPTY)
_NOT_ONLY_EVENTS = (Kind.DATES, Kind.ENDINGS, Kind.RESULTS, Kind.SCORE_PAIRS)
# The cells that show a title to be wrong.
_BELIED_BY = {
    "game": (Kind.DATES, Kind.SCORE_PAIRS, Kind.RESULTS),
    "winner": (Kind.YES_NO, Kind.ENDINGS),
    "loser": (Kind.YES_NO,),
}


def give_roles(columns: Columns) -> None:
    _by_title(columns)
    _details_by_their_cells(columns)
    seats.find_the_colours(columns)
    seats.find_the_pairings(columns)
    _titles_that_are_names(columns)
    seats.find_the_winners(columns)
    seats.find_the_players(columns)
    give_results_and_scores(columns)
    _colours_by_their_cells(columns)
    seats.take_a_lone_player_for_the_opponent(columns)
    _event_and_round_if_nothing_else(columns)


def _by_title(columns: Columns) -> None:
    for column in columns.free():
        if column.title in ROLES and not column.hint and "_" in column.title:
            columns.give(column, column.title, is_assumed=False)  # from a download of refused rows
    hinted = [column for column in columns.free() if column.hint not in ("", "result")]
    for column in sorted(hinted, key=lambda column: titles.PREFERENCE[column.word]):
        if not _is_belied(column, columns):
            columns.give(column, column.hint, is_assumed=False)
    if columns.has("opponent"):
        # Beside the players' own columns, Red and Blue are something else.
        for column in columns:
            if column.role in ("red", "blue") and not column.is_said:
                column.role = ""


def _is_belied(column: SheetColumn, columns: Columns) -> bool:
    others = [other for other in columns if other is not column]
    if column.hint == "date":
        return column.kind is not Kind.DATES and any(other.kind is Kind.DATES for other in others)
    if column.hint in ("player_army", "opponent_army"):
        return column.kind is not Kind.EMPTY and not any(":" in cell for cell in column.cells)
    if column.hint in ("player_setup", "opponent_setup"):  # it may hold set-ups' names instead
        return column.kind is not Kind.EMPTY and all(cell.count("/") < 2 for cell in column.cells)
    if column.hint == "edition":
        return not columns.has("ruleset")  # on its own it may well name the ruleset
    if column.hint in titles.EVENT_ROLES:
        return not columns.has("id", "ruleset") and _may_be_no_event(column)
    if column.hint == "game":
        names_stratego = any(map(ruleset_of, column.cells))
        is_sure = column.word in titles.RELEASED_TITLES and column.kind is not Kind.RULESETS
        is_belied = column.kind in _BELIED_BY["game"] or column.differs_only_in_numbers
        is_belied = is_belied or seats.holds_pairings(column, columns)
        return not names_stratego and (is_belied or not is_sure)
    if column.hint in ("player", "opponent") and column.word not in titles.RELEASED_TITLES:
        return column.kind is not Kind.NAMES
    # A player may be called anything, and is then in another column too.
    players = [other for other in others if other.hint in ("player", "opponent", "red", "blue")]
    if any(set(column.keys) & set(seat.keys) - {""} for seat in players):
        return False
    if column.hint == "winner" and column.kind is Kind.RESULTS:
        words = set(map(plain, column.cells)).difference(columns.my_keys)
        return words >= {"w", "l"} or any(len(word) > 2 and is_someone(word) for word in words)
    if column.hint == "winner" and "2" in column.cells:
        return False  # 1, X and 2, of which the first two look like ticks
    return column.kind in _BELIED_BY.get(column.hint, ())


def _may_be_no_event(column: SheetColumn) -> bool:
    """A column Event may name the game or its ruleset, and one titled Round may have the date."""
    names_the_game = any(plain(cell) == "stratego" for cell in column.cells)
    if column.kind is Kind.RULESETS and not names_the_game:
        return all(plain(cell) in RULESET_WORDS for cell in column.cells if cell)
    return names_the_game or column.kind in _NOT_ONLY_EVENTS or _says_yes_or_no(column)


def _says_yes_or_no(column: SheetColumn) -> bool:
    """As under "Tournament?"."""
    is_in_figures = column.hint == "event" and set(column.cells) - {""} == {"0", "1"}
    return column.kind is Kind.YES_NO or is_in_figures


def _event_and_round_if_nothing_else(columns: Columns) -> None:
    for column in columns.free():
        if column.hint in titles.EVENT_ROLES and not _says_yes_or_no(column):
            columns.give(column, column.hint, is_assumed=False)


def _details_by_their_cells(columns: Columns) -> None:
    for column in columns.free(Kind.NAMES, Kind.RULESETS, Kind.TEXT):
        if any(plain(cell) == "stratego" for cell in column.cells):
            columns.give(column, "game")
    for column in columns.free(*_DETAILS):
        is_a_number = all(number is not None for number in column.numbers)
        # A day's serial number looks like any other number, so its title must not say otherwise.
        if not (is_a_number and column.title and column.index > 0):
            columns.give(column, _DETAILS[column.kind])


def _titles_that_are_names(columns: Columns) -> None:
    """Date, Ann, Ben."""
    if columns.has_any("opponent", "red", "blue", "loser", "player", "pairing", SCORE_OF):
        return
    if any(column.hint == "result" for column in columns):
        return
    named = [
        column
        for column in columns.free(*_OF_SCORES)
        if (titles.may_be_a_name(column.title) or column.word in ME_WORDS)
        and not (column.counts_the_games or column.counts_wins)
    ]
    counts = [column for column in columns.free(Kind.NUMBERS) if titles.is_a_count(column.title)]
    if counts and not _tick_one_outcome_a_row([*named, *counts]):
        return
    if len(named) > 2 and not _two_a_row(named):
        named = next((list(pair) for pair in combinations(named, 2) if add_up_alike(*pair)), [])
    is_a_list_of_games = columns.has_any("date", "id") or any(c.counts_the_games for c in columns)
    mine = {*columns.my_keys, *ME_WORDS}
    has_me = any(plain(titles.name_in(column.title)) in mine for column in named)
    if len(named) >= 2 and (is_a_list_of_games or has_me) and len(columns.free(Kind.NAMES)) < 2:
        for column in named:
            columns.give(column, SCORE_OF)


def _tick_one_outcome_a_row(outcomes: Sequence[SheetColumn]) -> bool:
    """Ann, Ben, Draw."""
    rows = zip(*(column.numbers for column in outcomes), strict=True)
    return all(sum(filter(None, row)) <= 1 for row in rows)


def _two_a_row(named: Sequence[SheetColumn]) -> bool:
    rows = list(zip(*(column.cells for column in named), strict=True))
    return sum(1 for row in rows if len(row) - row.count("") == 2) * 2 > len(rows)


def _colours_by_their_cells(columns: Columns) -> None:
    for column in columns.free(Kind.COLOURS):
        if not columns.has("red", "blue"):
            is_doubtful = set(map(plain, column.cells)) <= {"r", ""}
            if columns.seats[0] is None and not is_doubtful:
                columns.give(column, "colour")
        elif not columns.says_who_won and set(map(plain, column.cells)) & COLOUR_WORDS.keys():
            columns.give(column, "winner")
