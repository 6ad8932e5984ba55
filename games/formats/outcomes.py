"""Who won a row of a sheet. A short mark means what the rest of its column shows it to mean."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise

from games.formats.cells import Cells
from games.formats.entries import FileFault
from games.formats.words import COLOUR_WORDS, DRAWS, ME_WORDS, RESULT_WORDS, plain
from games.rules import Colour, Result
from players.names import name_key

_POINTS = r"(\d{1,9}(?:[.,]\d{1,3})?|½|1/2)"
_SCORE = re.compile(rf"{_POINTS} ?[-–—:] ?{_POINTS}")
_DRAWS = dict.fromkeys(DRAWS.split(), Result.DRAW)
_WINS = re.compile(r" (won|wins|wint|gewinnt|gewonnen)$", re.I)


class Outcomes:
    def __init__(self, said: Collection[str], titles: Mapping[str, str], my_key: str) -> None:
        """`said` is every text in the column of results."""
        self._titles = titles
        self._my_key = my_key
        self._marks = {"=": Result.DRAW, "½": Result.DRAW, "+": Result.WIN}
        self._words = dict(RESULT_WORDS)
        letters = set(map(plain, said))
        if "+" in said:
            self._marks["-"] = Result.LOSS
        if not any(text.isdecimal() and text not in ("0", "1") for text in said):
            # Not in a column with other numbers: among 3, 1 and 0 points, the 1 is a draw.
            self._marks |= {"1": Result.WIN, "0": Result.LOSS}
        if "w" in letters:
            self._words["g"] = Result.DRAW  # Dutch "gelijk", beside a "w" for a win
        elif "u" in letters or plain(titles.get("result", "")) == "ergebnis":
            self._words["g"] = Result.WIN  # German "gewonnen"
        if "red" in titles and not letters & {"w", "l"}:
            self._words |= {"r": Result.WIN, "b": Result.LOSS}

    def is_given(self, cells: Cells) -> bool:
        unplayed = ("", "0-0") if "-" in self._marks else ("", "0-0", "-")
        others = any(cells.text(role) for role in ("winner", "score_1", "score_2"))
        return others or cells.text("result") not in unplayed

    def of(self, cells: Cells, first: str, second: str, colour: Colour | None) -> Result:
        """A named winner outranks a result, and that outranks the scores."""
        role = "winner" if cells.text("winner") else "result"
        if not (text := cells.text(role)):
            return _higher(cells, "score_1", cells.text("score_1"), cells.text("score_2"))
        first_key = name_key(first)
        second_key = name_key(second)
        keys = [first_key, second_key]
        named: dict[str, Result] = dict(_DRAWS)
        if role == "winner" and "player" in self._titles:
            named |= {"1": Result.WIN, "2": Result.LOSS}
        if self._my_key in keys:
            if_i_won = Result.WIN if first_key == self._my_key else Result.LOSS
            named |= dict.fromkeys(ME_WORDS, if_i_won)
        named |= {second_key: Result.LOSS, first_key: Result.WIN}
        if result := named.get(name_key(text)) or named.get(name_key(_WINS.sub("", text))):
            if result is not Result.DRAW and plain(cells.text("result")) in _DRAWS.keys() - keys:
                # A sheet of winners and losers has to put a draw's players in those columns.
                if "loser" in self._titles:
                    return Result.DRAW
                cells.note(FileFault.BAD_RESULT, "result")
            return result
        if colour and (side := COLOUR_WORDS.get(plain(text))):
            return Result.WIN if side is colour else Result.LOSS
        if role == "winner":
            if second:
                cells.note(FileFault.WINNER_DID_NOT_PLAY, role, first=first, second=second)
            return Result.DRAW
        is_about_the_other = name_key(text.partition("(")[2].rstrip(")")) == second_key
        result = self._marks.get(text) or self._words.get(plain(text))
        if result and not (second and is_about_the_other):
            return result
        score = _SCORE.fullmatch(text)
        return _higher(cells, role, *(score.groups() if score else ("?", "?")))


def are_running_totals(rows: Iterable[Cells]) -> bool:
    """Whether from row to row one of the two scores goes up by one, and neither goes down."""
    steps = 0
    scores = ((row.text("score_1"), row.text("score_2")) for row in rows)
    for before, after in pairwise(scores):
        if not all(score.isdecimal() and len(score) < 9 for score in (*before, *after)):
            return False
        rises = [int(new) - int(old) for old, new in zip(before, after, strict=True)]
        if not set(rises) <= {0, 1}:
            return False
        if any(rises):
            steps += 1
    return steps > 2 or (steps == 2 and max(map(int, after)) > 1)


def _higher(cells: Cells, role: str, *scores: str) -> Result:
    """The result by two scores. An empty cell counts as 0 if the other has a mark or a score."""
    marks = {"": "0", "½": "0.5", "1/2": "0.5", "x": "1"}
    numbers = [marks.get(score.casefold(), score).replace(",", ".") for score in scores]
    is_half_filled = sorted(scores) == ["", "0"]
    if is_half_filled or not all(re.fullmatch(r"-?\d{1,9}(\.\d+)?", n) for n in numbers):
        text = cells.text(role) if role == "result" else " – ".join(scores)
        cells.note(FileFault.BAD_RESULT, role, text=text)
        return Result.DRAW
    own, other = map(float, numbers)
    if own == other:
        return Result.DRAW
    return Result.WIN if own > other else Result.LOSS
