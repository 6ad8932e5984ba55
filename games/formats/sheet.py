"""Reading a sheet with a row a game: the site's own, or one that someone keeps at home."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from games.formats.cells import Cells
from games.formats.dates import find_date_order
from games.formats.entries import (
    MAX_GAMES,
    Column,
    DateOrder,
    Entry,
    FileFault,
    Options,
    Place,
    Reading,
    UnreadableFileError,
)
from games.formats.layouts import SCORE_OF, find_table
from games.formats.outcomes import Outcomes, are_running_totals
from games.formats.words import (
    COLOUR_WORDS,
    DRAWS,
    ENDING_WORDS,
    ME_WORDS,
    RESULT_WORDS,
    plain,
    ruleset_of,
)
from games.rules import RULESETS, Colour, Ending, GameRecord, Losses, Problem, Result, SideRecord
from players.names import name_key

_ROW_NUMBER = re.compile(r"#?[\d.,]*")
_TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|totaal|summe|gesamt)(?P<more> [^\W\d]+)?[\W\d]*", re.I
)
_NOT_NAMES = {'"', "''", "”", "„", "〃", "idem", "ditto", "dito", *DRAWS.split()}
# In a home-made sheet, a bad cell in these columns is left empty with a warning. The game is kept.
_DETAILS = ("date", "minutes", "moves", "colour", "ending")


def read_sheet(data: bytes, options: Options) -> Reading:
    columns, rows, has_other_tabs = find_table(data, options.columns)
    titles = [column.title for column in columns]
    not_empty = ((number, texts) for number, texts in rows if any(texts))
    # A long sheet may repeat its header.
    body = ((n, texts) for n, texts in not_empty if texts[: len(titles)] != titles)
    filled = list(islice(body, MAX_GAMES + 1))
    if len(filled) > MAX_GAMES:
        raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    sheet = _Sheet(columns, options.me, [texts for _, texts in filled])
    games = [(number, texts) for number, texts in filled if not sheet.is_total(texts)]
    try:
        if are_running_totals(sheet.cells(texts) for _, texts in games):
            raise UnreadableFileError(FileFault.RUNNING_TOTALS)
        order = options.date_order or find_date_order(
            (n, sheet.cells(t).text("date")) for n, t in games
        )
    except UnreadableFileError as error:
        error.columns = columns
        raise
    unknown = [column.title for column in columns if column.title and not column.role]
    remarks = [
        Problem(FileFault.UNKNOWN_COLUMN, "file", values={"column": title}) for title in unknown
    ]
    if has_other_tabs:
        remarks.append(Problem(FileFault.OTHER_TABS, "file"))
    return Reading([sheet.entry(number, texts, order) for number, texts in games], remarks, columns)


class _Sheet:
    def __init__(self, columns: Sequence[Column], me: str, rows: Iterable[Sequence[str]]) -> None:
        self._me = me
        self._my_key = name_key(me)
        self._scorers = [column.title for column in columns if column.role == SCORE_OF]
        numbered = iter(("score_1", "score_2"))
        self._roles = [next(numbered, "") if c.role == SCORE_OF else c.role for c in columns]
        self._titles = dict(zip(self._roles, (column.title for column in columns), strict=True))
        self._is_home_made = "game" in self._roles or any(
            plain(self._titles.get(role, "")) != role for role in ("opponent", "winner")
        )
        said = (
            {self.cells(texts).text("result") for texts in rows}
            if "result" in self._titles
            else set()
        )
        self._outcomes = Outcomes(said, self._titles, self._my_key)

    def cells(self, texts: Sequence[str]) -> Cells:
        return Cells(dict(zip(self._roles, texts, strict=False)), self._titles)

    def is_total(self, texts: Sequence[str]) -> bool:
        label = _TOTAL.fullmatch(next(filter(None, texts))[:50])
        # "Total wins" beside a figure is a row of totals, but "Sum Li" without one is a player.
        if not label or (label["more"] and not re.search(r"\d", "".join(texts))):
            return False
        cells = self.cells(texts)
        if plain(cells.text("result")) in RESULT_WORDS:
            return False
        return not all(re.search(r"[^\W\d]", cells.text(role)) for role in ("winner", "opponent"))

    def entry(self, row: int, texts: Sequence[str], order: DateOrder) -> Entry:
        cells = self.cells(texts)
        place = Place("row", row)
        title = cells.text("game")
        ruleset = ruleset_of("Stratego" if _ROW_NUMBER.fullmatch(title) else title)
        if (fault := self._why_no_game(cells)) or not ruleset:
            why = fault if fault and ruleset else FileFault.OTHER_GAME
            return Entry(
                place, None, [Problem(why, "file", values={"text": title})], is_skipped=True
            )
        if any(texts[len(self._roles) :]):
            cells.note(FileFault.EXTRA_CELLS, "")

        first, second, colour = self._players(cells)
        result = self._outcomes.of(cells, first or self._me, second, colour)
        if self._is_home_made:
            first, second = (self._me if n.casefold() in ME_WORDS else n for n in (first, second))
            self._refuse_non_names(cells)
        other_colour = colour.opposite if colour else None
        sides = (
            self._side(first or self._me, result, colour, cells.losses("player_lost")),
            self._side(second, result.opposite, other_colour, cells.losses("opponent_lost")),
        )
        record = GameRecord(
            sides=sides,
            date=cells.date("date", order),
            ruleset=cells.choice("ruleset", {plain(key): key for key in RULESETS}) or ruleset,
            house_rules=cells.house_rules("house_rules"),
            ending=cells.choice("ending", ENDING_WORDS) or Ending.UNKNOWN,
            moves=cells.number("moves"),
            minutes=cells.minutes("minutes"),
            place=cells.text("place"),
            notes=cells.text("notes"),
        )
        if any(
            not self._is_home_made or problem.field not in _DETAILS for problem in cells.problems
        ):
            return Entry(place, None, cells.problems, cells=texts)
        warnings = [Problem(FileFault.LEFT_EMPTY, p.field, values=p.values) for p in cells.problems]
        if self._is_home_made and "date" in self._titles and not cells.text("date"):
            warnings.append(Problem(FileFault.UNDATED, "date"))
        identity = "" if _ROW_NUMBER.fullmatch(cells.text("id")) else cells.text("id").casefold()
        return Entry(
            place, record.completed(), warnings, identity, names_me=bool(first), cells=texts
        )

    def _side(
        self, name: str, result: Result, colour: Colour | None, lost: Losses | None
    ) -> SideRecord:
        return SideRecord(name, result, colour, lost, me=name_key(name) == self._my_key)

    def _why_no_game(self, cells: Cells) -> FileFault | None:
        if not self._outcomes.is_given(cells):
            return FileFault.NO_RESULT
        scores = {cells.text("score_1"), cells.text("score_2")}
        is_undated = "date" in self._titles and not re.search(r"\d", cells.text("date"))
        if self._scorers and is_undated and not scores <= {"", "0", "1", "x", "X", "½"}:
            return FileFault.MAY_BE_A_TOTAL
        return None

    def _refuse_non_names(self, cells: Cells) -> None:
        roles = ["player", "opponent", "red", "blue"]
        if "loser" in self._titles and "opponent" not in self._titles:
            roles += ["winner", "loser"]
        for role in roles:
            if cells.text(role).casefold() in _NOT_NAMES:
                cells.note(FileFault.NOT_A_NAME, role)

    def _players(self, cells: Cells) -> tuple[str, str, Colour | None]:
        """The first is empty where the sheet leaves it to be the user."""
        colour = cells.choice("colour", COLOUR_WORDS)
        if self._scorers:
            first, second, *_ = self._scorers
            return first, second, colour
        if "opponent" in self._titles:
            return cells.text("player"), cells.required("opponent"), colour
        if "red" in self._titles:
            return cells.required("red"), cells.required("blue"), Colour.RED
        return cells.required("winner"), cells.required("loser"), colour
