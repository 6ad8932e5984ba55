"""The names in a list that was typed, or pasted from a chat or a spreadsheet. Free of Django."""

import re
from dataclasses import dataclass

from players.names import one_line

_BULLET = re.compile(r"^[-–—*•·◦▪>]+\s*")
_NUMBERING = re.compile(r"^(#\d{1,3}\b[.:]?|\(?\d{1,3}\s?[.):]|\d{1,3} [-–] )\s*")
_BARE_NUMBER = re.compile(r"^\d{1,3} ")
_SEPARATOR = re.compile(r"[,;\t]")
_AND = re.compile(r" (?:and|en|&) ")
_WORD_JOINER = "\u2060"  # chat programs put it, unseen, around a list's numbers


@dataclass(frozen=True)
class NameList:
    lines: list[list[str]]  # the parts of each, between its commas or tabs

    @property
    def unclear_line(self) -> str:
        """One that may be a single player, as "Vries, Anna" is, or several."""
        lengths = {len(parts) for parts in self.lines}
        is_a_table = len(lengths) == 1 or max(lengths, default=0) == 2
        if len(self.lines) < 2 or not is_a_table:
            return ""
        return next((", ".join(parts) for parts in self.lines if len(parts) > 1), "")

    def names(self, *, one_a_line: bool = False) -> list[str]:
        if one_a_line:
            return [" ".join(parts) for parts in self.lines]
        return [name for parts in self.lines for name in parts]


def read_name_list(text: str) -> NameList:
    lines = [parts for line in text.splitlines() if (parts := _parts(line))]
    # A number without a stop may belong to a name, as in "50 Cent", unless every line has one.
    if len(lines) > 1 and all(_BARE_NUMBER.match(parts[0]) for parts in lines):
        lines = [[_BARE_NUMBER.sub("", first), *rest] for first, *rest in lines]
    if len(lines) == 1:
        *others, last = lines[0]
        lines = [[*others, *_AND.split(last)]]
    return NameList(lines)


def _parts(line: str) -> list[str]:
    cells = map(one_line, _SEPARATOR.split(line.replace(_WORD_JOINER, "")))
    parts = [part for cell in cells if (part := _NUMBERING.sub("", _BULLET.sub("", cell)))]
    # A number beside a name is its place in the list, or a rating.
    return [part for part in parts if not part.isdigit()] or parts
