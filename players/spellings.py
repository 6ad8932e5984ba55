"""Which player a name means: the one who has it, or else the one who had it last."""

from collections.abc import Iterable, Iterator, Sequence

from players.models import Log, Player, Spelling
from players.names import MAX_NAME_LENGTH, name_key, one_line

_KEYS_A_QUERY = 500


def resolve_names(log: Log, names: Iterable[str]) -> dict[str, Player]:
    """By each name as it was given. One that means nobody in the log is left out."""
    keys = {name: name_key(name) for name in dict.fromkeys(names)}
    found: dict[str, Player] = {}
    for batch in _batches(sorted(set(keys.values()))):
        found |= {player.key: player for player in log.players.filter(key__in=batch)}
    for batch in _batches(sorted(set(keys.values()) - found.keys())):
        spellings = log.spellings.filter(key__in=batch).select_related("player")
        found |= {spelling.key: spelling.player for spelling in spellings}
    return {name: found[key] for name, key in keys.items() if key in found}


def remember_spelling(player: Player, name: str) -> None:
    """Let the name mean this player, unless someone is called so. Call it inside `writing`."""
    key = name_key(name)
    if not key or key == player.key or len(one_line(name)) > MAX_NAME_LENGTH:
        return
    Spelling.objects.update_or_create(
        log_id=player.log_id, key=key, defaults={"player": player, "name": one_line(name)}
    )


def _batches(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    for start in range(0, len(keys), _KEYS_A_QUERY):
        yield keys[start : start + _KEYS_A_QUERY]
