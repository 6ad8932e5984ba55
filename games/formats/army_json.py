"""A log's saved armies, as the JSON export has them."""

from typing import Any, NamedTuple

from games.formats.game_json import army_from_json
from games.rules import RULESETS, Army, Rules
from games.rules.validation import army_problems
from players.names import one_line

MAX_ARMY_NAME_LENGTH = 40
MOST_SAVED_ARMIES = 30


class NamedArmy(NamedTuple):
    name: str
    ruleset: str
    army: Army


def named_army_as_json(named: NamedArmy) -> dict[str, Any]:
    return {"name": named.name, "ruleset": named.ruleset, "army": dict(named.army)}


def named_armies_from_json(items: Any) -> list[NamedArmy]:
    """ValueError if one is not in that shape, or cannot play."""
    try:
        return [_named_army(item) for item in items[:MOST_SAVED_ARMIES]]
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError("armies") from error


def _named_army(item: Any) -> NamedArmy:
    name = one_line(item["name"])[:MAX_ARMY_NAME_LENGTH]
    ruleset = RULESETS[item["ruleset"]]
    army = army_from_json(item["army"])
    if not name or not ruleset.has_board or any(army_problems(army, Rules(ruleset))):
        raise ValueError(name)
    return NamedArmy(name, ruleset.key, army)
