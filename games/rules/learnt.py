"""What was learnt from real games. `python -m fitting.chance` writes learnt.json again."""

import json
from collections.abc import Mapping
from importlib.resources import files

_LEARNT = json.loads(files(__package__).joinpath("learnt.json").read_bytes())

# By ruleset, and then by the name of an advantage.
WEIGHTS: Mapping[str, Mapping[str, float]] = _LEARNT["weights"]
# By rank, in scouts.
WORTH: Mapping[str, int] = _LEARNT["worth"]
