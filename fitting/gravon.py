"""The table of games between people on gravon.de, from which the site learns what is usual."""

import csv
import gzip
import re
from dataclasses import dataclass
from pathlib import Path

from games.formats.gravon import ENDINGS
from games.rules import Colour, GameRecord, Result, SideRecord, Strike, StrikeResult
from games.rules.setups import RANK_OF_LETTER

CREDIT = "Games played on gravon.de, by way of YWaller/StrategoProject"
# The other result types are games that a clock or a lost connection cut short.
PLAYED_OUT = frozenset("01234")
# Whatever is fitted is fitted to the months before this one, and reported on the rest.
FIRST_HELD_OUT = (2014, 6)
SCORES = {Result.WIN: 1.0, Result.DRAW: 0.5, Result.LOSS: 0.0}

_RESULT_OF = {
    ">": StrikeResult.ATTACKER_WINS,
    "<": StrikeResult.DEFENDER_WINS,
    "=": StrikeResult.BOTH_FALL,
}
_STRIKE = re.compile(r"(\d+):(.)(.)(.)")


@dataclass(frozen=True)
class GravonGame:
    month: tuple[int, int]  # with its year; the archive's month 0 is the December before
    record: GameRecord  # Red first, with the strikes and the losses
    setups: tuple[str, str]
    is_played_out: bool

    @property
    def is_held_out(self) -> bool:
        return self.month >= FIRST_HELD_OUT


def read_games(path: Path) -> list[GravonGame]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [_game(row) for row in csv.DictReader(file)]


def _game(row: dict[str, str]) -> GravonGame:
    year, month = row["month"].split("-")
    result = {"red": Result.WIN, "blue": Result.LOSS, "draw": Result.DRAW}[row["winner"]]
    strikes = tuple(
        Strike(
            0 if int(move) % 2 else 1,
            RANK_OF_LETTER[attacker],
            RANK_OF_LETTER[defender],
            _RESULT_OF[sign],
        )
        for move, attacker, sign, defender in _STRIKE.findall(row["strikes"])
    )
    lost = None if strikes else {}
    record = GameRecord(
        sides=(
            SideRecord("Red", result, Colour.RED, lost),
            SideRecord("Blue", result.opposite, Colour.BLUE, lost),
        ),
        ruleset=row["ruleset"],
        ending=ENDINGS[row["result_type"]],
        moves=int(row["moves"]),
        strikes=strikes,
    )
    return GravonGame(
        month=(int(year), int(month)),
        record=record.completed(),
        setups=(row["red_setup"], row["blue_setup"]),
        is_played_out=row["result_type"] in PLAYED_OUT,
    )
