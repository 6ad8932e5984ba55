"""A sheet's row as an entry."""

import re
from dataclasses import replace
from typing import Any

from games.formats.cells import Cells
from games.formats.dates import day_in_zone, was_read_by_0_2
from games.formats.entries import DateOrder, Entry, FileFault, Place
from games.formats.sheets.columns import SCORE_OF
from games.formats.sheets.events import with_event
from games.formats.sheets.kinds import COUNTER, EXPORTED_ID, Kind
from games.formats.sheets.names import DITTO, usual_spellings
from games.formats.sheets.sheet import Sheet, SheetRow
from games.formats.sheets.table import TOTAL, is_a_tally
from games.formats.sheets.titles import EVENT_ROLES
from games.formats.sheets.verdicts import Players, Verdicts
from games.formats.words import (
    COLOUR_LETTERS,
    COLOUR_WORDS,
    DRAWS,
    ENDING_WORDS,
    ME_WORDS,
    RELEASED_COLOURS,
    RESULT_WORDS,
    plain,
    ruleset_of,
)
from games.rules import Colour, Ending, GameRecord, Problem, Result, SideRecord
from games.rules.rulesets import OTHER_EDITION
from players.names import name_key

_ROW_NUMBER = re.compile(r"#?[\d.,]*")
_NOT_NAMES = {*DITTO, *DRAWS.split()}
_COLOURS = COLOUR_WORDS | COLOUR_LETTERS
_NEW_COLOURS = _COLOURS.keys() - RELEASED_COLOURS.keys()
# In a home-made sheet, a bad cell in these columns is left empty with a warning. The game is kept.
_DETAILS = ("date", "minutes", "moves", "colour", "ending")
# What a record has for a column that is not read.
_UNREAD: dict[str, Any] = {
    "date": None,
    "ruleset": "classic",
    "ending": Ending.UNKNOWN,
    "moves": None,
    "minutes": None,
    "place": "",
    "notes": "",
}


def is_total(row: SheetRow) -> bool:
    if is_a_tally(row.texts):
        return True
    label = TOTAL.fullmatch(next(filter(None, row.texts))[:50])
    # "Total wins" beside a figure is a row of totals, but "Sum Li" without one is a player.
    if not label or (label["more"] and not re.search(r"\d", "".join(row.texts))):
        return False
    result = plain(row.get("result"))
    if result in RESULT_WORDS or (len(result) == 1 and result.isalpha()):
        return False
    return not all(re.search(r"[^\W\d]", row.get(role)) for role in ("winner", "opponent"))


def names_another_game(row: SheetRow) -> bool:
    return _ruleset_by_title(row.get("game")) is None


def _ruleset_by_title(title: str) -> str | None:
    if _ROW_NUMBER.fullmatch(title) or COUNTER.fullmatch(title):
        return "classic"
    return ruleset_of(title) or ("barrage" if plain(title) == "barrage" else None)


def _is_home_made(sheet: Sheet) -> bool:
    """The site's own sheet has the titles opponent and winner, and none for a game."""
    has_a_game_column = any(column.hint == "game" for column in sheet.columns)
    has_our_titles = all(
        plain(sheet.titles.get(role, "")) == role for role in ("opponent", "winner")
    )
    return has_a_game_column or not has_our_titles


def _events_name_rulesets(sheet: Sheet) -> bool:
    """As "Stratego Barrage Cup" does, in a sheet that has no column for the ruleset."""
    column = sheet.columns.get("event")
    return column is not None and column.kind is Kind.RULESETS and not sheet.has("ruleset")


