"""Set-ups as people type them, for the two readers."""

from games.formats.setup_text import TextFault
from games.rules import RULESETS, Setup
from games.rules.pieces import MODERN_MARKS, OLD_US_MARKS
from games.rules.setups import RANK_OF_LETTER
from tests.setups import BARRAGE, CLASSIC

ARMIES = [ruleset.army for ruleset in RULESETS.values() if ruleset.army]  # the classic one first
NOTHING_KNOWN = "??????????\n" * 3


def typed(setup, marks=MODERN_MARKS, between=" ", line_end="\n", empty="."):
    def mark(letter):
        return marks.get(RANK_OF_LETTER.get(letter), letter.replace(".", empty))

    return line_end.join(between.join(map(mark, row)) for row in setup.rows)


def back_row(letters):
    return Setup(letters.rjust(40, "?"))


READABLE = {
    "our notation": (f" {CLASSIC}\n", CLASSIC),
    "lower case": (str(CLASSIC).lower(), CLASSIC),
    "one line of forty": (CLASSIC.squares, CLASSIC),
    "spaces": (typed(CLASSIC), CLASSIC),
    "no spaces around a ten": (typed(CLASSIC, between=""), CLASSIC),
    "commas, also at the ends": (typed(CLASSIC, between=", ", line_end=",\n"), CLASSIC),
    "blank lines and a mark": ("\ufeff\n" + typed(CLASSIC, line_end="\r\n\r\n"), CLASSIC),
    "a web page's spaces": (typed(CLASSIC, between="\xa0"), CLASSIC),
    "quoted cells": ('"' + typed(CLASSIC, between='";"', line_end='"\r"') + '"', CLASSIC),
    "a drawn table": ("|" + typed(CLASSIC, between=" | ", line_end="|\n|") + "|", CLASSIC),
    "a Dutch flag": (typed(CLASSIC).replace("F", "v"), CLASSIC),
    "old US numbers": (typed(CLASSIC, OLD_US_MARKS), CLASSIC),
    "old US numbers on one line": (typed(CLASSIC, OLD_US_MARKS, "", "/"), CLASSIC),
    "another army": (typed(BARRAGE, OLD_US_MARKS), BARRAGE),
    "a spreadsheet's blank cells": (typed(BARRAGE, between="\t", empty="") + "\r\n", BARRAGE),
    "a phone's ellipses": (str(BARRAGE).replace("...", "…"), BARRAGE),
    "two twos are scouts": (NOTHING_KNOWN + "????????22", back_row("22")),
    "two nines are scouts": (NOTHING_KNOWN + "????????99", back_row("22")),
    "no numbers at all": (NOTHING_KNOWN + "???????BFB", back_row("BFB")),
    "our notation is modern": (str(back_row("2")), back_row("2")),
    "called modern": ("Modern:\n" + NOTHING_KNOWN + "?????????2", back_row("2")),
    "called US": ("us " + NOTHING_KNOWN + "?????????2", back_row("9")),
    "impossible, and nearest in US numbers": (
        typed(CLASSIC, OLD_US_MARKS).replace("S", "B"),
        Setup(CLASSIC.squares.replace("S", "B")),
    ),
}

UNREADABLE = {
    "a scout or a general": (NOTHING_KNOWN + "?????????2", TextFault.EITHER_NUMBERING, {}),
    "a spy or a marshal": (NOTHING_KNOWN + "?????????1", TextFault.EITHER_NUMBERING, {}),
    "three rows": (NOTHING_KNOWN, TextFault.NOT_FOUR_ROWS, {"count": 3}),
    "a short row": (str(CLASSIC)[1:], TextFault.NOT_TEN_SQUARES, {"row": 1, "count": 9}),
    "a ten torn in two": (
        typed(CLASSIC).replace("10", "1 0"),
        TextFault.NOT_TEN_SQUARES,
        {"row": 1, "count": 11},
    ),
    "a stray letter": (
        str(CLASSIC).replace("S", "x"),
        TextFault.UNKNOWN_MARK,
        {"mark": "X", "row": 2, "column": 5},
    ),
    "a ten among US numbers": (
        "US\n" + typed(CLASSIC),
        TextFault.UNKNOWN_MARK,
        {"mark": "10", "row": 1, "column": 5},
    ),
    "a whole page": ("2" * 2001, TextFault.TOO_LONG, {"limit": 2000}),
}
