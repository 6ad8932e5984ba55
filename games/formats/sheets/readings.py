"""What a sheet's marks mean, as the whole of their column shows, or else as the user says."""

from collections.abc import Mapping
from enum import Enum, auto

from games.formats.entries import FileFault
from games.formats.sheets import titles
from games.formats.sheets.kinds import Kind
from games.formats.sheets.marks import (
    LETTERS,
    SIGNS,
    are_of_one_language,
    letter_meanings,
    number_in,
    pair_in,
    without_its_score,
)
from games.formats.sheets.names import NEITHER, loose_key
from games.formats.sheets.sheet import Sheet
from games.formats.words import COLOUR_LETTERS, COLOUR_WORDS, plain
from games.rules import Colour, Result

WIN = Result.WIN
DRAW = Result.DRAW
LOSS = Result.LOSS
_TWO_POINTS_A_WIN: Mapping[float, Result] = {2: WIN, 1: DRAW, 0: LOSS}
_POINTS: tuple[Mapping[float, Result], ...] = (
    {1: WIN, 0: DRAW, -1: LOSS},
    _TWO_POINTS_A_WIN,
    {3: WIN, 1: DRAW, 0: LOSS},
    {6: WIN, 3: DRAW, 1: LOSS},
)
_BY_NUMBER: Mapping[float, Result] = {1: WIN, 2: LOSS, 0: DRAW}
_ZERO_AND_ONE: Mapping[str, Mapping[float, Result]] = {
    "zero-is-first": {0: WIN, 1: LOSS},
    "zero-is-second": {1: WIN, 0: LOSS},
    "zero-is-draw": {1: WIN, 0: DRAW},
}


class Subject(Enum):
    """Whom a result such as "W" or "1-0" is about."""

    FIRST = auto()
    RED = auto()
    ME = auto()


def words_under(sheet: Sheet, role: str) -> dict[str, Result]:
    """The signs and letters of a column of results."""
    said = sheet.values(role)
    all_titles = " ".join(sheet.titles.values()).casefold()
    letters = letter_meanings(
        {plain(without_its_score(text)) for text in said},
        is_german=bool(titles.GERMAN.search(all_titles)),
        is_romance=bool(titles.ROMANCE.search(all_titles)),
    )
    meanings = {**SIGNS, **letters}
    if "+" in said:
        meanings["-"] = LOSS
    return meanings


def remark_on_mixed_letters(sheet: Sheet, role: str, meanings: Mapping[str, Result]) -> None:
    """Beside W and L, an N may be a German's loss or stand for "not finished"."""
    used = sorted(set(map(plain, sheet.values(role))) & meanings.keys())
    if are_of_one_language(used):
        return
    letters = {}
    for result in Result:
        with_that_meaning = [letter.upper() for letter in used if meanings[letter] is result]
        letters[result.value] = "/".join(with_that_meaning) or "–"
    sheet.remark(FileFault.POINTS, column=sheet.titles[role], **letters)


def draws_under_winner(sheet: Sheet) -> set[str]:
    """The cells that say that nobody won, or X among 1 and 2 as on a pools coupon."""
    said = sheet.values("winner")
    draws = {text for text in said if plain(text) in NEITHER}
    if said & {"1", "2"}:
        draws |= said & {"x", "X"}
    for text in sorted(draws)[:3]:
        sheet.remark(FileFault.TAKEN_FOR_A_DRAW, column=sheet.titles["winner"], text=text)
    return draws


def seats_by_word(sheet: Sheet) -> dict[str, Result]:
    """The first player's result, where a cell names the winner by their column: Home, A."""
    first, second = sheet.columns.seats
    if not (first and second) or first.role == "winner":
        return {}
    seats = titles.seats_by_word(first.title, second.title)
    initials = {word for word in seats if len(word) == 1}
    used = initials & set(map(plain, sheet.values("winner") | sheet.values("result")))
    if used <= {name[:1] for name in (*first.keys, *second.keys)}:
        in_doubt = initials  # A and B may be Ada and Ben
    elif used != initials:
        in_doubt = initials & LETTERS  # a lone L may be Local or a loss
    else:
        in_doubt = set()
    return {word: LOSS if seat else WIN for word, seat in seats.items() if word not in in_doubt}