class RowReader:
    def __init__(self, sheet: Sheet, seats: tuple[str, str], order: DateOrder) -> None:
        self._sheet = sheet
        self._seats = seats
        self._order = order
        self._my_key = name_key(sheet.me)
        self._width = len(list(sheet.columns))
        self._is_home_made = _is_home_made(sheet)
        self._has_scorers = sheet.columns.has(SCORE_OF)
        self._new_roles = {c.role for c in sheet.columns if c.role and not c.was_read_by_0_2}
        self._new_roles -= set(EVENT_ROLES)  # for those there is `Entry.without_event`
        self._events_name_rulesets = _events_name_rulesets(sheet)
        if self._events_name_rulesets:
            self._new_roles.add("ruleset")
        self._meant = self._slips_of_the_pen()
        self._verdicts = Verdicts(sheet, seats)
        self._remark_on_empty_players()

    def entry(self, row: SheetRow) -> Entry:
        cells = self._sheet.cells(row)
        place = Place("row", row.number)
        if fault := self._why_no_game(cells):
            return Entry(place, None, [Problem(fault, "file")], is_skipped=True)
        if any(row.texts[self._width :]):
            cells.note(FileFault.EXTRA_CELLS, "")
        players = self._players(cells)
        result = self._verdicts.of(cells, players._replace(first=players.first or self._sheet.me))
        record = self._record(cells, players, result)

        if not all(map(self._is_forgiven, cells.problems)):
            return Entry(place, None, cells.problems, cells=row.texts)
        warnings = [Problem(FileFault.LEFT_EMPTY, p.field, values=p.values) for p in cells.problems]
        if self._is_home_made and self._sheet.has("date") and not cells.text("date"):
            warnings.append(Problem(FileFault.UNDATED, "date"))
        identity = "" if _ROW_NUMBER.fullmatch(cells.text("id")) else cells.text("id").casefold()
        as_written = Entry(place, record, warnings, identity, bool(players.first), cells=row.texts)
        meant = self._as_meant(record, cells)
        entry = replace(as_written, record=meant)
        former = self._as_0_2_read_it(as_written, record, cells)
        if former != entry:
            entry = replace(entry, former=former)
        whole, unfit = with_event(meant, cells)
        if whole is meant:
            return entry
        return replace(entry, record=whole, problems=[*warnings, *unfit], without_event=meant)

    def _is_forgiven(self, problem: Problem) -> bool:
        is_a_detail = problem.field in _DETAILS and problem.code is not FileFault.BAD_RESULT
        return self._is_home_made and is_a_detail

    def _remark_on_empty_players(self) -> None:
        """In a home-made sheet they may be merged cells, which mean the name above."""
        sheet = self._sheet
        may_be_empty = self._is_home_made and "player" not in self._new_roles
        has_others = any(name_key(name) != self._my_key for name in sheet.values("player"))
        has_gaps = any(row.get("opponent") and not row.get("player") for row in sheet.rows)
        if may_be_empty and has_others and has_gaps:
            sheet.remark(FileFault.EMPTY_IS_ME, column=sheet.titles["player"])

    def _why_no_game(self, cells: Cells) -> FileFault | None:
        if not self._verdicts.is_given(cells):
            return FileFault.NO_RESULT
        scores = {cells.text("score_1"), cells.text("score_2")}
        is_undated = self._sheet.has("date") and not re.search(r"\d", cells.text("date"))
        if self._has_scorers and is_undated and not scores <= {"", "0", "1", "x", "X", "½"}:
            return FileFault.MAY_BE_A_TOTAL
        return None

    def _players(self, cells: Cells) -> Players:
        """The first is empty where the sheet leaves it to be the user."""
        first, second = self._seats
        if self._has_scorers and not cells.text(second):
            cells.note(FileFault.NOT_TWO_PLAYERS, second)
            return Players("", "", None)
        if self._is_home_made:
            for role in self._seats:
                if cells.text(role).casefold() in _NOT_NAMES:
                    cells.note(FileFault.NOT_A_NAME, role)
        colour = cells.choice("colour", _COLOURS)
        # Where the titles do not say so, an empty cell is no reason to think of the user.
        may_be_empty = first == "player" and first not in self._new_roles
        return Players(
            cells.text(first) if may_be_empty else cells.required(first),
            cells.required(second),
            Colour.RED if first == "red" else colour,
        )

    def _record(self, cells: Cells, players: Players, result: Result) -> GameRecord:
        other_colour = players.colour.opposite if players.colour else None
        first = SideRecord(
            name=players.first,
            result=result,
            colour=players.colour,
            lost=cells.losses("player_lost"),
            army=cells.army("player_army"),
            setup=cells.setup("player_setup"),
        )
        second = SideRecord(
            name=players.second,
            result=result.opposite,
            colour=other_colour,
            lost=cells.losses("opponent_lost"),
            army=cells.army("opponent_army"),
            setup=cells.setup("opponent_setup"),
        )
        date = cells.date("date", self._order)
        ruleset = self._ruleset(cells)
        return GameRecord(
            sides=(self._named(first, first.name), self._named(second, second.name)),
            date=date,
            ruleset=ruleset,
            edition=cells.text("edition") if ruleset == OTHER_EDITION else "",
            house_rules=cells.house_rules("house_rules"),
            ending=cells.choice("ending", ENDING_WORDS) or Ending.UNKNOWN,
            moves=cells.number("moves"),
            minutes=cells.minutes("minutes"),
            place=cells.text("place"),
            notes=cells.text("notes"),
        ).completed()

    def _ruleset(self, cells: Cells) -> str:
        named = cells.ruleset("ruleset")
        if self._events_name_rulesets:
            named = ruleset_of(cells.text("event"))
        return named or _ruleset_by_title(cells.text("game")) or "classic"

    def _named(self, side: SideRecord, name: str) -> SideRecord:
        if not name or (self._is_home_made and name.casefold() in ME_WORDS):
            name = self._sheet.me
        is_me = name_key(name) == self._my_key
        return side if (name, is_me) == (side.name, side.me) else replace(side, name=name, me=is_me)

    def _slips_of_the_pen(self) -> dict[str, str]:
        sheet = self._sheet
        if any(map(EXPORTED_ID.fullmatch, sheet.values("id"))):
            return {}  # an export, whose names are its log's own
        first, second = self._seats
        games = ((row.get(first) or sheet.me, row.get(second)) for row in sheet.rows)
        meant = usual_spellings(games, sheet.me)
        for slip, name in list(meant.items())[:10]:
            sheet.remark(FileFault.SAME_NAME, text=slip, name=name)
        return meant

    def _as_meant(self, record: GameRecord, cells: Cells) -> GameRecord:
        """With the usual spelling of each name, and on the user's own day."""
        if any(side.name in self._meant for side in record.sides):
            sides = (self._named(s, self._meant.get(s.name, s.name)) for s in record.sides)
            record = replace(record, sides=tuple(sides))
        zone = self._sheet.options.zone
        if zone and record.date:
            record = replace(record, date=day_in_zone(cells.text("date"), record.date, zone))
        return record

    def _as_0_2_read_it(self, entry: Entry, record: GameRecord, cells: Cells) -> Entry:
        """Its source key rests on that, and importing the file again must add nothing."""
        has_new_colour = "colour" in self._new_roles or plain(cells.text("colour")) in _NEW_COLOURS
        has_new_date = record.date and not was_read_by_0_2(cells.text("date"), self._order)
        if not (self._new_roles or has_new_colour or has_new_date):
            return entry
        unread = {role: value for role, value in _UNREAD.items() if role in self._new_roles}
        if has_new_date:
            unread["date"] = None
        sides = record.sides
        if has_new_colour and self._seats[0] != "red":
            sides = tuple(replace(side, colour=None) for side in sides)
        unread["sides"] = tuple(replace(side, army=None) if side.army else side for side in sides)
        names_me = entry.names_me and "player" not in self._new_roles
        return replace(entry, record=replace(record, **unread), names_me=names_me)
