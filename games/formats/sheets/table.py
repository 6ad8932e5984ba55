"""Finding a sheet's rows, and which of them has the titles."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from games.formats.csv_text import ROWS_ABOVE_HEADER, Row
from games.formats.dates import looks_like_a_date
from games.formats.entries import FileFault, UnreadableFileError
from games.formats.sheets.marks import is_result, number_in, pair_in
from games.formats.sheets.titles import EVENT_ROLES, TITLES, is_a_count, word_of
from games.formats.words import COLOUR_WORDS, ME_WORDS, plain

MOST_COLUMNS = 200
ROWS_LOOKED_AT = 500  # to tell what the columns hold
TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|totaal|summe|gesamt)(?P<more> [^\W\d]+)?[\W\d]*", re.I
)
_FIGURE = re.compile(r"[-+]?\d[\d.,]*+ ?%?")
_TALLIES = {"total", "totals", "totaal", "totaux", "summe", "gesamt", "insgesamt", "suma", "stand"}
_TALLIES |= {"eindstand", "endstand", "average", "gemiddeld", "gemiddelde", "durchschnitt"}
_TALLIES |= {"moyenne", "promedio", "games", "played", "partijen", "spiele", "winrate"}


@dataclass(frozen=True)
class Table:
    top: Sequence[Row]  # its first rows that are not empty, with the titles and what is above
    start: int  # where the games begin among those
    titles: Sequence[str]  # empty texts for a sheet without titles
    rest: Iterator[Row]

    @property
    def sample(self) -> list[Sequence[str]]:
        """Rows that show what the columns hold, each as wide as the titles."""
        rows = (texts for _, texts in self.top[self.start :] if not self._is_clutter(texts))
        width = len(self.titles)
        return [[*texts, *[""] * width][:width] for texts in rows]

    def rows(self) -> Iterator[Row]:
        for rows in (self.top[self.start :], self.rest):
            yield from (row for row in rows if any(row[1]) and not self._repeats_titles(row[1]))

    def _is_clutter(self, texts: Sequence[str]) -> bool:
        label = TOTAL.fullmatch(next(filter(None, texts))[:50])
        is_a_total = bool(label and re.search(r"\d", "".join(texts)))
        return is_a_total or is_a_tally(texts) or self._repeats_titles(texts)

    def _repeats_titles(self, texts: Sequence[str]) -> bool:
        return any(self.titles) and list(texts[: len(self.titles)]) == self.titles


def is_a_tally(texts: Sequence[str]) -> bool:
    """One label and then figures, such as "Wins, 12" below the games."""
    filled = [text for text in texts if text]
    if not _FIGURE.fullmatch(filled[-1]):
        return False
    labels = [text for text in filled if not _FIGURE.fullmatch(text)]
    if len(labels) != 1 or not (plain(labels[0]) in _TALLIES or is_a_count(labels[0])):
        return False
    return not any(map(looks_like_a_date, filled))


def find_table(rows: Iterator[Row]) -> Table | None:
    """None if no row has two cells, as under the wrong separator."""
    top: list[Row] = []
    try:
        top.extend(islice((row for row in rows if any(row[1])), ROWS_LOOKED_AT))
    except UnreadableFileError as error:
        if error.problem.code is not FileFault.BROKEN_CSV:
            raise
        rows = _raising(error)  # which matters only if this turns out to be the table
    widths = [_width(texts) for _, texts in top]
    if max(widths[:ROWS_ABOVE_HEADER], default=0) < 2:
        return None

    header = next((n for n, row in enumerate(top[:ROWS_ABOVE_HEADER]) if _is_header(row[1])), None)
    if header is None:
        # A heading above the table has fewer cells than the table's own rows.
        least = max(2, 0.6 * statistics.median(width for width in widths if width > 1))
        wide = [index for index, width in enumerate(widths[:ROWS_ABOVE_HEADER]) if width >= least]
        first_game = next((index for index in wide if _is_a_game(top, index)), None)
        above = wide[:1] if first_game is None else [n for n in wide if n < first_game]
        if not above:
            start = first_game or 0
            width = min(max(len(texts) for _, texts in top[start:]), MOST_COLUMNS)
            return Table(top, start, [""] * width, rows)
        header = above[-1]
    return Table(top, header + 1, top[header][1][:MOST_COLUMNS], rows)


def _raising(error: UnreadableFileError) -> Iterator[Row]:
    yield from ()
    raise error


def _width(texts: Sequence[str]) -> int:
    return sum(1 for text in texts[:MOST_COLUMNS] if text)


def _known_titles(texts: Sequence[str]) -> set[str]:
    """Less the words that a game's row can have too."""
    words = {word_of(text) for text in texts[:MOST_COLUMNS]}
    known = {word for word in words & TITLES.keys() if TITLES[word] not in EVENT_ROLES}
    return known - {*COLOUR_WORDS, *ME_WORDS, "no"}


def _is_header(texts: Sequence[str]) -> bool:
    """Beyond doubt: its titles name the players and the result."""
    roles = {TITLES.get(word_of(text)) for text in texts[:MOST_COLUMNS]}
    names_them = "opponent" in roles or roles >= {"red", "blue"} or roles >= {"winner", "loser"}
    return names_them and bool(roles & {"winner", "result"})


def _is_a_game(top: Sequence[Row], index: int) -> bool:
    texts = top[index][1][:MOST_COLUMNS]
    if any(looks_like_a_date(text) for text in texts):
        return True
    if _known_titles(texts):
        return False
    if any(number_in(text) is not None or pair_in(text) for text in texts):
        return True
    below = [row for _, row in top[index + 1 :] if row[:MOST_COLUMNS] != texts]
    next_row = below[0] if below else []
    if any(
        is_result(text) and is_result(under) for text, under in zip(texts, next_row, strict=False)
    ):
        return True
    # A name recurs, and a title does not.
    seen = Counter(text for row in (texts, *below) for text in row[:MOST_COLUMNS] if text)
    return sum(1 for text in set(texts) if seen[text] > 1) * 2 > len(set(texts) - {""})
