"""How often a habit shows in other people's games that went as this one did.

`usual.json`, which fitting/habits.py makes, has a logistic curve for each habit, ruleset, result
and ending. The curve runs over the pieces that both sides had left, so that a game which a family
plays to the bitter end is not held against one that was given up early.
"""

import functools
import json
import math
from operator import mul
from pathlib import Path

from games.rules import Ending
from stratego_stats.dashboards.insights.findings.facts import Facts

TABLE = Path(__file__).with_name("usual.json")
RULESETS_KNOWN = ("classic", "barrage")
# The curve for an unknown ending is fitted to the games of all the others.
ENDINGS_KNOWN = (Ending.FLAG, Ending.IMMOBILIZATION, Ending.RESIGNATION, Ending.UNKNOWN)
MISMATCH = 200  # points of rating, from which an opponent counts as far stronger or weaker
NEVER_SURER = 0.02  # so that no single game can make a finding

Curves = dict[str, dict[str, list[float]]]  # the weights, by the kind of game and then by habit


def kind_name(ruleset: str, result: str, ending: str) -> str:
    return f"{ruleset} {result} {ending}"


def features(own_left: int, other_left: int, edge: float) -> tuple[float, ...]:
    """`edge` runs from -1 against a far stronger opponent to 1 against a far weaker one."""
    own_log = math.log((own_left + 0.25) / 5)
    other_log = math.log((other_left + 0.25) / 5)
    return 1, own_left / 10, own_log, other_left / 10, other_log, edge


def usual_rates(game: Facts, lead: int) -> dict[str, float]:
    """By habit. The lead in rating can excuse a habit, but never makes it more remarkable."""
    between_equals = features(*game.pieces_left, edge=0)
    edge = min(max(lead / MISMATCH, -1), 1)
    rates = {}
    for habit, weights in _curves()[kind_name(game.ruleset, game.result, game.ending)].items():
        log_odds = sum(map(mul, weights, between_equals)) + max(weights[-1] * edge, 0)
        rates[habit] = min(max(1 / (1 + math.exp(-log_odds)), NEVER_SURER), 1 - NEVER_SURER)
    return rates


@functools.cache
def _curves() -> Curves:
    curves: Curves = json.loads(TABLE.read_text(encoding="utf-8"))["curves"]
    return curves
