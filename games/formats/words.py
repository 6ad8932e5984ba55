"""The words that people use in their sheets, above all in English, Dutch and German."""

import functools
import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from games.rules import RANKS, RULESETS, Colour, Ending, Rank, Result
from games.rules.rulesets import OTHER_EDITION

Value = TypeVar("Value")


def plain(text: str) -> str:
    """Letters and digits alone, without case, accents or what stands in brackets."""
    return _plain(text[:200])


@functools.lru_cache(1024)  # a sheet says the same few words in every row
def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKD", re.sub(r"[(\[].*", "", text)).casefold()
    return "".join(letter for letter in text if letter.isalnum())


def flat(text: str) -> str:
    """As `plain`, but with what stands in brackets."""
    return plain(re.sub(r"[(\[]", " ", text[:200]))


def words_in(text: str) -> list[str]:
    """Each as `plain` gives it."""
    return [plain(word) for word in re.findall(r"[^\W_]+", text[:200])]


def by_word(words: Mapping[Value, str]) -> dict[str, Value]:
    return {word: value for value, text in words.items() for word in text.split()}


DRAWS = "draw tie remise drawn drew tied gelijk gelijkspel unentschieden remis"
RESULT_WORDS = by_word(
    {
        Result.WIN: "win wins won winner victory beat winst wint winnen gewonnen overwinning sieg "
        "gewinnt gewann siegt victoire gagne gagnee victoria gane gana ganado ganada "
        "vittoria vinto",
        Result.LOSS: "loss lost lose loses loser defeat verlies verloren verloor verliest "
        "nederlaag niederlage verlor verliert defaite perdu perdue derrota perdi perdido perdida "
        "pierde sconfitta perso",
        Result.DRAW: f"{DRAWS} stalemate patt onbeslist nul nulle matchnul egalite empate "
        "empata empatamos empatado empatada tablas pareggio patta",
    }
)
YES_NO = by_word(
    {
        True: "yes y yep yeah true x ja j waar wahr oui vrai si sí verdadero ✓ ✔ ✔️ ✅ ☑ 1",
        False: "no n nope false nee neen onwaar nein falsch non faux falso ✗ ✘ ❌ - 0",
    }
)
_BYES = {"bye", "byes", "vrij", "vrijgeloot", "vrijloting", "freilos", "spielfrei", "exempt"}
_BYES |= {"oneven", "vrijeronde", "noopponent", "exempte", "descansa", "descanso", "libre"}
ME_WORDS = ("me", "i", "ik", "ich", "myself", "mij", "ikzelf", "moi")
# Source keys that 0.2.0 stored rest on these, so a new word goes into COLOUR_WORDS.
RELEASED_COLOURS = by_word({Colour.RED: "red rood rot rouge", Colour.BLUE: "blue blauw blau bleu"})
COLOUR_WORDS = RELEASED_COLOURS | {"rojo": Colour.RED, "azul": Colour.BLUE}
COLOUR_LETTERS = {"r": Colour.RED, "b": Colour.BLUE}
# Without `other`, which in a column of any other kind would look like a ruleset.
RULESET_WORDS = {plain(key): key for key in RULESETS if key != OTHER_EDITION} | by_word(
    {
        "classic": "klassiek klassisch classique clasico standard standaard original origineel "
        "normal normaal",
        "compact": "kompakt",
        "duel": "duell",
    }
)
ENDING_WORDS = {plain(ending): ending for ending in Ending} | by_word(
    {
        Ending.FLAG: "flagcaptured flagcapture vlag fahne",
        Ending.IMMOBILIZATION: "immobilisation",
        Ending.RESIGNATION: "resigned opgave aufgabe",
        Ending.TIME: "tijd zeit",
    }
)
_RANK_NAMES = (
    "marshall marshalls maarschalk feldmarschall marechal",
    "generaal",
    "kolonel oberst",
    "majoor commandant",
    "kapitein hauptmann capitaine",
    "luitenant leutnant",
    "unteroffizier sergent",
    "mineur demineur",
    "verkenner aufklarer eclaireur",
    "spies spion espion",
    "bom bommen bombe bomben",
    "vlag fahne drapeau",
)
RANK_WORDS: Mapping[str, Rank] = by_word(
    {rank: f"{rank} {rank}s {names}" for rank, names in zip(RANKS, _RANK_NAMES, strict=True)}
)
MONTH_NAMES = (
    "january januari januar", "february februari februar", "march maart mrt marz mrz", "april",
    "may mei mai", "june juni", "july juli", "august augustus", "september", "october oktober",
    "november", "december dezember",
)  # fmt: skip
ROMANCE_MONTH_NAMES = (
    "janvier enero", "fevrier febrero", "mars marzo", "avril abril", "mai mayo", "juin junio",
    "juillet julio", "aout agosto", "septembre septiembre", "octobre octubre",
    "novembre noviembre", "decembre diciembre",
)  # fmt: skip


# Besides numbers, all that the title of a box with the usual pieces says.
_OF_THE_USUAL_GAME = re.compile(
    r"stratego|barrage|duell?|classic|classique|klassiek|original|origineel|standard|vintage|retro|"
    r"nostalgia|deluxe|luxe|travel|reis|reise|anniversary|jubileum|years?|jaar|jahre|"
    r"edition|editie|the|game|board|\d+(st|nd|rd|th)?"
)


def is_the_usual_game(title: str) -> bool:
    """As a reprint or an anniversary box is, and Legends or Junior is not."""
    return all(_OF_THE_USUAL_GAME.fullmatch(word) for word in words_in(title))


def is_bye(name: str) -> bool:
    return plain(name.strip("()[]")) in _BYES


def ruleset_of(title: str) -> str | None:
    """For the title of a game; None if it is not Stratego."""
    key = plain(title)
    if not key.startswith("stratego"):
        return None
    return next((name for name in ("barrage", "duel") if name in title.casefold()), "classic")
