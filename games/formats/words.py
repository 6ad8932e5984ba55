"""The words that people use in their sheets, in English, Dutch and German."""

import functools
import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from games.rules import RANKS, Colour, Ending, Rank, Result

Value = TypeVar("Value")


def plain(text: str) -> str:
    """Letters and digits alone, without case, accents or what stands in brackets."""
    return _plain(text[:200])


@functools.lru_cache(1024)  # a sheet says the same few words in every row
def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKD", re.sub(r"[(\[].*", "", text)).casefold()
    return "".join(letter for letter in text if letter.isalnum())


def _by_word(words: Mapping[Value, str]) -> dict[str, Value]:
    return {word: value for value, text in words.items() for word in text.split()}


def _numbered(words: str, *marks: str) -> str:
    return " ".join(word + mark for word in words.split() for mark in marks)


_PLAYER = "player speler spieler name naam p"
_POINTS = "score scores points punten punkte"
_FIRST = ("1", "a", "one")
_SECOND = ("2", "b", "two")


def _scores(owners: str, *marks: str) -> str:
    owned = [*owners.split(), *_numbered(_PLAYER, *marks).split()]
    both_ways = (f"{owner}{word} {word}{owner}" for owner in owned for word in _POINTS.split())
    return " ".join([_numbered(_POINTS, *marks), *both_ways])


# What a column is taken for. Of two columns for one thing, the earlier word here is preferred.
COLUMN_WORDS = _by_word(
    {
        "id": "id nr no number nummer",
        "date": "date datum played dateplayed playdate playedon gamedate gespeeld gespielt "
        "speeldatum spieldatum when wanneer wann day dag tag timestamp",
        "game": "game spel spiel boardgame bordspel brettspiel gamename title",
        "ruleset": "ruleset",
        "house_rules": "houserules huisregels hausregeln",
        "player": f"player speler spieler {_numbered(_PLAYER, *_FIRST)}",
        "opponent": "opponent opponentname against vs versus playedagainst tegenstander tegen "
        f"gegner gegnerin gegen gegenspieler {_numbered(_PLAYER, *_SECOND)}",
        "red": "red rood rot redplayer playerred spelerrood spielerrot",
        "blue": "blue blauw blau blueplayer playerblue spelerblauw spielerblau",
        "colour": "colour color mycolour mycolor side kleur mijnkleur farbe meinefarbe",
        "winner": "winner victor wonby whowon winnaar gewonnendoor gewinner sieger",
        "loser": "loser verliezer verlierer",
        "result": "result outcome wl wld wdl wlt winloss uitslag resultaat ergebnis resultat",
        "score": _POINTS,
        "score_1": _scores("my our own mijn eigen onze mein meine eigene red rood rot", *_FIRST),
        "score_2": _scores(
            "opponent opponents opp their tegenstander tegen gegner blue blauw blau", *_SECOND
        ),
        "ending": "ending einde ende",
        "player_lost": "playerlost",
        "opponent_lost": "opponentlost",
        "moves": "moves zetten zuge",
        "minutes": "minutes duration durationmin mins min duur speelduur minuten dauer spieldauer",
        "place": "place location venue where locatie plaats waar ort spielort wo",
        "notes": "notes note comment comments remarks opmerking opmerkingen notitie notities "
        "bemerkung bemerkungen notiz notizen kommentar",
    }
)

DRAWS = "draw tie remise drawn drew tied gelijk gelijkspel unentschieden remis"
RESULT_WORDS = _by_word(
    {
        Result.WIN: "w win won winner victory winst gewonnen s sieg",
        Result.LOSS: "l loss lost lose defeat v verlies verloren n niederlage",
        Result.DRAW: f"d t r u {DRAWS}",
    }
)
_BYES = {"bye", "byes", "vrij", "vrijgeloot", "vrijloting", "freilos", "spielfrei", "exempt"}
ME_WORDS = ("me", "i", "ik", "ich")
COLOUR_WORDS = _by_word({Colour.RED: "red rood rot rouge", Colour.BLUE: "blue blauw blau bleu"})
ENDING_WORDS = {plain(ending): ending for ending in Ending} | _by_word(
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
RANK_WORDS: Mapping[str, Rank] = _by_word(
    {rank: f"{rank} {rank}s {names}" for rank, names in zip(RANKS, _RANK_NAMES, strict=True)}
)
MONTH_NAMES = (
    "january januari januar", "february februari februar", "march maart mrt marz mrz", "april",
    "may mei mai", "june juni", "july juli", "august augustus", "september", "october oktober",
    "november", "december dezember",
)  # fmt: skip


def is_bye(name: str) -> bool:
    return plain(name.strip("()[]")) in _BYES


def ruleset_of(title: str) -> str | None:
    """For the title of a game; None if it is not Stratego."""
    key = plain(title)
    if not key.startswith("stratego"):
        return None
    return next((name for name in ("barrage", "duel") if name in title.casefold()), "classic")
