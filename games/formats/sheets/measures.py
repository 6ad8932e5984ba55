"""The roles of the columns that say how a player did: results, scores and ticks."""

from collections.abc import Sequence
from itertools import combinations

from games.formats.sheets import titles
from games.formats.sheets.columns import SCORE_OF, Columns, SheetColumn
from games.formats.sheets.kinds import Kind
from games.formats.sheets.titles import Measure
from games.formats.words import COLOUR_WORDS, YES_NO, flat, words_in
from games.rules import Colour

RESULT_ROLES = ("result", "result_2")
_SCORE_ROLES = ("score_1", "score_2")


def give_results_and_scores(columns: Columns) -> None:
    by_measure: dict[Measure, list[SheetColumn]] = {measure: [] for measure in Measure}
    for column in columns.free():
        if measure := _measure_of(column, columns):
            by_measure[measure].append(column)

    _ticks(columns, by_measure)
    if columns.has(SCORE_OF):
        return
    results = sorted(by_measure[Measure.RESULT], key=lambda column: column.kind is Kind.EMPTY)
    _results(columns, results)
    scores = by_measure[Measure.SCORE]
    pairs = [column for column in scores if column.kind not in (Kind.NUMBERS, Kind.EMPTY)]
    if len(scores) == 2 and Kind.SCORE_PAIRS not in (column.kind for column in scores):
        _one_each(columns, scores, _SCORE_ROLES)
    elif len(owned := [column for column in scores if column.owner]) == 2:
        _one_each(columns, owned, _SCORE_ROLES)
    elif not columns.has_any(*RESULT_ROLES):
        _results(columns, (pairs or scores)[:1])
    _without_titles(columns)


def add_up_alike(one: SheetColumn, other: SheetColumn) -> bool:
    """As two players' points do, in a game that is worth so many."""
    rows = zip(one.numbers, other.numbers, strict=True)
    sums = {first + second for first, second in rows if first is not None and second is not None}
    return len(sums) == 1 and (len(one.cells) > 1 or sums == {1})


def _measure_of(column: SheetColumn, columns: Columns) -> Measure | None:
    if column.hint == "result" and not _is_owned(flat(column.title), column.word, columns):
        return Measure.RESULT
    if column.kind is Kind.NUMBERS and _is_titled_as_a_score(column, columns):
        column.owner = flat(column.title)
        return Measure.SCORE
    if column.hint and columns.has(column.hint):
        return None
    if column.hint in ("winner", "loser") and column.kind is Kind.RESULTS:
        return Measure.RESULT
    if titles.asks_for_a_draw(column.title) and _has_ticks(column):
        return Measure.DRAWN
    said = titles.measured(column.title)
    if said is None:
        return None
    if _seat_of(said.owner, columns) is not None:
        column.owner = said.owner
    elif said.owner and column.word not in ("score", "points", "punten", "punkte"):
        return None  # Total points, Pieces lost
    if said.measure is Measure.WON and _has_halves(column):
        return Measure.RESULT
    is_a_question = said.measure in (Measure.WON, Measure.LOST)
    return Measure.RESULT if is_a_question and column.kind is Kind.RESULTS else said.measure


def _is_titled_as_a_score(column: SheetColumn, columns: Columns) -> bool:
    """Me and Them, or For and Against."""
    title = flat(column.title)
    if column.hint and columns.has(column.hint):
        return title in titles.THEIRS
    return _seat_of(title, columns) is not None


def _has_halves(column: SheetColumn) -> bool:
    return 0.5 in column.numbers and set(column.numbers) <= {0, 0.5, 1, None}


def _is_owned(title: str, word: str, columns: Columns) -> bool:
    """As "Result (Red)" is."""
    return _seat_of(title.removeprefix(word), columns) is not None


def _owner_among_the_words(title: str, columns: Columns) -> str:
    """The opponent, in "Opponent flags"."""
    return next((word for word in words_in(title) if _seat_of(word, columns) is not None), "")


def _seat_of(owner: str, columns: Columns) -> int | None:
    """0 if a title's owner is the first player, and 1 for the second."""
    if not owner:
        return None
    names = [flat(seat.title) if seat else "" for seat in columns.seats]
    for name in (owner, owner.removesuffix("s") or owner):
        for seat, title in enumerate(names):
            if name in (title, title.removesuffix("name"), titles.without_player(title)):
                return seat
        if colour := COLOUR_WORDS.get(name):
            return 0 if colour is Colour.RED else 1
        if name in titles.MINE or name in columns.my_keys or name == "player":
            return 0
        if name in titles.THEIRS:
            return 1
    for seat, column in enumerate(columns.seats):
        if column and set(column.keys) == {owner}:
            return seat  # "Score Ben", where he is the opponent in every row
    if (mark := titles.mark_of(owner)) is None:
        return None
    marks = [titles.mark_of(name) for name in names]
    return marks.index(mark) if mark in marks else _from_the_left(columns)[mark]


