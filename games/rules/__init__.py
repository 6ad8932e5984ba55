"""The rules of Stratego as a library: no Django, no files and no clock. See docs/rules.md."""

from games.rules.army import Army
from games.rules.events import Event, Rescue, Strike
from games.rules.pieces import RANKS, Losses, Rank
from games.rules.problems import Fault, Problem
from games.rules.record import (
    Colour,
    Ending,
    GameRecord,
    MoveRecord,
    Result,
    SideRecord,
    WinCondition,
)
from games.rules.rulesets import BOARD_RULES, DECK_OPTIONS, RULESETS, HouseRule, Rules, Ruleset
from games.rules.setups import Setup
from games.rules.strikes import StrikeResult, resolve_strike
from games.rules.validation import validate

__all__ = [
    "BOARD_RULES",
    "DECK_OPTIONS",
    "RANKS",
    "RULESETS",
    "Army",
    "Colour",
    "Ending",
    "Event",
    "Fault",
    "GameRecord",
    "HouseRule",
    "Losses",
    "MoveRecord",
    "Problem",
    "Rank",
    "Rescue",
    "Result",
    "Rules",
    "Ruleset",
    "Setup",
    "SideRecord",
    "Strike",
    "StrikeResult",
    "WinCondition",
    "resolve_strike",
    "validate",
]
