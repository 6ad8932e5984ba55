"""When one name may be a slip for another. Free of Django."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable

# Spellings that sound the same.
_SOUNDS = {"ph": "f", "th": "t", "ck": "k", "ch": "k", "c": "k", "ij": "i", "y": "i", "z": "s"}
_SPELLING = re.compile("|".join(_SOUNDS))
_SHORTEST_WITH_A_SLIP = 4  # Jan and Jon are two people
_LIKENESS = 0.8


def letters_of(name: str) -> str:
    """Without accents, stops and width."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, plain)) or name


def digits_of(name: str) -> str:
    return "".join(filter(str.isdigit, name))


def meant_by(name: str, known: Iterable[str]) -> str:
    """The known name that sounds like this one or is a letter off, if there is one."""
    sound = _sound_of(name)
    # Player 1 is no misspelling of Player 2.
    by_sound = {_sound_of(other): other for other in known if digits_of(other) == digits_of(name)}
    if sound in by_sound:
        return by_sound[sound]
    possible = [
        other
        for other in by_sound
        if other[:1] == sound[:1] and min(len(other), len(sound)) >= _SHORTEST_WITH_A_SLIP
    ]
    close = difflib.get_close_matches(sound, possible, n=1, cutoff=_LIKENESS)
    return by_sound[close[0]] if close else ""


@functools.lru_cache(2000)
def _sound_of(name: str) -> str:
    spoken = _SPELLING.sub(lambda match: _SOUNDS[match[0]], letters_of(name))
    return re.sub(r"(.)\1+", r"\1", spoken)
