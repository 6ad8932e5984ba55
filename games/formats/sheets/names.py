"""Names as they are typed in a home-made sheet."""

import functools
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from games.formats.words import ME_WORDS, RESULT_WORDS, plain
from games.rules import Result
from players.names import name_key

DRAW_WORDS = {word for word, result in RESULT_WORDS.items() if result is Result.DRAW}
NOBODY = {"nobody", "noone", "none", "neither", "both", "niemand", "beide", "keiner", "tbd", "na"}
DITTO = {'"', "''", "”", "„", "〃", "idem", "ditto", "dito"}


@functools.lru_cache(4096)
def loose_key(name: str) -> str:
    """Equal for names that also differ in the width of their letters, or by a stop."""
    return name_key(unicodedata.normalize("NFKC", name[:200])).replace(".", "").strip(",;:!")


def is_someone(key: str) -> bool:
    """Whether a loose key under Winner can be a person other than the writer."""
    is_a_word = plain(key) in DRAW_WORDS or key in NOBODY or key in ME_WORDS
    return any(letter.isalpha() for letter in key) and not is_a_word


def usual_spellings(games: Iterable[tuple[str, str]], me: str) -> dict[str, str]:
    """For each slip of the pen among the games' players, the name that was meant."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    two_people = set()
    for first, second in games:
        spellings[loose_key(first)][first] += 1
        spellings[loose_key(second)][second] += 1
        if loose_key(first) == loose_key(second):
            two_people.add(loose_key(first))
    meant: dict[str, str] = {}
    for key, counts in spellings.items():
        usual = min(counts, key=lambda name: (name_key(name) != key, -counts[name]))
        if key == loose_key(me) and name_key(usual) != name_key(me):
            usual = me
        if key and key not in two_people:
            meant |= {name: usual for name in counts if name_key(name) != name_key(usual)}
    return meant
