"""A sentence for each problem that the rules module or a file reader can report."""

import datetime
from collections.abc import Mapping
from enum import StrEnum

from django.utils.formats import date_format, number_format
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.formats import FileFault
from games.rules import Army, Colour, Ending, Fault, GameRecord, Problem, Rank
from games.rules.board import BoardFault
from games.wording import Words
from games.wording.columns import COLUMN_NAMES
from games.wording.labels import COLOUR_NAMES, ENDING_NAMES, RANK_NAMES, RULESET_NAMES, pieces
from games.wording.readings import READING_NAMES, SHEET_SENTENCES
from players.models import latest_today
from players.names import one_line

SENTENCES: Mapping[StrEnum, Words] = {
    Fault.UNKNOWN_RULESET: _("“%(text)s” is not a ruleset."),
    Fault.NOT_TWO_SIDES: _("A board game has two players, and a card game two to eight."),
    Fault.RESULTS_DISAGREE: _("One player wins and the other loses, or both draw."),
    Fault.NO_NAME: _("A player’s name is missing."),
    Fault.SAME_PLAYER: _("%(name)s is in this game twice."),
    Fault.SAME_COLOUR: _("One side is Red and the other Blue."),
    Fault.FUTURE_DATE: _("%(date)s has not come yet."),
    Fault.ANCIENT_DATE: _("Nobody played Stratego in the year %(year)s."),
    Fault.TOO_LONG: _("%(field)s can have at most %(limit)s characters."),
    Fault.OUT_OF_RANGE: _("%(field)s must be between 0 and %(limit)s."),
    Fault.WINNER_IN_DRAW: _("“%(ending)s” is a draw, so the game has no winner."),
    Fault.NO_WINNER: _("“%(ending)s” has a winner, so the game is no draw."),
    Fault.DECK_HAS_NO_COLOURS: _("The card deck has no Red and Blue."),
    Fault.DECK_HAS_NO_HOUSE_RULES: _("These house rules are for the board, not the card deck."),
    Fault.DECK_HAS_NO_IMMOBILIZATION: _("With the card deck, nobody is left without a move."),
    Fault.NEGATIVE_LOSS: _("%(side)s cannot have lost %(counted)s."),
    Fault.RANK_NOT_IN_ARMY: _("%(side)s has no %(rank)s in %(ruleset)s."),
    Fault.MORE_THAN_ARMY: _("%(side)s has only %(allowed)s."),
    Fault.NOT_ONE_FLAG: _("%(side)s has %(counted)s, and needs exactly one."),
    Fault.ARMY_CANNOT_MOVE: _("%(side)s needs at least one piece that can move."),
    Fault.ARMY_TOO_LARGE: _("%(side)s has %(count)d pieces, and there is room for %(limit)s."),
    Fault.DECK_HAS_NO_ARMY: _("With the card deck, %(side)s cannot have an army of its own."),
    Fault.EDITION_NEEDS_OTHER: _("An edition’s name, as “%(text)s”, needs the ruleset “other”."),
    Fault.EDITION_HAS_NO_STRIKES: _(
        "Of another edition only the result is kept, so it cannot have strikes or moves."
    ),
    Fault.SETUP_HAS_TOO_MANY: _("%(setup)s has %(counted)s, and the army has only %(allowed)s."),
    Fault.SETUP_HAS_OTHER_RANK: _("%(setup)s has %(counted)s, and the army has none."),
    Fault.SETUP_LACKS_PIECES: _("%(setup)s lacks %(missing)s, and has too few squares open."),
    Fault.SETUP_NEEDS_BOARD: _("The card deck has no board, so it has no set-up."),
    Fault.SETUP_DISAGREES: _("%(setup)s is not the one in the game’s moves."),
    Fault.TOO_MANY_CARDS: _("At most %(allowed)s can be recorded."),
    Fault.WINNER_LOST_FLAG: _("%(side)s won, and so cannot have lost the flag."),
    Fault.FLAG_LOST_IN_DRAW: _("%(side)s lost the flag, so the game is no draw."),
    Fault.FLAG_LOST_OTHER_ENDING: _(
        "%(side)s lost the flag, which ends a game at once. The ending cannot be “%(ending)s”."
    ),
    Fault.WINNER_CANNOT_MOVE: _(
        "%(side)s has no piece left that can move, and so cannot have won."
    ),
    Fault.TOO_FEW_MOVES: ngettext_lazy(
        "Losing %(count)d piece takes a move, and this game has %(moves)d.",
        "Losing %(count)d pieces takes as many moves, and this game has %(moves)d.",
        "count",
    ),
    Fault.STRIKE_AFTER_THE_END: _("Strike %(number)d comes after the flag was captured."),
    Fault.STRIKE_AGAINST_THE_RULES: _(
        "Strike %(number)d cannot have gone that way by these rules."
    ),
    Fault.STRIKE_WITH_FALLEN_PIECE: _("Strike %(number)d has a piece that was not in the field."),
    Fault.STRUCK_PIECE_UNKNOWN: _("Say which piece was struck in strike %(number)d."),
    Fault.IMPOSSIBLE_RESCUE: _("These rules do not allow the rescue at step %(number)d."),
    Fault.STRIKES_DISAGREE: _(
        "The winner, the ending or the pieces do not fit the tracked strikes."
    ),
    Fault.BOXED_IN: ngettext_lazy(
        "%(side)s still had %(count)d movable piece, so it must have been boxed in.",
        "%(side)s still had %(count)d movable pieces, so they must all have been boxed in.",
        "count",
    ),
    Fault.REPEATED_MOVES: _("%(colour)s broke the two-squares rule at move %(move)d."),
    Fault.MOVES_DISAGREE: _(
        "The result, colours, length or pieces are not those of the recorded moves."
    ),
    Fault.OPTION_NEEDS_DECK: _("These options are for the card deck, not the board."),
    Fault.NEEDS_THREE_PLAYERS: _(
        "Win conditions and private attacks are for three players or more."
    ),
    Fault.NO_WIN_CONDITION: _("A game of three or more needs a win condition."),
    Fault.PARTY_ENDS_BY_FLAGS: _("A game of three or more ends by its flags, and has no strikes."),
    Fault.NO_FLAGS_TO_AGREE_ON: _("Only “Most flags” has an agreed number, of one or more."),
    Fault.NOT_ONE_WINNER: _("There is one winner. Only “Most flags” can be tied."),
    Fault.WRONG_NUMBER_OF_FLAGS: ngettext_lazy(
        "This game ends when %(count)d flag is taken in all, and these come to %(taken)d.",
        "This game ends when %(count)d flags are taken in all, and these come to %(taken)d.",
        "count",
    ),
    Fault.MORE_FLAGS_LOST_THAN_TAKEN: _(
        "The flags among the lost cards are not those that were taken."
    ),
    Fault.WINNER_TOOK_NO_FLAG: _("The winner must have taken at least one flag."),
    Fault.WINNER_HAS_NOT_MOST_FLAGS: _(
        "Whoever took most flags has won, and in a tie all of them have."
    ),
    BoardFault.WRONG_ARMY: _("%(colour)s’s set-up is not its army in its own four rows."),
    BoardFault.GAME_IS_OVER: _("Move %(move)d: the game was already over."),
    BoardFault.NO_OWN_PIECE: _("Move %(move)d: %(colour)s has no piece on that square."),
    BoardFault.PIECE_CANNOT_MOVE: _("Move %(move)d: %(colour)s moves a bomb or a flag."),
    BoardFault.NOT_A_STRAIGHT_LINE: _(
        "Move %(move)d: %(colour)s does not move along a row or file of the board."
    ),
    BoardFault.INTO_A_LAKE: _("Move %(move)d: %(colour)s moves into a lake."),
    BoardFault.ONTO_OWN_PIECE: _("Move %(move)d: %(colour)s moves onto a piece of its own."),
    BoardFault.TOO_FAR: _(
        "Move %(move)d: %(colour)s goes several squares with a piece that is no scout."
    ),
    BoardFault.PATH_BLOCKED: _("Move %(move)d: %(colour)s’s scout passes a piece or a lake."),
    BoardFault.SCOUT_RAN_AND_STRUCK: _(
        "Move %(move)d: %(colour)s’s scout runs and strikes at once."
    ),
    BoardFault.TWO_SQUARES: _("Move %(move)d: %(colour)s breaks the two-squares rule."),
    FileFault.CUT_OFF: _("This is no whole game record: it is cut off or broken."),
    FileFault.DOCTYPE: _("The file has a DOCTYPE, which no game record has."),
    FileFault.NOT_A_RECORD: _("This is no record that the site knows: “%(text)s” cannot be read."),
    FileFault.UNREADABLE_MOVE: _("Move %(move)d is missing or cannot be read: “%(text)s”."),
    FileFault.BATTLE_DIFFERS: _(
        "Move %(move)d: the record says “%(text)s”, and the board “%(found)s”."
    ),
    FileFault.RESULT_DIFFERS: _(
        "Move %(move)d: the result “%(text)s” does not fit the board and the last lines."
    ),
    FileFault.NO_FIXED_ARMY: _(
        "A free set-up has no fixed army, so it cannot be checked or counted."
    ),
    FileFault.IS_A_ZIP: _("This is a ZIP of files. Unpack it, and choose those."),
    FileFault.BROKEN_ZIP: _("The ZIP is damaged or cut off. Download or pack it again."),
    FileFault.BROKEN_MEMBER: _(
        "“%(text)s” in the ZIP is damaged, or packed in an unusual way. Pack it again as a plain "
        "ZIP."
    ),
    FileFault.ENCRYPTED_MEMBER: _(
        "“%(text)s” in the ZIP is encrypted. Pack it again without a password."
    ),
    FileFault.ZIP_IN_A_ZIP: _("“%(text)s” is a ZIP in a ZIP. Unpack the outer one first."),
    FileFault.TOO_MANY_MEMBERS: _("The ZIP has more than %(limit)s files. Split it in parts."),
    FileFault.ZIP_TOO_LARGE: _("The ZIP unpacks to over %(megabytes)d MB. Split it in parts."),
    FileFault.NO_GAME_FILES: _("The ZIP has no sheet, tracker’s file or game record in it."),
    FileFault.OTHER_SPREADSHEET: _(
        "A spreadsheet such as ODS or XLS, or one with a password, cannot be read. Save it as "
        "XLSX or CSV."
    ),
    FileFault.DOCUMENT: _(
        "This is a document, not a sheet. Copy its table into a spreadsheet, and save that as "
        "XLSX or CSV."
    ),
    FileFault.WEB_PAGE: _(
        "This is a saved web page, not the file itself. Download the file again; for an online "
        "sheet, as XLSX or CSV."
    ),
    FileFault.OTHER_EDITION: _(
        "“%(text)s” is another game or edition. To keep it, tick it; on the command line, add "
        '--edition "%(text)s".'
    ),
    FileFault.TOO_MANY_CELLS: _(
        "The sheet has more than %(limit)s cells. Delete what is not about the games, or split it"
        " in parts."
    ),
    FileFault.TOO_MANY_PARTS: _(
        "The file holds far more than games would need. Split it in parts."
    ),
    FileFault.BROKEN_WORKBOOK: _(
        "This is no workbook, or it is damaged. Save it again as XLSX or CSV."
    ),
    FileFault.WORKBOOK_TOO_LARGE: _(
        "The workbook unpacks to over 150 MB, or spans over five million cells."
    ),
    FileFault.OTHER_TABS: _(
        "Only the first tab with games is read. Save the others as files of their own."
    ),
    FileFault.BAD_RESULT: _("“%(text)s” in the column “%(column)s” does not say who won."),
    FileFault.LEFT_EMPTY: _(
        "“%(text)s” in the column “%(column)s” cannot be read, and is left empty."
    ),
    FileFault.ROUND_IN_NOTES: _(
        "“%(text)s” in the column “%(column)s” is not a round’s number, and is kept in the notes."
    ),
    FileFault.EVENT_IN_NOTES: _(
        "The name in the column “%(column)s” is too long for a tournament, "
        "and is kept in the notes."
    ),
    FileFault.UNDATED: _("It has no usable date, and is kept without one."),
    FileFault.OTHER_GAME: _("“%(text)s” is another game."),
    FileFault.NO_RESULT: _("It has no result."),
    FileFault.NOT_TWO_PLAYERS: _("It does not have two players against each other."),
    FileFault.INCOMPLETE: _("It is marked as incomplete."),
    FileFault.IGNORED: _("It is marked as ignored for statistics."),
    FileFault.REPEATED_PLAY: _("This play is in the file twice."),
    FileFault.TOO_MANY_AT_ONCE: _("One play can stand for at most %(limit)s games."),
    FileFault.NOT_ONE_USERS_PLAYS: _(
        "These are not one user’s plays. On BoardGameGeek, ask for them by your username."
    ),
    FileFault.PAGES_MISSING: _(
        "The file has %(found)d of the %(total)d plays, so pages are missing."
    ),
    FileFault.OWNER_IS_THE_SENDER: _(
        "Whoever shared this file is taken to be you. If not, say who you are."
    ),
    FileFault.OTHER_VERSION: _("The file is of version %(text)s, which this site cannot read."),
    FileFault.RUNNING_TOTALS: _(
        "The scores only go up, so they seem to be running totals. Give each game its own result."
    ),
    FileFault.MAY_BE_A_TOTAL: _(
        "It has no date, and seems to be a total. If it is a game, date it."
    ),
    FileFault.NOT_A_NAME: _("“%(text)s” in the column “%(column)s” is no name. Say who played."),
    FileFault.BAD_FIELD: _("The value of “%(text)s” cannot be read."),
    FileFault.TOO_LARGE: _("The file is larger than %(megabytes)d MB."),
    FileFault.TOO_MANY_GAMES: _("The file has more than %(limit)s games. Split it in parts."),
    FileFault.NOT_TEXT: _("This is not a text file. Save the sheet as CSV."),
    FileFault.BROKEN_CSV: _("A quotation mark is out of place or not closed, or a cell is huge."),
    FileFault.NO_HEADER: _("This is no game record, nor a sheet with the columns %(columns)s."),
    FileFault.REPEATED_COLUMN: _("The column “%(column)s” is there twice."),
    FileFault.AMBIGUOUS_DATES: _(
        "“%(text)s” can be read day first or month first. "
        "Say which; on the command line, with --date-order dmy or --date-order mdy "
        "(or ymd, if it starts with the year)."
    ),
    FileFault.EXTRA_CELLS: _(
        "The row has more cells than the header. Is a quotation mark missing?"
    ),
    FileFault.MISSING_CELL: _("The column “%(column)s” is empty."),
    FileFault.BAD_DATE: _("“%(text)s” is not a day of the calendar. Write it as 2024-03-09."),
    FileFault.BAD_NUMBER: _("“%(text)s” in the column “%(column)s” is not a whole number."),
    FileFault.BAD_CHOICE: _("“%(text)s” in the column “%(column)s” is none of: %(choices)s."),
    FileFault.BAD_SETUP: _(
        "“%(text)s” in the column “%(column)s” is not four rows of ten letters with “/” between "
        "them. The letters are M 9 8 7 6 5 4 3 2 S B F, with “.” for empty and “?” for unknown."
    ),
    FileFault.BAD_LOSSES: _(
        "“%(text)s” in the column “%(column)s” is not written as “marshal:1 scout:3” or “none”."
    ),
    FileFault.UNKNOWN_RANK: _("“%(text)s” in the column “%(column)s” is not the name of a piece."),
    FileFault.REPEATED_RANK: _("“%(text)s” is there twice in the column “%(column)s”."),
    FileFault.WINNER_DID_NOT_PLAY: _("The winner, %(text)s, is neither %(first)s nor %(second)s."),
    FileFault.UNKNOWN_COLUMN: _("The column “%(column)s” is not known, and is left out."),
    FileFault.BYE: _("A bye is no game. It counts only in the table of a club’s tournament."),
    **SHEET_SENTENCES,
    FileFault.REPEATED_ID: _("The id “%(text)s” already belongs to another game in this file."),
}

