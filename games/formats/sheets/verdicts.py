"""Who won a row's game, as the result of its first player."""

import re
from typing import NamedTuple

from games.formats.cells import Cells
from games.formats.entries import FileFault
from games.formats.sheets import readings
from games.formats.sheets.marks import (
    SPEAKER,
    by_scores,
    number_in,
    pair_in,
    phrase_in,
    without_its_score,
)
from games.formats.sheets.measures import RESULT_ROLES
from games.formats.sheets.names import DRAW_WORDS, MYSELF, THE_OTHER, loose_key
from games.formats.sheets.readings import Subject
from games.formats.sheets.sheet import Sheet
from games.formats.words import COLOUR_LETTERS, COLOUR_WORDS, ME_WORDS, YES_NO, plain
from games.rules import Colour, Result
from players.names import name_key

_SEVERAL_TIMES = re.compile(r"\((\d+ ?[x×]|[x×] ?\d+)\)", re.I)  # won (3x)


class Players(NamedTuple):
    first: str
    second: str
    colour: Colour | None  # the first's


class Verdicts:
    def __init__(self, sheet: Sheet, seats: tuple[str, str]) -> None:
        self._sheet = sheet
        self._seats = seats
        self._my_key = loose_key(sheet.me)
        self._said = {name_key(word): result for word, result in sheet.options.results.items()}
        self._words = {role: readings.words_under(sheet, role) for role in RESULT_ROLES}
        for role, meanings in self._words.items():
            readings.remark_on_mixed_letters(sheet, role, meanings)
        self._winners_draws = readings.draws_under_winner(sheet)
        self._seats_by_word = readings.seats_by_word(sheet)
        # Beside a winner in every row, nothing needs to be asked about the result.
        has_winners = all(row.get("winner") for row in sheet.rows)
        self._numbers = {
            role: {} if has_winners else readings.numbers_under(sheet, role)
            for role in RESULT_ROLES
        }
        self._winners_numbers = readings.numbers_under_winner(sheet)
        self._subject = readings.subject_of(sheet, seats)
        letters = {plain(text) for role in RESULT_ROLES for text in sheet.values(role)}
        # Beside W and L, or 1-0, an R is a draw (remise) and not Red.
        has_other_marks = letters & {"w", "l"} or any(map(pair_in, sheet.values("result")))
        has_initials = seats[0] == "red" and not has_other_marks
        self._colours = COLOUR_WORDS | (COLOUR_LETTERS if has_initials else {})
        self._only_ticked = self._lone_column_of_ticks()

    def is_given(self, cells: Cells) -> bool:
        unplayed = ("", "0-0") if "-" in self._words["result"] else ("", "0-0", "-")
        has_result = any(cells.text(role) not in unplayed for role in RESULT_ROLES)
        others = ("winner", "loser", "score_1", "score_2", "won", "lost")
        has_other = any(cells.text(role) for role in others)
        return has_result or has_other or bool(self._only_ticked) or self._is_drawn(cells)

    def of(self, cells: Cells, players: Players) -> Result:
        """A draw's own column comes first, then a named winner, a result, ticks and scores.

        Where they do not say, that is noted on the cells.
        """
        if self._is_drawn(cells):
            result: Result | None = Result.DRAW
        elif cells.text("winner"):
            result = self._by_winner(cells, players)
        elif cells.text("loser") and self._seats[1] != "loser":
            result = self._by_loser(cells, players)
        elif cells.text("result") or cells.text("result_2"):
            result = self._by_results(cells, players)
        elif cells.text("won") or cells.text("lost") or self._only_ticked:
            result = self._for_the_first(self._by_ticks(cells), cells, players)
        else:
            result = self._for_the_first(_by_scores(cells), cells, players)
        return result or Result.DRAW

    def _is_drawn(self, cells: Cells) -> bool:
        text = cells.text("drawn").casefold()
        return YES_NO.get(text, plain(text) in DRAW_WORDS)

    def _by_winner(self, cells: Cells, players: Players) -> Result | None:
        text = cells.text("winner")
        result = (
            self._if_they_won(text, players)
            or self._said.get(name_key(text))
            or self._by_word_under_winner(text, players)
        )
        if result is None:
            if players.second:
                names = {"first": players.first, "second": players.second}
                cells.note(FileFault.WINNER_DID_NOT_PLAY, "winner", **names)
                self._sheet.unknown_results[text] += 1
            return None
        said = cells.text("result")
        says_draw = plain(said) in DRAW_WORDS or pair_in(said) == (0.5, 0.5)
        if result is not Result.DRAW and says_draw and not self._if_they_won(said, players):
            cells.note(FileFault.BAD_RESULT, "result")
        return result

    def _by_word_under_winner(self, text: str, players: Players) -> Result | None:
        if text in self._winners_draws:
            return Result.DRAW
        if (number := number_in(text)) is not None:
            return self._winners_numbers.get(number)
        phrase = phrase_in(text)
        if phrase is None:
            return None
        if phrase.result is Result.WIN:
            return self._if_they_won(phrase.subject, players)
        return Result.DRAW if phrase.result is Result.DRAW else None

    def _by_loser(self, cells: Cells, players: Players) -> Result | None:
        if result := self._if_they_won(cells.text("loser"), players):
            return result.opposite
        if plain(cells.text("loser")) in DRAW_WORDS:
            return Result.DRAW
        cells.note(FileFault.BAD_RESULT, "loser")
        return None

    def _by_results(self, cells: Cells, players: Players) -> Result | None:
        results = {
            self._by_result(cells, role, players) for role in RESULT_ROLES if cells.text(role)
        }
        if len(results) > 1 and None not in results:
            both = f"{cells.text('result')} – {cells.text('result_2')}"
            cells.note(FileFault.BAD_RESULT, "result", text=both)
        return results.pop()

    def _by_result(self, cells: Cells, role: str, players: Players) -> Result | None:
        text = cells.text(role)
        result = self._said.get(name_key(text))
        if result is None:
            if named := self._if_they_won(text, players) or self._by_sentence(text, players):
                return named
            result = self._by_mark(text, role, players)
        if result is None:
            cells.note(FileFault.BAD_RESULT, role)
            self._sheet.unknown_results[text] += 1
            return None
        return self._for_the_first(result if role == "result" else result.opposite, cells, players)

    def _by_sentence(self, text: str, players: Players) -> Result | None:
        """One that says whom it is about: "I lost", "Red won", "won by Ben"."""
        phrase = phrase_in(text)
        if phrase is None:
            return None
        subject = phrase.subject.casefold()
        if subject in SPEAKER:
            if_won = self._if_they_won(ME_WORDS[0], players)
        else:
            if_won = self._if_they_won(phrase.subject or phrase.agent, players)
        if if_won is None:
            return None
        return phrase.result if if_won is Result.WIN else phrase.result.opposite

    def _by_mark(self, text: str, role: str, players: Players) -> Result | None:
        """A word, letter, number or score that does not say whom it is about."""
        if (number := number_in(text)) is not None:
            return self._numbers[role].get(number)
        if pair := pair_in(text):
            return by_scores(*pair)
        if text.casefold() == "x" and self._numbers[role].get(2) is Result.LOSS:
            return Result.DRAW  # 1, X and 2, as on a pools coupon
        in_brackets = name_key(text.partition("(")[2].rstrip(")"))
        if players.second and in_brackets == name_key(players.second):
            return None  # "Win (Ben)" may be Ben's win, or one over him
        if _SEVERAL_TIMES.search(text):
            return None
        phrase = phrase_in(text)
        if phrase and not phrase.subject:
            return phrase.result
        return self._words[role].get(text) or self._words[role].get(plain(without_its_score(text)))

    def _by_ticks(self, cells: Cells) -> Result | None:
        won = YES_NO.get(cells.text("won").casefold())
        lost = YES_NO.get(cells.text("lost").casefold())
        role = "won" if cells.text("won") else "lost"
        text = cells.text(role)
        has_both = self._sheet.has("won", "lost")
        if not text:
            return Result.LOSS if self._only_ticked == "won" else Result.WIN
        if bool(won) != bool(lost):
            return Result.WIN if won else Result.LOSS
        if not has_both and False in (won, lost):
            return Result.LOSS if won is False else Result.WIN
        if result := self._said.get(name_key(text)):
            return result
        if plain(text) in DRAW_WORDS or text == "=":
            return Result.DRAW
        cells.note(FileFault.BAD_RESULT, role)
        if not has_both:
            self._sheet.unknown_results[text] += 1
        return None

    def _lone_column_of_ticks(self) -> str:
        """Its role, if it never says no, so that an empty cell must mean that."""
        sheet = self._sheet
        roles = [role for role in ("won", "lost", "winner", "result", "score_1") if sheet.has(role)]
        if roles not in (["won"], ["lost"]):
            return ""
        ticks = {YES_NO.get(text.casefold()) for text in sheet.values(roles[0])}
        if ticks != {True} or all(row.get(roles[0]) for row in sheet.rows):
            return ""
        sheet.remark(FileFault.EMPTY_IS_NO, column=sheet.titles[roles[0]])
        return roles[0]

    def _if_they_won(self, text: str, players: Players) -> Result | None:
        """The first player's result, if the text is the winner's name, colour or column."""
        if not text:
            return None
        for key_of in (name_key, loose_key):
            if key_of(text) == key_of(players.first):
                return Result.WIN
            if key_of(text) == key_of(players.second):
                return Result.LOSS
        if name_key(text) in MYSELF:
            return self._if_i_won(players)
        if name_key(text) in THE_OTHER and self._if_i_won(players) is Result.WIN:
            return Result.LOSS
        if players.colour and (colour := self._colours.get(plain(text))):
            return Result.WIN if colour is players.colour else Result.LOSS
        return self._seats_by_word.get(plain(text))

    def _if_i_won(self, players: Players) -> Result | None:
        mine = (self._my_key, *ME_WORDS)
        if loose_key(players.first) in mine:
            return Result.WIN
        return Result.LOSS if loose_key(players.second) in mine else None

    def _for_the_first(
        self, result: Result | None, cells: Cells, players: Players
    ) -> Result | None:
        """From the result of whoever the sheet's results are about."""
        if result is None or self._subject is Subject.FIRST:
            return result
        if self._subject is Subject.ME:
            is_the_first = self._if_i_won(players) is Result.WIN
            # A column that stands for the left player was given to the second seat.
            is_swapped = self._sheet.has("result_2") and not self._sheet.has("result")
            return result if is_the_first != is_swapped else result.opposite
        if players.colour is None and result is not Result.DRAW:
            cells.note(FileFault.BAD_RESULT, "colour")
        return result.opposite if players.colour is Colour.BLUE else result


def _by_scores(cells: Cells) -> Result | None:
    """An empty cell counts as 0 if the other has a mark or a score."""
    texts = [cells.text("score_1"), cells.text("score_2")]
    own = _score_in(cells.text("score_1"))
    other = _score_in(cells.text("score_2"))
    if own is None or other is None or sorted(texts) == ["", "0"]:
        cells.note(FileFault.BAD_RESULT, "score_1", text=" – ".join(texts))
        return None
    return by_scores(own, other)


def _score_in(text: str) -> float | None:
    return 1 if YES_NO.get(text.casefold()) else number_in(text or "0")
