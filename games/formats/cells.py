"""One row's cells as values. A cell that cannot be read is noted, so all faults come at once."""

import datetime
import re
from collections.abc import Mapping
from typing import TypeVar

from games.formats.dates import parse_date
from games.formats.entries import DateOrder, FileFault
from games.formats.words import RANK_WORDS, RULESET_WORDS, plain, ruleset_of
from games.rules import RANKS, Army, HouseRule, Losses, Problem, Rank, Setup
from games.rules.rulesets import OTHER_EDITION

Key = TypeVar("Key", bound=str)

_NOTHING = {"", "-", "–", "—", "?", "n/a", "na", "#n/a", "null"}
_NUMBER = re.compile(
    r"(?P<whole>[+-]?\d{1,9}|\d{1,3}(?:[,. '’\u00a0\u202f]\d{3}){1,2})(?:[.,]00?)?"
)
_LOSS = re.compile(r"([^\s:,;]+) ?: ?(-?\d{1,9})(?:[ ,;]+|$)")
_RULESETS = RULESET_WORDS | {OTHER_EDITION: OTHER_EDITION}
_HOUSE_RULES = {plain(rule): rule for rule in HouseRule}


def as_key(text: str) -> str:
    """ "Player lost" and "PLAYER-LOST" are both player_lost."""
    return "_".join(re.findall(r"[^\W_]+", text.casefold()))


def counts_as_text(counts: Losses | None) -> str | None:
    """As `Cells.losses` and `Cells.army` read it."""
    if counts is None:
        return None
    return " ".join(f"{rank}:{counts[rank]}" for rank in RANKS if counts.get(rank)) or "none"


class Cells:
    def __init__(self, texts: Mapping[str, str], titles: Mapping[str, str] | None = None) -> None:
        self._texts = texts
        self._titles = titles or {}
        self.problems: list[Problem] = []

    def note(self, fault: FileFault, column: str, **values: object) -> None:
        self.problems.append(self.problem(fault, column, **values))

    def problem(self, fault: FileFault, column: str, **values: object) -> Problem:
        values = {"column": self._titles.get(column, column), "text": self.text(column), **values}
        return Problem(fault, column, values=values)

    def text(self, column: str) -> str:
        return self._texts.get(column, "")

    def required(self, column: str) -> str:
        if not self.text(column):
            self.note(FileFault.MISSING_CELL, column)
        return self.text(column)

    def date(self, column: str, order: DateOrder) -> datetime.date | None:
        if text := self.value(column):
            try:
                return parse_date(text, order)
            except ValueError:
                self.note(FileFault.BAD_DATE, column)
        return None

    def number(self, column: str) -> int | None:
        if text := self.value(column):
            if match := _NUMBER.fullmatch(text):
                return int(re.sub(r"[^\d-]", "", match["whole"]))
            self.note(FileFault.BAD_NUMBER, column)
        return None

    def minutes(self, column: str) -> int | None:
        if match := re.fullmatch(
            r"(?:(\d):)?(\d{1,4}) ?(?:m|mins?|minutes|minuten)?\.?", self.text(column), re.I
        ):
            hours, minutes = match.groups()
            return 60 * int(hours or 0) + int(minutes)
        return self.number(column)

    def choice(self, column: str, choices: Mapping[str, Key]) -> Key | None:
        text = self.value(column)
        return self._chosen(column, text, choices) if text else None

    def ruleset(self, column: str) -> str | None:
        return ruleset_of(self.text(column)) or self.choice(column, _RULESETS)

    def house_rules(self, column: str) -> frozenset[HouseRule]:
        words = re.findall(r"[^\s,;]+", self.value(column))
        rules = [
            self._chosen(column, word, _HOUSE_RULES) for word in words if as_key(word) != "none"
        ]
        return frozenset(rule for rule in rules if rule)

    def losses(self, column: str) -> Losses | None:
        text = " ".join(self.value(column).casefold().split())
        if not text:
            return None
        lost: dict[Rank, int] = {}
        position = len(text) if text == "none" else 0
        while match := _LOSS.match(text, position):
            position = match.end()
            word, count = match.groups()
            if (rank := RANK_WORDS.get(plain(word))) is None:
                self.note(FileFault.UNKNOWN_RANK, column, text=word)
            elif rank in lost:
                self.note(FileFault.REPEATED_RANK, column, text=word)
            else:
                lost[rank] = int(count)
        if position < len(text):
            self.note(FileFault.BAD_LOSSES, column)
        return lost

    def army(self, column: str) -> Army | None:
        counts = self.losses(column)
        if counts is None:
            return None
        if any(count < 0 for count in counts.values()):
            self.note(FileFault.BAD_LOSSES, column)
            return None
        return Army(counts)

    def setup(self, column: str) -> Setup | None:
        if text := self.value(column):
            try:
                return Setup.parse("".join(text.split()))
            except ValueError:
                self.note(FileFault.BAD_SETUP, column)
        return None

    def value(self, column: str) -> str:
        """Its text, unless that stands for nothing, as a dash does."""
        return "" if self.text(column).casefold() in _NOTHING else self.text(column)

    def _chosen(self, column: str, text: str, choices: Mapping[str, Key]) -> Key | None:
        chosen = choices.get(plain(text))
        if chosen is None:
            self.note(
                FileFault.BAD_CHOICE,
                column,
                text=text,
                choices=list(dict.fromkeys(choices.values())),
            )
        return chosen
