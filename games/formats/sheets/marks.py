"""The ways in which one cell can give a result."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from games.formats.sheets.names import MYSELF
from games.formats.words import RESULT_WORDS, plain
from games.rules import Result

_NUMBER = r"\d{1,9}(?:[.,]\d{1,3})?|\d{0,3}½|1/2"
_PAIR = re.compile(rf"({_NUMBER}) ?[-–—:] ?({_NUMBER})(?: ?\([^\d()]*\))?")  # 1-0 (flag)
_SCORE_AT_THE_END = re.compile(r"(?<=[^\W\d]),? \d+ ?[-–:] ?\d+$")  # won 2-1
_SIGNED = re.compile(rf"[-+]?(?:{_NUMBER}|[.,]5)")
SIGNS = {"+": Result.WIN, "✅": Result.WIN, "🏆": Result.WIN, "❌": Result.LOSS}
SIGNS |= {"=": Result.DRAW, "🤝": Result.DRAW}
_SHORT_FOR_A_DRAW = {"rem", "gel", "unent"}  # too like a name to be among RESULT_WORDS

_AUXILIARIES = {"have", "has", "heb", "heeft", "habe", "hat", "ai", "a"}
_BY = {"by", "door", "von"}
_PREPOSITIONS = {"to", "against", "vs", "on", "in", "with", "after", "van", "tegen", "op", "met"}
_PREPOSITIONS |= {"na", "gegen", "durch", "mit", "nach", "auf", *_BY}
SPEAKER = {*MYSELF, "we", "wij", "wir", "j", "je"}


class Phrase(NamedTuple):
    """A result in words, such as "I lost", "Ben won", "won by Ben" or "lost to Ben"."""

    result: Result
    subject: str  # empty where it does not say
    agent: str  # what follows "by", which is the subject if it is a player


def _alphabet(wins: str, draws: str, losses: str) -> dict[str, Result]:
    letters = {Result.WIN: wins, Result.DRAW: draws, Result.LOSS: losses}
    return {letter: result for result, text in letters.items() for letter in text}


_ENGLISH = _alphabet("w", "dt", "l")
_DUTCH = _alphabet("w", "gr", "v")
_GERMAN = _alphabet("sg", "ur", "nv")
_ROMANCE = (_alphabet("v", "ne", "d"), _alphabet("g", "ne", "p"))
_ALPHABETS = (_ENGLISH, _DUTCH, _GERMAN, *_ROMANCE)
# "G" is left out, since it is a draw in Dutch and a win in German.
_USUAL = _alphabet("ws", "dtru", "lvn")
LETTERS = {*_USUAL, "g", "p", "e"}


def letter_meanings(
    letters: Collection[str], *, is_german: bool, is_romance: bool
) -> Mapping[str, Result]:
    """What the letters of one column mean together. One that stays in doubt is left out."""
    used = LETTERS.intersection(letters)
    romance = [alphabet for alphabet in _ROMANCE if used <= alphabet.keys()]
    germanic = [alphabet for alphabet in (_ENGLISH, _DUTCH, _GERMAN) if used <= alphabet.keys()]
    if romance and (is_romance or not germanic):
        return romance[0]
    if "w" in used:
        return _USUAL | _DUTCH
    if is_german or used & {"u", "s"}:
        return _USUAL | _GERMAN
    return _USUAL


def are_of_one_language(letters: Collection[str]) -> bool:
    return any(set(letters) <= alphabet.keys() for alphabet in _ALPHABETS)


def number_in(text: str) -> float | None:
    if not _SIGNED.fullmatch(text):
        return None
    return float(text.replace(",", ".").replace("1/2", ".5").replace("½", ".5"))


def pair_in(text: str) -> tuple[float, float] | None:
    match = _PAIR.fullmatch(text)
    return (number_in(match[1]) or 0, number_in(match[2]) or 0) if match else None


def by_scores(own: float, other: float) -> Result:
    if own == other:
        return Result.DRAW
    return Result.WIN if own > other else Result.LOSS


def phrase_in(text: str) -> Phrase | None:
    if result := RESULT_WORDS.get(plain(text)):
        return Phrase(result, "", "")
    if plain(text) in _SHORT_FOR_A_DRAW:
        return Phrase(Result.DRAW, "", "")
    words = re.findall(r"[^\s'’!,]+", without_its_score(text))
    verbs = [index for index, word in enumerate(words) if plain(word) in RESULT_WORDS]
    if len(verbs) != 1:
        return None
    verb = plain(words[verbs[0]])
    before = [word for word in words[: verbs[0]] if word.casefold() not in _AUXILIARIES]
    after = words[verbs[0] + 1 :]
    link = plain(after[0]) if after else ""
    if link and link not in _PREPOSITIONS and verb != "beat":
        return None
    subject = " ".join(before)
    agent = " ".join(after[1:]) if link in _BY else ""
    if not (subject or agent) and after and plain(after[-1]) in MYSELF:
        subject = "they"  # "beat me"
    return Phrase(RESULT_WORDS[verb], subject, agent)


def without_its_score(text: str) -> str:
    return _SCORE_AT_THE_END.sub("", text[:200])


def is_result(text: str) -> bool:
    is_a_letter = plain(without_its_score(text)) in LETTERS
    return text in SIGNS or text == "-" or is_a_letter or phrase_in(text) is not None