def numbers_under(sheet: Sheet, role: str) -> Mapping[float, Result]:
    """What a single number under a result means. Empty if the column does not show it."""
    numbers = _numbers(sheet, role)
    if numbers == {0} and "+" in sheet.values(role):
        return {0: DRAW}
    if numbers <= {0, 0.5, 1}:
        return {1: WIN, 0.5: DRAW, 0: LOSS}
    title = sheet.titles[role]
    said = titles.measured(title)
    are_points = said is not None and said.measure is titles.Measure.SCORE
    if numbers <= _BY_NUMBER.keys() and all(sheet.columns.seats) and not are_points:
        readings = ("number-of-winner", "two-points-a-win")
        if sheet.ask(FileFault.NUMBER_OR_POINTS, readings, column=title) == "number-of-winner":
            return _BY_NUMBER
        return _TWO_POINTS_A_WIN
    for points in _POINTS:
        if {min(points), max(points)} <= numbers <= points.keys():
            win, draw, loss = points
            sheet.remark(FileFault.POINTS, column=title, win=win, draw=draw, loss=loss)
            return points
    return {}


def numbers_under_winner(sheet: Sheet) -> Mapping[float, Result]:
    """For a winner who is given as player 1 or 2."""
    numbers = _numbers(sheet, "winner")
    first, second = sheet.columns.seats
    if not (numbers and first and second) or second.kind is Kind.NUMBERS or second.role == "loser":
        return {}
    title = sheet.titles["winner"]
    if 0 in numbers and numbers <= {0, 1}:
        chosen = sheet.ask(FileFault.ZERO_AND_ONE, list(_ZERO_AND_ONE), column=title)
        meanings = _ZERO_AND_ONE[chosen]
    elif numbers == {0, 2} or numbers == {0, 1, 2}:
        sheet.remark(FileFault.TAKEN_FOR_A_DRAW, column=title, text="0")
        meanings = _BY_NUMBER
    else:
        meanings = {1: WIN, 2: LOSS}
    counts_from_the_second = sheet.columns.second_stands_left and titles.mark_of(first.word) is None
    if counts_from_the_second:
        return {number: result.opposite for number, result in meanings.items()}
    return meanings


def subject_of(sheet: Sheet, seats: tuple[str, str]) -> Subject:
    roles = ("result", "result_2", "score_1", "score_2", "won", "lost")
    measures = [column for column in sheet.columns if column.role in roles]
    if not measures or all(row.get("winner") for row in sheet.rows):
        return Subject.FIRST
    owners = {column.owner for column in measures}
    if sheet.has("colour") and seats[0] != "red":
        if owners & COLOUR_WORDS.keys():
            return Subject.RED
        if not sheet.has("player") and not any(owners) and (example := _blues_score(sheet)):
            readings = ("own-score-first", "red-score-first")
            chosen = sheet.ask(FileFault.WHOSE_SCORE, readings, text=example)
            return Subject.RED if chosen == "red-score-first" else Subject.FIRST

    is_mine = bool(owners & {*titles.MINE, *sheet.columns.my_keys})
    is_anyones = len(measures) == 1 and not any(owners)
    has_words = measures[0].kind in (Kind.RESULTS, Kind.YES_NO)
    if (is_mine or (is_anyones and has_words)) and _may_be_about_me(sheet, seats):
        usual = "my-result" if is_mine else "first-players-result"
        readings = ("first-players-result", "my-result")
        chosen = sheet.ask(FileFault.WHOSE_RESULT, readings, usual, column=measures[0].label)
        return Subject.ME if chosen == "my-result" else Subject.FIRST
    return Subject.FIRST


def _numbers(sheet: Sheet, role: str) -> set[float]:
    return {number for text in sheet.values(role) if (number := number_in(text)) is not None}


def _blues_score(sheet: Sheet) -> str:
    """A score such as 1-0 in a game that the user played as Blue, where it matters whose it is."""
    for row in sheet.rows:
        colour = (COLOUR_WORDS | COLOUR_LETTERS).get(plain(row.get("colour")))
        pair = pair_in(row.get("result"))
        if colour is Colour.BLUE and pair and pair[0] != pair[1]:
            return row.get("result")
    return ""


def _may_be_about_me(sheet: Sheet, seats: tuple[str, str]) -> bool:
    """The user is in every game, in either seat, and neither seat is called the opponent."""
    first, second = sheet.columns.seats
    if not (first and second) or second.is_titled_opponent:
        return False
    me = loose_key(sheet.me)
    games = [[loose_key(row.get(seat)) for seat in seats] for row in sheet.rows]
    return all(me in game for game in games) and any(game[1] == me for game in games)
