"""A row's event and round."""

import re
from dataclasses import replace

from games.formats.cells import Cells
from games.formats.entries import FileFault
from games.formats.words import by_word, plain
from games.rules import GameRecord, Problem
from games.rules.validation import MAX_COUNTS, MAX_LENGTHS

_WORD = r"(?:r|rd|rnd|round|ronde|speelronde|runde|ronda)"
_ROUND = re.compile(
    rf"(?:{_WORD}[ .:#-]*|#)?(?P<number>\d{{1,4}})(?:[.,]00?|\.|st|nd|rd|th|e|ste|de)?"
    rf"(?: ?(?:/|of|van|von) ?\d{{1,3}})?(?: {_WORD})?",
    re.I,
)
_ORDINALS = by_word(
    {
        "1": "one first een eerste erste",
        "2": "two second twee tweede zweite",
        "3": "three third drie derde dritte",
        "4": "four fourth vier vierde vierte",
        "5": "five fifth vijf vijfde funfte",
        "6": "six sixth zes zesde sechste",
        "7": "seven seventh zeven zevende siebte",
        "8": "eight acht achtste achte eighth",
        "9": "nine ninth negen negende neunte",
    }
)
_FRACTION_OF_A_FINAL = re.compile(r"1 ?/ ?(2|4|8|16|32|64)")  # 1/4 is a quarter-final


def round_in(text: str) -> int | None:
    """3, for "3", "R3", "3rd round", "3 of 7" and "derde ronde". None for "Final"."""
    text = " ".join(_ORDINALS.get(plain(word), word) for word in text.split())
    match = _ROUND.fullmatch(text)
    if not match or _FRACTION_OF_A_FINAL.fullmatch(text):
        return None
    number = int(match["number"])
    return number if 1 <= number <= MAX_COUNTS["round"] else None


def with_event(record: GameRecord, cells: Cells) -> tuple[GameRecord, list[Problem]]:
    """What a game has no room for, such as the round "Final", goes to its notes with a warning."""
    event = cells.value("event")
    round_text = cells.value("round")
    if not (event or round_text):
        return record, []
    number = round_in(round_text)
    unfit = []
    if len(event) > MAX_LENGTHS["event"]:
        unfit.append(cells.problem(FileFault.EVENT_IN_NOTES, "event"))
        event = ""
    if round_text and number is None:
        unfit.append(cells.problem(FileFault.ROUND_IN_NOTES, "round"))
    lines = [f"{problem.values['column']}: {problem.values['text']}" for problem in unfit]
    notes = "\n".join([*lines, record.notes])
    return replace(record, event=event, round=number, notes=notes).completed(), unfit
