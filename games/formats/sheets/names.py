"""Names as they are typed in a home-made sheet."""

import functools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from games.formats.words import ME_WORDS, RESULT_WORDS, plain
from games.rules import Result
from players.names import name_key

DRAW_WORDS = {word for word, result in RESULT_WORDS.items() if result is Result.DRAW}
# Under Winner, these are a way to say draw.
NEITHER = {"nobody", "noone", "neither", "both", "niemand", "beide", "geenvanbeide", "keiner"}
NEITHER |= {"personne", "aucun", "nadie", "ninguno"}
_UNKNOWN = {"none", "tbd", "na"}
MYSELF = {*ME_WORDS, "yo"}
THE_OTHER = {"he", "she", "they", "him", "her", "them", "opponent", "opp", "hij", "zij"}
THE_OTHER |= {"tegenstander", "er", "sie", "gegner", "lui", "adversaire", "rival", "oponente"}
_NO_NAMES = DRAW_WORDS | NEITHER | _UNKNOWN | MYSELF | THE_OTHER
DITTO = {'"', "''", "”", "„", "〃", "idem", "ditto", "dito"}
_VERSUS = re.compile(r" (?:vs?\.?|versus|tegen|gegen|contre|contra|[-–—]) ", re.I)


@functools.lru_cache(4096)
def loose_key(name: str) -> str:
    """Equal for names that also differ in the width of their letters, or by a stop."""
    return name_key(unicodedata.normalize("NFKC", name[:200])).replace(".", "").strip(",;:!")


def is_someone(key: str) -> bool:
    """Whether a loose key under Winner can be a person other than the writer."""
    has_letters = any(letter.isalpha() for letter in key)
    return has_letters and plain(key) not in _NO_NAMES


def pairing_in(text: str) -> tuple[str, str] | None:
    """The two names in "Ada vs Ben" or "Ada - Ben"."""
    names = _VERSUS.split(text[:200])
    if len(names) != 2:
        return None
    return names[0].strip(), names[1].strip()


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
        commonest_first = [name for name, _count in counts.most_common()]
        without_a_slip = [name for name in commonest_first if name_key(name) == key]
        usual = (without_a_slip or commonest_first)[0]
        if key == loose_key(me) and name_key(usual) != name_key(me):
            usual = me
        if key and key not in two_people:
            meant |= {name: usual for name in counts if name_key(name) != name_key(usual)}
    return meant
