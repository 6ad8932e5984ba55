"""What was learnt from real games. `python -m fitting.chance` writes learnt.json again."""

import json
from collections.abc import Mapping
from pathlib import Path

TABLE = Path(__file__).with_suffix(".json")
_LEARNT = json.loads(TABLE.read_text(encoding="utf-8"))

# By ruleset, and then by the name of an advantage.
WEIGHTS: Mapping[str, Mapping[str, float]] = _LEARNT["weights"]
# By rank, in scouts.
WORTH: Mapping[str, int] = _LEARNT["worth"]
