"""The rules as plain data, for scripts in the browser, which hold no rules of their own."""

import functools
from itertools import combinations
from typing import Any

from games.rules.events import RESCUABLE, RESCUES_A_SIDE
from games.rules.pieces import RANKS, STRENGTH
from games.rules.rulesets import BOARD_RULES, RULESETS, Rules
from games.rules.strikes import resolve_strike


def strike_table(rules: Rules) -> dict[str, dict[str, str]]:
    """The result by attacker and defender. Only ranks that can strike are in it as attackers."""
    return {
        attacker: {defender: resolve_strike(attacker, defender, rules) for defender in RANKS}
        for attacker in RANKS
        if rules.can_strike(attacker)
    }


@functools.cache
def describe_rules() -> dict[str, Any]:
    """`tableFor` leads from a game's house rules, sorted and joined by spaces, to its table."""
    tables, table_for = [], {}
    for count in range(len(BOARD_RULES) + 1):
        for chosen in combinations(sorted(BOARD_RULES), count):
            table = strike_table(Rules(RULESETS["classic"], frozenset(chosen)))
            if table not in tables:
                tables.append(table)
            table_for[" ".join(chosen)] = tables.index(table)
    return {
        "ranks": RANKS,
        "byStrength": list(STRENGTH),
        "rulesets": {
            key: {"army": r.army and dict(r.army), "always": sorted(r.always)}
            for key, r in RULESETS.items()
        },
        "boardRules": BOARD_RULES,
        "tables": tables,
        "tableFor": table_for,
        "rescue": {"limit": RESCUES_A_SIDE, "ranks": RESCUABLE},
    }