_AHEAD_OF_THE_ZONE = _(
    "%(date)s has not come yet in your account’s time zone. "
    "If it has where you are, change “Time zone” on the Account page."
)

_PLAYED_WITHOUT = _("%(side)s played without any %(rank)s, and so cannot have lost one.")

_FIELDS = {
    "edition": _("The edition’s name"),
    "event": _("The event’s name"),
    "round": _("The round"),
    "name": _("A name"),
    "place": _("The place"),
    "notes": _("The notes"),
    "moves": _("The number of moves"),
    "flags_taken": _("The number of flags"),
    "flags_agreed": _("The number of flags"),
    "strikes": _("The number of strikes"),
    "minutes": _("The number of minutes"),
}


def explain(problem: Problem, record: GameRecord | None = None) -> str:
    values = {key: _worded(key, value) for key, value in problem.values.items()}
    values["field"] = _FIELDS.get(problem.field)
    values["side"] = _("This army")
    values["setup"] = _("The set-up")
    if record and problem.side is not None:
        side = record.sides[problem.side]
        named = _("%(name)s’s set-up") % {"name": side.name}
        values["setup"] = _("Your set-up") if side.me else named
        unnamed = _("Your side") if side.me else side.name or _("The opponent")
        values["side"] = COLOUR_NAMES[side.colour] if side.colour else unnamed
        if problem.code is Fault.RANK_NOT_IN_ARMY and side.army is not None:
            return _PLAYED_WITHOUT % values
    if isinstance(rank := problem.values.get("rank"), Rank):
        for key, source in (("counted", "count"), ("allowed", "limit")):
            if isinstance(count := problem.values.get(source), int):
                values[key] = pieces(count, rank)
    if _is_today_elsewhere(problem):
        return _AHEAD_OF_THE_ZONE % values
    if isinstance(question := problem.values.get("question"), FileFault):
        values["question"] = SENTENCES[question] % values
    return SENTENCES[problem.code] % values


def _is_today_elsewhere(problem: Problem) -> bool:
    date = problem.values.get("date")
    is_refused = problem.code is Fault.FUTURE_DATE
    return is_refused and isinstance(date, datetime.date) and date <= latest_today()


def _worded(key: str, value: object) -> object:
    match value:
        case datetime.date():
            return date_format(value)
        case Rank():
            return RANK_NAMES[value].lower()
        case Army():
            return ", ".join(pieces(count, rank) for rank, count in value.items())
        case Colour():
            return COLOUR_NAMES[value]
        case Ending():
            return ENDING_NAMES[value]
        case str() if key == "ruleset":
            return RULESET_NAMES[value]
        case str() if key == "role":
            return COLUMN_NAMES[value]
        case str() if key == "reading":
            return READING_NAMES[value]
        case list() if key == "readings":
            return ", ".join(f"--reading {name} ({READING_NAMES[name]})" for name in value)
        case str():
            return _shortened(value)
        case int() if key == "limit":
            return number_format(value, force_grouping=True)
        case list():
            return ", ".join(value)
    return value


def _shortened(text: str) -> str:
    line = one_line(text[:1000])
    return line if len(line) <= 80 else Truncator(line).chars(80)