def _from_the_left(columns: Columns) -> tuple[int, int]:
    return (1, 0) if columns.second_stands_left else (0, 1)


def _ticks(columns: Columns, by_measure: dict[Measure, list[SheetColumn]]) -> None:
    """Won?, Lost and Draw, unless they count the games of an evening."""
    kinds = (Measure.WON, Measure.LOST, Measure.DRAWN)
    ticked = [(kind, column) for kind in kinds for column in by_measure[kind]]
    ticked = [(kind, column) for kind, column in ticked if _has_ticks(column)]
    has_counts = any(
        column.kind is Kind.NUMBERS and not _has_ticks(column)
        for kind in kinds
        for column in by_measure[kind]
    )
    if has_counts:
        return
    for kind, column in ticked:
        if kind is Measure.DRAWN:
            role = "drawn"
        elif columns.has_any("winner", SCORE_OF):
            continue
        elif _seat_of(column.owner, columns) == 1:
            role = "lost" if kind is Measure.WON else "won"
        else:
            role = "won" if kind is Measure.WON else "lost"
        columns.give(column, role, is_assumed=False)


def _has_ticks(column: SheetColumn) -> bool:
    if column.kind is Kind.NUMBERS:
        return all(cell in YES_NO for cell in column.cells if cell)
    says_draw = {cell.casefold() for cell in column.cells} <= {"", "-", column.word}
    return column.kind in (Kind.YES_NO, Kind.EMPTY) or says_draw


def _results(columns: Columns, results: Sequence[SheetColumn], *, is_assumed: bool = False) -> None:
    if not results:
        return
    same_title = len({column.word for column in results}) == 1
    if len(results) == 2 and (same_title or any(column.owner for column in results)):
        _one_each(columns, results, RESULT_ROLES)
        return
    column = results[0]
    seat = _seat_of(column.owner, columns)
    if seat is None:
        # The left number is the left player's. A word is, too, where neither is "the opponent".
        is_by_place = column.kind is Kind.SCORE_PAIRS or columns.has("red", "blue")
        seat = _from_the_left(columns)[0] if is_by_place else 0
        is_assumed = is_assumed or seat == 1
    columns.give(column, RESULT_ROLES[seat], is_assumed=is_assumed)


def _one_each(columns: Columns, two: Sequence[SheetColumn], roles: tuple[str, str]) -> None:
    """By their titles, or else each to the name that it stands beside."""
    left, right = sorted(two, key=lambda column: column.index)
    left_seat = _seat_of(left.owner, columns)
    right_seat = _seat_of(right.owner, columns)
    is_by_title = left_seat != right_seat
    if not is_by_title:
        left_seat = _from_the_left(columns)[0]
    elif left_seat is None:
        left_seat = 1 - (right_seat or 0)
    columns.give(left, roles[left_seat], is_assumed=not (is_by_title and left.owner))
    columns.give(right, roles[1 - left_seat], is_assumed=not (is_by_title and right.owner))


def _without_titles(columns: Columns) -> None:
    """Columns whose title says nothing, where no other says who won."""
    if columns.says_who_won:
        return
    words = columns.free(Kind.RESULTS)
    numbers = [
        column
        for column in columns.free(Kind.NUMBERS)
        if not column.counts_the_games and not titles.is_a_count(column.title)
    ]
    pairs = [pair for pair in combinations(numbers, 2) if add_up_alike(*pair)]
    pairs += [pair for pair in combinations(numbers, 2) if pair[0].word == pair[1].word]
    points = [column for column in numbers if set(column.numbers) <= {0, 0.5, 1, None}]
    if len(words) == 2 and all(columns.seats):
        _one_each(columns, words, RESULT_ROLES)
    elif results := words or columns.free(Kind.SCORE_PAIRS):
        _results(columns, results[:1], is_assumed=True)
    elif len(pairs) == 1 or (pairs and add_up_alike(*pairs[0])):
        for column in pairs[0]:
            column.owner = _owner_among_the_words(column.title, columns)
        _one_each(columns, pairs[0], _SCORE_ROLES)
    elif len(points) == 1:
        _results(columns, points, is_assumed=True)
