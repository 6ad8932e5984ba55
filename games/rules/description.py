"""The rules as plain data, for scripts in the browser, which hold no rules of their own."""

import functools
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import combinations
from typing import Any

from games.rules.advantages import ADVANTAGES, PIECES_COMPARED
from games.rules.chance import VOIDED_BY
from games.rules.events import RESCUABLE, RESCUES_A_SIDE
from games.rules.learnt import WEIGHTS
from games.rules.pieces import RANKS, STRENGTH, Rank
from games.rules.record import Ending
from games.rules.rulesets import BOARD_RULES, RULESETS, Rules
from games.rules.strikes import StrikeResult, resolve_strike


class _State(StrEnum):
    """How a side stands."""

    MOBILE = auto()
    IMMOBILE = auto()  # it has no piece left that can move
    CAPTURED = auto()  # it has lost the prize, which is its flag


def strike_table(rules: Rules) -> dict[str, dict[str, str]]:
    """The result by attacker and defender. Only ranks that can strike are in it as attackers."""
    return {
        attacker: {defender: resolve_strike(attacker, defender, rules) for defender in RANKS}
        for attacker in RANKS
        if rules.can_strike(attacker)
    }


def _beaten_by(rules: Rules) -> dict[str, list[Rank]]:
    """For each rank that can strike, those that take it and survive, whichever of them strikes."""
    movable = [rank for rank in RANKS if rules.can_strike(rank)]

    def loses_to(rank: Rank, rival: Rank) -> bool:
        return (
            resolve_strike(rival, rank, rules) is StrikeResult.ATTACKER_WINS
            or resolve_strike(rank, rival, rules) is StrikeResult.DEFENDER_WINS
        )

    return {rank: [rival for rival in movable if loses_to(rank, rival)] for rank in movable}


def _outcome(states: Sequence[_State]) -> dict[str, object] | None:
    """The ending and the winner's seat, or None while the game goes on."""
    if _State.CAPTURED in states:
        return {"ending": Ending.FLAG, "winner": 1 - states.index(_State.CAPTURED)}
    if _State.MOBILE not in states:
        return {"ending": Ending.BOTH_IMMOBILE, "winner": None}
    if _State.IMMOBILE in states:
        return {"ending": Ending.IMMOBILIZATION, "winner": states.index(_State.MOBILE)}
    return None


@functools.cache
def describe_rules() -> dict[str, Any]:
    """`tableFor` leads from a game's house rules, sorted and joined by spaces, to its tables.

    `outcomes` has the end of a game by the state of its first side, and then of its second.
    """
    tables = []
    beaten_by = []
    table_for = {}
    for count in range(len(BOARD_RULES) + 1):
        for chosen in combinations(sorted(BOARD_RULES), count):
            rules = Rules(RULESETS["classic"], frozenset(chosen))
            table = strike_table(rules)
            if table not in tables:
                tables.append(table)
                beaten_by.append(_beaten_by(rules))
            table_for[" ".join(chosen)] = tables.index(table)
    return {
        "ranks": RANKS,
        "byStrength": list(STRENGTH),
        "rulesets": {
            key: {
                "army": ruleset.army and dict(ruleset.army),
                "always": sorted(ruleset.always),
                "hasPieces": ruleset.has_pieces,
                "hasColours": not ruleset.is_card_deck,
            }
            for key, ruleset in RULESETS.items()
        },
        "boardRules": BOARD_RULES,
        "tables": tables,
        "beatenBy": beaten_by,
        "tableFor": table_for,
        "falls": {
            result: {"attacker": result.attacker_falls, "defender": result.defender_falls}
            for result in StrikeResult
        },
        # Under silent defense any piece can fall unseen but the flag, whose capture ends the game.
        "canFallUnseen": [rank for rank in RANKS if rank is not Rank.FLAG],
        "prize": Rank.FLAG,
        "outcomes": {
            first: {second: _outcome([first, second]) for second in _State} for first in _State
        },
        "rescue": {"limit": RESCUES_A_SIDE, "ranks": RESCUABLE},
        "chance": {
            "weights": {
                key: [weights[name] for name in ADVANTAGES] for key, weights in WEIGHTS.items()
            },
            "piecesCompared": PIECES_COMPARED,
            "voidedBy": VOIDED_BY,
        },
    }
